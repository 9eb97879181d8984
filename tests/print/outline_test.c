#include "support/command.h"
#include "support/nodes.h"
#include "support/snippet.h"
#include "support/suite.h"
#include <stdlib.h>

static const char text[] = MODULE_HEADER ".entry k(.param .u64 p)\n"
                                         "{\n"
                                         ".reg .b32 %r<2>; .reg .pred %p;\n"
                                         "L: @!%p ld.param.u32 %r1, /* x */ [p + 2*2];\n"
                                         "}\n";

static const struct {
    ptx_print_kind kind;
    ptx_node_kind node;
    const char *output;
} listings[] = {
    {PTX_PRINT_TREE, PTX_NODE_FUNCTION,
     "4:1       function .entry k\n"
     "4:10        parameter .param .u64 p\n"
     "5:1         block\n"
     "6:1           declaration\n"
     "6:11            variable .reg .b32 %r<2>\n"
     "6:18          declaration\n"
     "6:29            variable .reg .pred %p\n"
     "7:1           label L\n"
     "7:4           instruction ld space=.param type=.u32\n"
     "7:5             guard=register !%p\n"
     "7:22            d=register %r1 (written)\n"
     "7:35            a=address\n"
     "7:36              symbol p\n"
     "7:40              integer 4\n"},
    {PTX_PRINT_COMPACT, PTX_NODE_FUNCTION,
     "4:1       function .entry k(.param .u64 p)\n"
     "5:1         block\n"
     "6:1           declaration .reg .b32 %r<2>;\n"
     "6:18          declaration .reg .pred %p;\n"
     "7:1           label L:\n"
     "7:4           ld space=.param type=.u32 guard=!%p d=%r1 a=[p + 2*2]\n"},
    {PTX_PRINT_TOKENS, PTX_NODE_LABEL, "7:1       name L\n7:2       punctuation :\n"},
};

START_TEST(lists)
{
    ptx_module *module = parse_text(text);
    assert_prints(find_node(module, listings[_i].node, ""), listings[_i].kind, listings[_i].output);
    ptx_module_free(module);
}
END_TEST

START_TEST(shows_control_characters_as_escapes)
{
    ptx_module *module = parse_body(".pragma \"//\x1b[0m\n//\xc2\x9b \xff \xc3\xa9\";");
    char *output = print_node(ptx_module_root(module), listings[_i].kind);
    assert_contains(output, "\"//\\x1B[0m\\x0A//\\xC2\\x9B \\xFF \xc3\xa9\"");
    free(output);
    ptx_module_free(module);
}
END_TEST

TEST_SUITE(print_outline)
{
    ADD_TABLE_TEST(tests, lists, listings);
    ADD_TABLE_TEST(tests, shows_control_characters_as_escapes, listings);
}
