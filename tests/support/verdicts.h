/* Tables of statements, each with the code that it must be refused with. */
#ifndef TESTS_SUPPORT_VERDICTS_H
#define TESTS_SUPPORT_VERDICTS_H

#include "support/snippet.h"

struct body_verdict {
    const char *statements;
    const char *code; /* NULL if they are valid */
};

static inline void assert_body_verdict(const struct body_verdict *verdict)
{
    ptx_module *module = parse_body(verdict->statements);
    if (verdict->code)
        assert_only_code(module, verdict->code);
    else
        assert_valid(module);
    ptx_module_free(module);
}

#endif
