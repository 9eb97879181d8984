#include "support/snippet.h"
#include "support/suite.h"

#include <stdio.h>
#include <string.h>

static ptx_module *parse_constant(const char *type, const char *constant)
{
    char text[200];
    ptx_module *module = NULL;
    int length = snprintf(text, sizeof text, "mov%s d, %s", type, constant);
    ck_assert_int_eq(ptx_parse_instruction(text, (size_t)length, NULL, &module), PTX_OK);
    return module;
}

static const struct {
    const char *type, *text;
    uint64_t bits;
} values[] = {
    {".u64", "0x1F + 010 + 0b11 + 7U", 49},
    {".u64", "1 + 2 * 3 << 1 | 1", 15},
    {".u64", "WARP_SZ - 33", UINT64_MAX},
    {".u64", "4294967296", 4294967296U},
    {".u64", "18446744073709551617", 1},
    {".u64", "-8 / 3", (uint64_t)-2},
    {".u64", "-8 % 5", ((uint64_t)-8) % 5},
    {".u64", "-8 >> 1", (uint64_t)-4},
    {".u64", "(.u64)-8 >> 62", 3},
    {".u64", "~0 >> 63", 1},
    {".u64", "1 << 65", 2},
    {".u64", "-1 < 1", 1},
    {".u64", "-1 < 1U", 0},
    {".u64", "(.s64)0x8000000000000000 / -1", 0x8000000000000000U},
    {".u64", "0 ? 1 : !0 && 2 ? 5 : 6", 5},
    {".u64", "1.5 >= 1.5", 1},
    {".f32", "0f7FC00001", 0x7FC00001},
    {".f32", "(0fFF800000)", 0xFF800000},
    {".f64", "-(0f3F800000)", 0xBFF0000000000000U},
    {".f64", "0d7FF8000000000001", 0x7FF8000000000001U},
    {".f64", "0.1", 0x3FB999999999999AU},
    {".f64", "0012.5e-1 * .8", 0x3FF0000000000000U},
    {".f64", "-0.0", 0x8000000000000000U},
    {".f64", "1e308 * 1e308", 0x7FF0000000000000U},
};

START_TEST(folds_as_ptxas_does)
{
    ptx_module *module = parse_constant(values[_i].type, values[_i].text);
    assert_valid(module);
    ptx_node operand = ptx_instruction_operand(ptx_node_first_child(ptx_module_root(module)), PTX_ROLE_A);
    ck_assert_uint_eq(ptx_operand_bits(operand), values[_i].bits);
    ck_assert_uint_eq(ptx_node_text(operand).length, strlen(values[_i].text));
    ptx_module_free(module);
}
END_TEST

static const struct {
    const char *text, *code;
} faults[] = {
    {"1 / 0", "constant-expression"},
    {"1 ? 2 : 3 % 0", "constant-expression"},
    {"1.0 / 0.0", "constant-expression"},
    {"(1.0 + 2) * 3", "constant-expression"},
    {"!1.0", "constant-expression"},
    {"1.0 & 1.0", "constant-expression"},
    {"(.u32)1", "constant-expression"},
    {"1 ? 1.0 : 2.0", "constant-expression"},
    {"1e-310", "bad-literal"},
    {"1e309", "bad-literal"},
    {"0x80000000000000000", "bad-literal"},
    {"18446744073709551616", "bad-literal"},
    {"-0f3F800000", "syntax"},
};

START_TEST(refuses_with_one_error)
{
    ptx_module *module = parse_constant(".b64", faults[_i].text);
    assert_only_code(module, faults[_i].code);
    ptx_module_free(module);
}
END_TEST

TEST_SUITE(constant)
{
    ADD_TABLE_TEST(tests, folds_as_ptxas_does, values);
    ADD_TABLE_TEST(tests, refuses_with_one_error, faults);
}
