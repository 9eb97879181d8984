#include "check/marked.h"

#include <ptx/ptx.h>
#include <stdio.h>
#include <string.h>

static void assert_row(const struct marked *row, unsigned flags)
{
    char text[1000];
    size_t length = (size_t)snprintf(text, sizeof text, "%s", strstr(row->text, ".version") ? "" : HEADER(9.5, sm_90));
    size_t marks[2] = {0};
    size_t mark_count = 0;
    for (const char *c = row->text; *c && length < sizeof text; c++) {
        if (*c == '`')
            marks[mark_count++ % 2] = length;
        else
            text[length++] = *c;
    }
    ptx_options options = PTX_OPTIONS_INIT;
    ptx_module *module = NULL;
    options.flags = flags;
    ck_assert_int_eq(ptx_parse(text, length, &options, &module), PTX_OK);
    size_t count = ptx_module_diagnostic_count(module);
    const ptx_diagnostic *last = count ? ptx_module_diagnostic(module, count - 1) : NULL;
    ck_assert_msg(count == (row->code ? 1U : 0U), "%s: %zu diagnostics; %s", row->text, count,
                  last ? ptx_diagnostic_text(last) : "");
    if (last && row->code) {
        const char *code = ptx_code_name(ptx_diagnostic_code(last));
        ptx_range range = ptx_diagnostic_range(last);
        ck_assert_msg(strcmp(code, row->code) == 0 && range.begin == marks[0] && range.end == marks[1],
                      "%s: %s at '%.*s'", row->text, code, (int)(range.end - range.begin), text + range.begin);
    }
    ptx_module_free(module);
}

void assert_marked(const struct marked *rows, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        assert_row(&rows[i], 0);
        assert_row(&rows[i], PTX_PARSE_NO_TREE);
    }
}
