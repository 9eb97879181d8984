/* The values of literals whose spelling the scanner has checked. */
#ifndef PTX_PARSE_LITERAL_H
#define PTX_PARSE_LITERAL_H

#include "parse/scanner.h"

/* These return false if the literal is out of range. `digits` comes after any prefix, and may end in 'U'. */
bool ptx_read_integer(struct value *value, const char *digits, const char *end, unsigned base);
bool ptx_read_decimal_float(struct value *value, const char *text, const char *end);

/* The digits at `*text`, which is moved past them; at most `limit`. */
uint32_t ptx_read_count(const char **text, uint32_t limit);

#endif
