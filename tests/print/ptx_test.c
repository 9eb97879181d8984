#include "support/command.h"
#include "support/nodes.h"
#include "support/snippet.h"
#include "support/suite.h"
#include <errno.h>
#include <stdlib.h>

START_TEST(leaves_canonical_text_alone)
{
    ptx_module *sample = parse_sample();
    char *text = read_file(SAMPLE_PATH, NULL);
    assert_prints(ptx_module_root(sample), PTX_PRINT_PTX, text);
    free(text);
    ptx_module_free(sample);
}
END_TEST

static const struct {
    const char *input, *output;
} layouts[] = {
    {".version\t1.4 .target sm_13,map_f64_to_f32 .entry k{.reg.u32 a<2>;L:@ ! p\tld .const[1] .u32%r,[ a + - 4 ] ;}",
     ".version 1.4\n.target sm_13, map_f64_to_f32\n\n.entry k\n{\n    .reg .u32 a<2>;\n\nL:\n"
     "    @!p ld.const[1].u32 %r, [a+-4];\n}\n"},
    {".global .f64 a[]={ 1e3,.5 , 0d7FF8000000000001,- -1. };.global .u32 b=017 % 0b11U>=1?2:3;",
     ".global .f64 a[] = {1e3, .5, 0d7FF8000000000001, --1.};\n.global .u32 b = 017 % 0b11U>=1?2:3;\n"},
    {"// a\r\n\r\n\r\n.global /* b */.u32 // c\r\n x /* d */;/* e */\r\n  /* f */ .global .u32 y;\r\n// g",
     "// a\n.global /* b */ .u32 // c\n    x /* d */ ; /* e */\n/* f */\n.global .u32 y;\n// g\n"},
    {".func f(){\n// first\nret # 7 \"a.cu\" 1\n;\n// last\n}// end\n// next\n.func g;",
     ".func f()\n{\n    // first\n    ret\n# 7 \"a.cu\" 1\n        ;\n    // last\n} // end\n\n// next\n.func g;\n"},
    {"@@DWARF .section .debug_info,\"\",@progbits @@DWARF .4byte 1,2",
     "@@DWARF .section .debug_info, \"\", @progbits\n@@DWARF .4byte 1, 2\n"},
    {".nv_intermediate_source_section{.code_block { .ir_name: \"a\" .sourceFileName: 1 .source_begin\n x  \" /*\n"
     ".source_end\n}}",
     ".nv_intermediate_source_section\n{\n    .code_block { .ir_name: \"a\" .sourceFileName: 1 .source_begin\n"
     " x  \" /*\n.source_end\n}\n}\n"},
    {".func f(){mul .lo.s32 a,b,c;add.s32  ] ;ret ;}",
     ".func f()\n{\n    mul .lo.s32 a,b,c;\n    add.s32  ] ;\n    ret;\n}\n"},
    {"", ""},
};

START_TEST(lays_out)
{
    const char *texts[] = {layouts[_i].input, layouts[_i].output};
    for (size_t i = 0; i < 2; i++) {
        ptx_module *module = parse_text(texts[i]);
        assert_prints(ptx_module_root(module), PTX_PRINT_PTX, layouts[_i].output);
        ptx_module_free(module);
    }
}
END_TEST

START_TEST(wraps_long_initializers)
{
    char text[1000] = MODULE_HEADER ".global .u8 a[] = {0";
    for (int i = 0; i < 50; i++)
        snprintf(text + strlen(text), sizeof text - strlen(text), i < 49 ? ",%d" : ",%d};", 100 + i);
    ptx_module *module = parse_text(text);
    char *printed = print_node(ptx_module_root(module), PTX_PRINT_PTX);
    assert_contains(printed, " 114, 115,\n    116, 117, ");
    free(printed);
    ptx_module_free(module);
}
END_TEST

START_TEST(prints_one_node)
{
    ptx_module *module = parse_body("{ld.v2.u32{%r1,%r2},[%rd1 + 4];{ret;}} // outside");
    assert_prints(find_node(module, PTX_NODE_BLOCK, "{ld"), PTX_PRINT_PTX,
                  "{\n    ld.v2.u32 {%r1, %r2}, [%rd1+4];\n    {\n        ret;\n    }\n}\n");
    assert_prints(find_node(module, PTX_NODE_ADDRESS, ""), PTX_PRINT_PTX, "[%rd1+4]\n");
    ptx_module_free(module);
}
END_TEST

/* Were there such a pair, joining a modifier to its mnemonic would give another instruction. */
START_TEST(no_modifier_lengthens_its_mnemonic)
{
    ptx_form form;
    for (size_t i = 0; (form = ptx_form_at(i)); i++) {
        size_t length = strlen(ptx_form_mnemonic(form));
        for (size_t j = i + 1; ptx_form_at(j); j++) {
            const char *longer = ptx_form_mnemonic(ptx_form_at(j));
            if (strncmp(longer, ptx_form_mnemonic(form), length) != 0 || longer[length] != '.')
                continue;
            ptx_modifier next = ptx_modifier_from_name(longer + length);
            for (size_t s = 0; ptx_form_slot(form, s); s++)
                for (size_t v = 0; ptx_form_slot_value(form, ptx_form_slot(form, s), v); v++)
                    if (ptx_form_slot_value(form, ptx_form_slot(form, s), v) == next)
                        ck_abort_msg("%s", longer);
        }
    }
}
END_TEST

static bool refuse(void *context, const char *data, size_t length)
{
    (void)data;
    (void)length;
    ++*(int *)context;
    errno = ENOSPC;
    return false;
}

START_TEST(reports_failures)
{
    ptx_module *sample = parse_sample();
    ptx_node root = ptx_module_root(sample);
    int calls = 0;
    for (int kind = PTX_PRINT_PTX; kind <= PTX_PRINT_TOKENS; kind++) {
        ck_assert_int_eq(ptx_print(root, (ptx_print_kind)kind, refuse, &calls), PTX_IO_ERROR);
        ck_assert(errno == ENOSPC && calls == kind);
    }
    ck_assert_int_eq(ptx_print(root, (ptx_print_kind)0, refuse, &calls), PTX_BAD_ARGUMENT);
    ck_assert_int_eq(ptx_print(root, PTX_PRINT_PTX, NULL, NULL), PTX_BAD_ARGUMENT);
    ck_assert_int_eq(ptx_print(ptx_node_parent(root), PTX_PRINT_PTX, refuse, &calls), PTX_BAD_ARGUMENT);
    ptx_module_free(sample);

    ptx_options options = PTX_OPTIONS_INIT;
    options.flags = PTX_PARSE_NO_TREE;
    ck_assert_int_eq(ptx_parse("x", 1, &options, &sample), PTX_OK);
    ck_assert_int_eq(ptx_print(ptx_module_root(sample), PTX_PRINT_JSON, refuse, &calls), PTX_BAD_ARGUMENT);
    assert_prints(ptx_module_root(sample), PTX_PRINT_TOKENS, "1:1       name x\n");
    ptx_module_free(sample);
}
END_TEST

TEST_SUITE(print_ptx)
{
    tcase_add_test(tests, leaves_canonical_text_alone);
    ADD_TABLE_TEST(tests, lays_out, layouts);
    tcase_add_test(tests, wraps_long_initializers);
    tcase_add_test(tests, prints_one_node);
    tcase_add_test(tests, no_modifier_lengthens_its_mnemonic);
    tcase_add_test(tests, reports_failures);
}
