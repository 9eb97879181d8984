#include "support/snippet.h"

#include <check.h>
#include <stdlib.h>
#include <string.h>

ptx_module *parse_text(const char *text)
{
    ptx_module *module = NULL;
    ck_assert_int_eq(ptx_parse(text, strlen(text), NULL, &module), PTX_OK);
    return module;
}

ptx_module *parse_body(const char *statements)
{
    static const char start[] = MODULE_HEADER ".visible .entry kernel()\n{\n"
                                              ".reg .pred %p<16>; .reg .b16 %rs<16>; .reg .b32 %r<16>; "
                                              ".reg .b64 %rd<16>; .reg .f32 %f<16>; .reg .f64 %fd<16>;\n";
    static const char end[] = "\n}\n";
    char *text = malloc(strlen(start) + strlen(statements) + sizeof end);
    ck_assert_ptr_nonnull(text);
    stpcpy(stpcpy(stpcpy(text, start), statements), end);
    ptx_module *module = parse_text(text);
    free(text);
    return module;
}

static void assert_no_diagnostic_at(const ptx_module *module, size_t index)
{
    const ptx_diagnostic *diagnostic = ptx_module_diagnostic(module, index);
    if (diagnostic)
        ck_abort_msg("unexpected on line %zu: %s [%s]",
                     ptx_module_locate(module, ptx_diagnostic_range(diagnostic).begin).line,
                     ptx_diagnostic_text(diagnostic), ptx_code_name(ptx_diagnostic_code(diagnostic)));
}

void assert_valid(const ptx_module *module)
{
    assert_no_diagnostic_at(module, 0);
    ck_assert_uint_eq(ptx_module_error_count(module), 0);
}

void assert_only_code(const ptx_module *module, const char *code)
{
    const ptx_diagnostic *diagnostic = ptx_module_diagnostic(module, 0);
    ck_assert_msg(diagnostic, "no diagnostic, but expected [%s]", code);
    const char *found = ptx_code_name(ptx_diagnostic_code(diagnostic));
    ck_assert_msg(strcmp(found, code) == 0, "expected [%s], but got: %s [%s]", code, ptx_diagnostic_text(diagnostic),
                  found);
    assert_no_diagnostic_at(module, 1);
}
