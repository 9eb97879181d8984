/* Writes untrusted bytes so that they stay text. */
#ifndef PTXCHECK_ESCAPE_H
#define PTXCHECK_ESCAPE_H

#include <ptx/ptx.h>

/* How one character is shown on a terminal: as itself, as <U+001B>, or as <FF> for a byte that is not UTF-8. */
struct glyph {
    char text[sizeof "<U+10FFFF>"];
    size_t length; /* bytes of input */
    size_t width;  /* columns of output */
};

/* `length` must not be 0. One thread at a time. */
struct glyph first_glyph(const char *text, size_t length);

bool is_utf8_continuation(char byte);

ptx_string string_of(const char *text);

void print_visibly(FILE *out, ptx_string text);

/* With its quotes. A byte that is not UTF-8 becomes U+FFFD. */
void print_json_string(FILE *out, ptx_string text);

/* The same without the quotes, for a string that is written in parts. */
void print_json_characters(FILE *out, ptx_string text);

/* Prints "ptxcheck: error: " and the message, made visible, as a line on standard error. */
void complain(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
