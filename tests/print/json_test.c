#include "support/command.h"
#include "support/nodes.h"
#include "support/snippet.h"
#include "support/suite.h"
#include <stdlib.h>

/* The expected texts have ' for ", which keeps them readable. */
static char *json_of(ptx_node node)
{
    char *json = print_node(node, PTX_PRINT_JSON);
    for (char *quote = json; (quote = strchr(quote, '"'));)
        *quote = '\'';
    return json;
}

START_TEST(prints_a_module)
{
    ptx_module *module = parse_text(".version 8.0 .target sm_80 .entry k(.param .u8 a[2]){@!a ret;}");
    char *json = json_of(ptx_module_root(module));
    ck_assert_str_eq(
        json, "{'format_version':1,'errors':1,'tree':{'kind':'module','range':[0,62],'version':'8.0','target':'sm_80',"
              "'children':[{'kind':'directive','range':[0,12],'name':'.version','children':[800]},"
              "{'kind':'directive','range':[13,26],'name':'.target','children':[{'kind':'word','text':'sm_80'}]},"
              "{'kind':'function','range':[27,62],'name':'k','id':1,'kernel':true,'children':["
              "{'kind':'parameter','range':[36,51],'name':'a','id':2,'space':'.param','type':'.u8','dimensions':[2]},"
              "{'kind':'block','range':[52,62],'children':["
              "{'kind':'instruction','range':[53,61],'invalid':true,'name':'ret','form':'ret','children':["
              "{'kind':'symbol','guard':true,'name':'a','ref':2,'negated':true}]}]}]}]}}\n");
    free(json);
    ptx_module_free(module);
}
END_TEST

static const struct {
    const char *statement, *part;
} parts[] = {
    {"add.sat.s32 %r1, %r2, -1;", "'name':'add','form':'add_int','modifiers':{'sat':'.sat','type':'.s32'}"},
    {"add.s32 %r1, %r2, -1;", "{'kind':'register','role':'d','access':'write','name':'%r1','ref':"},
    {"add.s32 %r1, %r2, -1;", "{'kind':'integer','role':'b','value':-1}"},
    {"mov.u32 %r1, %tid.y;", "'name':'%tid','suffix':'.y'}"},
    {"mov.f32 %f1, 0fFFC00001;", "'bits':'0xFFC00001'"},
    {"mov.f64 %fd1, -0.0;", "'bits':'0x8000000000000000'"},
    {".global .s64 a[] = {9007199254740991, 9007199254740992, -9007199254740992, -1, 0xFFFFFFFFFFFFFFFF};",
     "[9007199254740991,'9007199254740992','-9007199254740992',-1,'18446744073709551615']"},
    {".pragma \"a\\\n//\x7f\";", "'text':'a\\\\\\u000A//\\u007F'"},
    {".pragma \"//\xc3\xa9\xf0\x9f\x98\x80\";", "'//\xc3\xa9\xf0\x9f\x98\x80'"},
    {".pragma \"//\xc0\x80 \xed\xa0\x80 \xf4\x90\x80\x80 \xe2\x82\";",
     "'//\\uFFFD\\uFFFD \\uFFFD\\uFFFD\\uFFFD \\uFFFD\\uFFFD\\uFFFD\\uFFFD \\uFFFD\\uFFFD'"},
    {"] \"x\";", "'text':'] \\'x\\';'"},
    {"add.s33 %r1, 1, 1;", "'invalid':true"},
};

START_TEST(prints_a_part)
{
    ptx_module *module = parse_body(parts[_i].statement);
    char *json = json_of(ptx_module_root(module));
    assert_contains(json, parts[_i].part);
    free(json);
    ptx_module_free(module);
}
END_TEST

START_TEST(prints_section_data_briefly)
{
    ptx_module *module = parse_text(MODULE_HEADER ".section .a { .b8 1, -2 .b32 .a }");
    char *json = json_of(ptx_module_root(module));
    assert_contains(json, "{'kind':'directive','name':'.b8','children':[1,-2]},"
                          "{'kind':'directive','name':'.b32','children':[{'kind':'word','text':'.a'}]}");
    free(json);
    ptx_module_free(module);
}
END_TEST

START_TEST(prints_one_operand_with_its_role)
{
    ptx_module *module = parse_body("add.s32 %r1, %r2, 77;");
    char *json = json_of(find_node(module, PTX_NODE_INTEGER, "77"));
    ck_assert_str_eq(json, "{'format_version':1,'errors':0,'tree':{'kind':'integer','role':'b','value':77}}\n");
    free(json);
    ptx_module_free(module);
}
END_TEST

static const struct {
    const char *open, *item, *close;
} dense[] = {
    {".global .u8 a[] = {", "0,", "0};"},
    {".section .debug_info {\n", ".b8 1\n", "}"},
    {".entry k() {\n.reg .b32 %r<99>;\n", "\tadd.s32 \t%r11, %r12, %r13;\n", "}"},
};

START_TEST(is_at_most_twelve_times_dense_input)
{
    char *text = NULL;
    size_t length;
    FILE *stream = open_memstream(&text, &length);
    fprintf(stream, MODULE_HEADER "%s", dense[_i].open);
    for (int i = 0; i < 20000; i++)
        fputs(dense[_i].item, stream);
    fputs(dense[_i].close, stream);
    fclose(stream);

    ptx_module *module = parse_text(text);
    assert_valid(module);
    char *json = print_node(ptx_module_root(module), PTX_PRINT_JSON);
    ck_assert_uint_le(strlen(json), 12 * length);
    free(json);
    free(text);
    ptx_module_free(module);
}
END_TEST

TEST_SUITE(print_json)
{
    tcase_add_test(tests, prints_a_module);
    ADD_TABLE_TEST(tests, prints_a_part, parts);
    tcase_add_test(tests, prints_section_data_briefly);
    tcase_add_test(tests, prints_one_operand_with_its_role);
    ADD_TABLE_TEST(tests, is_at_most_twelve_times_dense_input, dense);
}
