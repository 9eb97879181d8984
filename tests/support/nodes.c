#include "support/nodes.h"
#include <stdlib.h>
#include <string.h>

ptx_module *parse_sample(void)
{
    ptx_module *module;
    ck_assert_int_eq(ptx_parse_file(SAMPLE_PATH, NULL, &module), PTX_OK);
    return module;
}

ptx_node find_node(const ptx_module *module, ptx_node_kind kind, const char *start)
{
    ptx_node root = ptx_module_root(module);
    ptx_node node = root;
    for (; !ptx_node_is_null(node); node = ptx_node_next(node, root)) {
        ptx_string text = ptx_node_text(node);
        if (ptx_node_kind_of(node) == kind && text.length >= strlen(start) && !memcmp(text.data, start, strlen(start)))
            break;
    }
    ck_assert_msg(!ptx_node_is_null(node), "no %s starts with \"%s\"", ptx_node_kind_name(kind), start);
    return node;
}

char *print_node(ptx_node node, ptx_print_kind kind)
{
    char *text = NULL;
    size_t length;
    FILE *stream = open_memstream(&text, &length);
    ck_assert_ptr_nonnull(stream);
    ck_assert_int_eq(ptx_print(node, kind, ptx_write_stream, stream), PTX_OK);
    ck_assert_int_eq(fclose(stream), 0);
    return text;
}

void assert_prints(ptx_node node, ptx_print_kind kind, const char *expected)
{
    char *text = print_node(node, kind);
    assert_string((ptx_string){text, strlen(text)}, expected);
    free(text);
}

void assert_string(ptx_string string, const char *expected)
{
    size_t same = 0;
    while (same < string.length && expected[same] && string.data[same] == expected[same])
        same++;
    size_t from = same > 500 ? same - 500 : 0;
    size_t shown = string.length - from < 1000 ? string.length - from : 1000;
    ck_assert_msg(same == string.length && !expected[same], "at byte %zu, got\n%.*s\nbut expected\n%.1000s", same,
                  (int)shown, string.data + from, expected + from);
}
