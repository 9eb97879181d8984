#include "support/nodes.h"
#include "support/snippet.h"
#include "support/suite.h"
#include <stdlib.h>
#include <string.h>

#define MODIFIERS(...) ((const ptx_modifier[]){__VA_ARGS__, PTX_MOD_NONE})
#define OPERANDS(...) ((const char *const[]){__VA_ARGS__, NULL})

static ptx_module *module, *result;
static ptx_editor *editor;

static void edit(ptx_module *old)
{
    module = old;
    ck_assert_int_eq(ptx_editor_new(module, &editor), PTX_OK);
}

static void apply(void)
{
    ck_assert_int_eq(ptx_edit_apply(editor, &result), PTX_OK);
}

static void free_all(void)
{
    ptx_editor_free(editor);
    ptx_module_free(module);
    ptx_module_free(result);
    editor = NULL;
    module = result = NULL;
}

START_TEST(checks_the_result)
{
    edit(parse_body("ret;"));
    ptx_edit_insert(editor, PTX_PLACE_BEFORE, find_node(module, PTX_NODE_INSTRUCTION, ""), "mov.b32 %nothing, 1;");
    apply();
    ck_assert_uint_eq(ptx_module_error_count(result), 1);
}
END_TEST

START_TEST(keeps_the_options_and_a_lone_instruction)
{
    ptx_options options = PTX_OPTIONS_INIT;
    options.target = "sm_50";
    ck_assert_int_eq(ptx_parse_instruction("ld.u32 d, [a]", 13, &options, &module), PTX_OK);
    edit(module);
    ptx_edit_set_modifier(editor, ptx_node_first_child(ptx_module_root(module)), PTX_SLOT_TYPE, PTX_MOD_F32);
    apply();
    assert_valid(result);
    assert_string(ptx_module_text(result), "ld.f32 d, [a]");
    ck_assert_str_eq(ptx_module_target(result), "sm_50");
}
END_TEST

START_TEST(starts_from_nothing)
{
    ck_assert_int_eq(ptx_module_new(799, "sm_80", NULL, &module), PTX_BAD_ARGUMENT);
    ck_assert_int_eq(ptx_module_new(PTX_VERSION(8, 0), NULL, NULL, &module), PTX_BAD_ARGUMENT);
    ck_assert_int_eq(ptx_module_new(PTX_VERSION(1, 4), "sm_13", NULL, &result), PTX_OK);
    assert_string(ptx_module_text(result), ".version 1.4\n.target sm_13\n");
    ck_assert_int_eq(ptx_module_new(PTX_VERSION(8, 0), "sm_80", NULL, &module), PTX_OK);
    assert_valid(module);
    ck_assert_uint_eq(ptx_module_address_size(module), 64);
}
END_TEST

START_TEST(gives_unused_names)
{
    edit(parse_body(".reg .b32 %t_x1_, %t_x2_<9>, %t_x<100>, %t_x99999999999999999999_;\nret;"));
    ptx_node ret = find_node(module, PTX_NODE_INSTRUCTION, "");
    for (int i = 0; i < 4; i++) {
        if (i == 1)
            ptx_edit_insert(editor, PTX_PLACE_BEFORE, ret, ".reg .b32 %t_x4_;");
        char text[100];
        snprintf(text, sizeof text, ".reg .b32 %s%s;", ptx_edit_unused_name(editor, "%t"), i == 3 ? "<3>" : "");
        ptx_edit_insert(editor, PTX_PLACE_BEFORE, ret, text);
    }
    apply();
    assert_valid(result);
    ck_assert_ptr_null(ptx_edit_unused_name(editor, "1st"));
}
END_TEST

START_TEST(builds_instructions)
{
    edit(parse_body(""));
    ck_assert_str_eq(ptx_edit_build_instruction(editor, "!%p1", PTX_FORM_LD, MODIFIERS(PTX_MOD_U32, PTX_MOD_GLOBAL),
                                                OPERANDS("%r1", "[%rd1]")),
                     "@!%p1 ld.global.u32 %r1, [%rd1];");
    ck_assert_str_eq(
        ptx_edit_build_instruction(editor, NULL, PTX_FORM_CVT, MODIFIERS(PTX_MOD_U16, PTX_MOD_S32), OPERANDS("a", "b")),
        "cvt.u16.s32 a, b;");
    ck_assert_str_eq(ptx_edit_build_instruction(editor, NULL, PTX_FORM_RET, NULL, NULL), "ret;");
}
END_TEST

