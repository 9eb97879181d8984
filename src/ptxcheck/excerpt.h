/* Quotes a line of the input and underlines a part of it. */
#ifndef PTXCHECK_EXCERPT_H
#define PTXCHECK_EXCERPT_H

#include <ptx/ptx.h>

/* `location` is that of the range's start. The time taken does not depend on the line's length. */
void print_excerpt(FILE *out, ptx_string text, ptx_range range, ptx_location location, bool color);

#endif
