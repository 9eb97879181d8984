#include "check/marked.h"

static const struct marked matches_braces_to_dimensions_rows[] = {
    {NULL, ".global .u32 a[3][2] = {{1}, {}}, b[] = {1, 2}, c = 1;"},
    {NULL, ".global .v2 .u32 a[] = {{1, 2}, {3, 4}};"},
    {"initialiser", ".global .u32 a = `{`1};"},
    {"initialiser", ".global .u32 a[2][2] = {`1`, 2, 3, 4};"},
    {"initialiser", ".global .u32 a[2] = `{1, 2, 3}`;"},
    {"initialiser", ".global .v4 .u32 a = `{1, 2}`;"},
    {"initialiser", ".shared .u32 `a` = 1;"},
    {"array-size", ".global .u32 a[] = `{}`;"},
};
MARKED_TEST(matches_braces_to_dimensions)

static const struct marked sizes_an_array_rows[] = {
    {NULL, ".extern .global .u32 a[2]; .visible .global .u32 a[] = {1, 2};"},
    {"conflicting-declaration", ".extern .global .u32 a[3]; .visible .global .u32 `a`[] = {1, 2};"},
};
MARKED_TEST(sizes_an_array)

static const struct marked checks_numbers_rows[] = {
    {NULL, ".global .b32 a[2] = {1, 1.5}; .global .f64 b = 0f3f800000; .global .s8 c = 1000;"},
    {"initialiser-value", ".global .f32 a[3] = {1.0, `2`, 3};"},
    {"initialiser-value", ".global .u32 a = `1.0`;"},
    {"initialiser-value", ".global .f16 a = `1.0`;"},
    {"initialiser-value", ".global .f16x2 a = `1.0`;"},
    {"half-initialiser", ".global .f16x2 a[2] = {`{`1.0, 2.0}, {}};"},
};
MARKED_TEST(checks_numbers)

static const struct marked checks_addresses_rows[] = {
    {NULL, ".const .u32 c[2]; .func f() { } .global .u64 a[] = {c, c+4, generic(c)+4, f};"},
    {NULL, ".global .u32 g; .global .u8 a[] = {0xff(g), 0xff00(generic(g)+4), 0xff00000000000000(1)};"},
    {NULL, ".global .u64 a[] = {a, generic(a)+8};"},
    {"undeclared-name", ".global .u64 a = `b`, b;"},
    {"initialiser-value", ".global .u32 g; .global .b64 a = `g`;"},
    {"initialiser-value", ".global .u32 g; .global .u8 a = `g`;"},
    {"initialiser-value", ".shared .u32 s; .global .u64 a = `s`;"},
    {"initialiser-value", ".func f() { } .global .u64 a = `f+4`;"},
    {"initialiser-value", ".func f() { } .global .u64 a = `generic(f)`;"},
    {"initialiser-value", ".global .u8 a = `0xff0`(1);"},
    {"initialiser-value", ".global .u8 a = 0xff(`1.0`);"},
    {"needs-version", HEADER(7.1, sm_80) ".global .u8 a = `0xff`(1);"},
    {"needs-target", HEADER(3.1, sm_30) ".entry k() { } .global .u64 a = `k`;"},
};
MARKED_TEST(checks_addresses)

static const struct marked checks_named_fields_rows[] = {
    {NULL, ".global .texref t = {width = 4, filter_mode = linear}, u[2] = {{depth = 1}, {}};"},
    {"opaque-field", ".global .surfref s = {`filter_mode` = linear};"},
    {"opaque-field", ".global .texref t = {filter_mode = `cubic`};"},
    {"opaque-field", ".global .texref t = {`1`, 2};"},
    {"opaque-field", ".global .u32 a[1] = {`width = 1`};"},
};
MARKED_TEST(checks_named_fields)

TEST_SUITE(initialiser)
{
    tcase_add_test(tests, matches_braces_to_dimensions);
    tcase_add_test(tests, sizes_an_array);
    tcase_add_test(tests, checks_numbers);
    tcase_add_test(tests, checks_addresses);
    tcase_add_test(tests, checks_named_fields);
}