static const struct {
    ptx_form form;
    ptx_modifier modifiers[3];
    const char *operands[5];
} misfits[] = {
    {PTX_FORM_NONE, {PTX_MOD_NONE}, {NULL}},
    {PTX_FORM_ADD_INT, {PTX_MOD_NONE}, {"d", "a", "b"}},
    {PTX_FORM_ADD_INT, {PTX_MOD_F32}, {"d", "a", "b"}},
    {PTX_FORM_ADD_INT, {PTX_MOD_SAT, PTX_MOD_U64}, {"d", "a", "b"}},
    {PTX_FORM_ADD_INT, {PTX_MOD_S32}, {"d", "a"}},
    {PTX_FORM_ADD_INT, {PTX_MOD_S32}, {"d", "a", "b", "c"}},
};

START_TEST(a_misfit_fails_the_editor)
{
    edit(parse_body(""));
    ck_assert(!ptx_edit_build_instruction(editor, NULL, misfits[_i].form, misfits[_i].modifiers, misfits[_i].operands));
    ck_assert_int_eq(ptx_edit_insert(editor, PTX_PLACE_LAST_IN, ptx_module_root(module), ""), PTX_BAD_ARGUMENT);
    ck_assert_int_eq(ptx_edit_apply(editor, &result), PTX_BAD_ARGUMENT);
}
END_TEST

START_TEST(refuses_foreign_nodes_and_modules_without_a_tree)
{
    ptx_options options = PTX_OPTIONS_INIT;
    options.flags = PTX_PARSE_NO_TREE;
    ck_assert_int_eq(ptx_parse_file(SAMPLE_PATH, &options, &result), PTX_OK);
    ck_assert_int_eq(ptx_editor_new(result, &editor), PTX_BAD_ARGUMENT);
    ck_assert_int_eq(ptx_edit_remove(editor, ptx_module_root(result)), PTX_BAD_ARGUMENT);
    edit(parse_sample());
    ck_assert_int_eq(ptx_edit_replace(editor, ptx_module_root(result), ""), PTX_BAD_ARGUMENT);
}
END_TEST

/* So many that a cost in their square would pass the time limit. */
START_TEST(takes_many_edits_in_any_order)
{
    enum { COUNT = 100000, STRIDE = 7919 };
    char *text = NULL;
    size_t length;
    FILE *stream = open_memstream(&text, &length);
    fputs(MODULE_HEADER ".global .u32 a[] = {0", stream);
    for (int i = 1; i < COUNT; i++)
        fprintf(stream, ",%d", i);
    fputs("};", stream);
    fclose(stream);
    edit(parse_text(text));
    free(text);

    ptx_node first = ptx_node_first_child(find_node(module, PTX_NODE_VECTOR, ""));
    for (size_t i = 0; i < COUNT; i++) {
        size_t value = i * STRIDE % COUNT;
        if (value % 3)
            ptx_edit_remove(editor, (ptx_node){module, first.index + value});
    }
    apply();
    assert_valid(result);
    uint64_t expected = 0;
    ptx_node node = ptx_node_first_child(find_node(result, PTX_NODE_VECTOR, ""));
    for (; node.module && ptx_operand_bits(node) == expected; node = ptx_node_next_sibling(node))
        expected += 3;
    ck_assert_uint_eq(expected, COUNT + 2);
}
END_TEST

TEST_SUITE(editor)
{
    tcase_add_checked_fixture(tests, NULL, free_all);
    tcase_add_test(tests, checks_the_result);
    tcase_add_test(tests, keeps_the_options_and_a_lone_instruction);
    tcase_add_test(tests, starts_from_nothing);
    tcase_add_test(tests, gives_unused_names);
    tcase_add_test(tests, builds_instructions);
    ADD_TABLE_TEST(tests, a_misfit_fails_the_editor, misfits);
    tcase_add_test(tests, refuses_foreign_nodes_and_modules_without_a_tree);
    tcase_add_test(tests, takes_many_edits_in_any_order);
}
