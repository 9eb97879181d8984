/* Tokens, comments among them. Include <ptx/ptx.h> rather than this file. */
#ifndef PTX_TOKEN_H
#define PTX_TOKEN_H

#include <ptx/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Later releases append kinds. */
typedef enum ptx_token_kind {
    PTX_TOKEN_INVALID = 0, /* bytes that make no token */
    PTX_TOKEN_NAME = 1,    /* an identifier or an opcode */
    PTX_TOKEN_DOTTED = 2,  /* a directive, modifier or suffix, with its dot */
    PTX_TOKEN_INTEGER = 3,
    PTX_TOKEN_FLOAT = 4,
    PTX_TOKEN_STRING = 5, /* with its quotes */
    PTX_TOKEN_PUNCTUATION = 6,
    PTX_TOKEN_COMMENT = 7,     /* with its delimiters, without the end of its line */
    PTX_TOKEN_LINE_MARKER = 8, /* `# 12 "file"`, likewise */
    PTX_TOKEN_SOURCE = 9       /* another language, from .source_begin to .source_end */
} ptx_token_kind;

/* A token and where it lies in the text. Only white space lies between tokens. */
typedef struct ptx_token {
    ptx_token_kind kind;
    ptx_range range;
} ptx_token;

/* Receives one token. Returning false ends the scan, which is no failure. */
typedef bool (*ptx_token_fn)(void *context, ptx_token token);

/* Hands `receive` each token of any `length` bytes, which are only read; final NULs are ignored. For the comments of
 * a module, pass ptx_module_text. `allocator` may be NULL for malloc, and nothing stays allocated. Fails with
 * PTX_NO_MEMORY, or with PTX_BAD_ARGUMENT (also for a text too large to parse). */
PTX_API ptx_status ptx_tokenize(const char *text, size_t length, const ptx_allocator *allocator, ptx_token_fn receive,
                                void *context);

/* A kind's name, such as "line_marker", as a static string; NULL for an unknown kind. */
PTX_API const char *ptx_token_kind_name(ptx_token_kind kind);

#ifdef __cplusplus
}
#endif

#endif
