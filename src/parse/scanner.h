/* The Flex scanner of grammar/scanner.l. Token kinds are those of grammar/parser.h. */
#ifndef PTX_PARSE_SCANNER_H
#define PTX_PARSE_SCANNER_H

#include "base/text.h"

enum value_type { VALUE_SIGNED, VALUE_UNSIGNED, VALUE_SINGLE, VALUE_DOUBLE, VALUE_FAULTY };

/* A token, or a phrase of the grammar. */
struct value {
    struct span span;
    uint64_t bits; /* a constant; the modifier, directive or linkage of a keyword; a node */
    enum value_type type;
};

struct scanner {
    void *flex;
    struct heap *heap;
    char *text;
    char *next; /* where the next token is looked for; most white space is already behind it */
    uint32_t length;
    bool keep_trivia; /* give TOKEN_COMMENT too; TOKEN_LINE_MARKER always comes */
};

/* Two zero bytes must follow the text. Flex needs it writable, but leaves it as it is. The scanner's memory belongs
 * to the heap, and the scanner must not move. */
void ptx_scanner_open(struct scanner *scanner, struct heap *heap, char *text, uint32_t length);

/* Returns 0 at the end, as often as it is called. */
int ptx_scanner_scan(struct value *token, void *flex);

/* Passing over blanks after each token saves a match for every other one. */
static inline char *scanner_skip_blanks(char *text)
{
    while (*text == ' ' || *text == '\n' || *text == '\t')
        text++;
    return text;
}

static inline int ptx_scanner_next(struct scanner *scanner, struct value *token)
{
    /* A third of all tokens are these two, which begin no other. */
    char first = *scanner->next;
    if (first != ',' && first != ';')
        return ptx_scanner_scan(token, scanner->flex);
    token->span.begin = (uint32_t)(scanner->next - scanner->text);
    token->span.end = token->span.begin + 1;
    scanner->next = scanner_skip_blanks(scanner->next + 1);
    return first;
}

static inline void ptx_scanner_seek(struct scanner *scanner, uint32_t offset)
{
    scanner->next = scanner->text + offset;
}

#endif
