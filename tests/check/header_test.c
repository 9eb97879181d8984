#include "check/marked.h"
#include "support/snippet.h"

#include <string.h>

static const struct marked orders_the_header_rows[] = {
    {NULL, HEADER(9.0, sm_80) ".target sm_90 .address_size 64"},
    {"header-order", "`.target` sm_90 .version 9.0"},
    {"header-order", ".version 9.0``"},
    {"header-order", ".version 9.0 `.entry` k() { }"},
    {"header-order", ".version 9.0 `.address_size` 64 .target sm_90"},
    {"header-order", HEADER(9.0, sm_90) "`.version 9.0`"},
    {"header-order", ".address_size 64 `.target` sm_90"},
    {"header-order", ".address_size 64 `.address_size` 64"},
    {"header-order", ".file 1 \"a\" `.address_size` 64"},
};
MARKED_TEST(orders_the_header)

static const struct marked knows_versions_rows[] = {
    {NULL, HEADER(1.0, sm_10)},
    {NULL, HEADER(7.10, sm_90) ".entry k() { }"},
    {"unknown-version", ".version `8.9` .target sm_90"},
    {"unknown-version", ".version `0.9` .target sm_10"},
    {"newer-version", ".version `9.6` .target sm_130 .global .b128 g;"},
    {"newer-version", ".version `12.0` .target sm_10 .global .b128 g;"},
};
MARKED_TEST(knows_versions)

static const struct marked pairs_version_and_target_rows[] = {
    {"header-order", HEADER(7.0, sm_80) ".entry j() { } `.version 8.0` .target sm_90 .entry k() { }"},
    {NULL, HEADER(7.0, sm_90)},
    {NULL, HEADER(7.8, compute_90) ".entry k() { }"},
    {"target-too-new", ".version 7.7 .target `sm_90` .entry k() { } .entry j() { }"},
    {"target-too-new", ".version 7.7 .target `sm_90`, sm_80 .entry k() { }"},
    {"target-too-new", HEADER(7.7, sm_80) ".entry k() { .target `sm_90` }"},
};
MARKED_TEST(pairs_version_and_target)

static const struct marked reads_targets_and_options_rows[] = {
    {NULL, HEADER(9.0, sm_90a) ".target sm_80 .target sm_90 " KERNEL("wgmma.fence.sync.aligned;")},
    {NULL, HEADER(9.0, sm_103a) ".target sm_100f " KERNEL("tcgen05.shift.cta_group::1.down [r0];")},
    {"needs-target", HEADER(9.0, sm_90a) ".target sm_80 " KERNEL("`wgmma.fence`.sync.aligned;")},
    {"needs-target", HEADER(9.0, sm_100a) ".target sm_90 " KERNEL("`wgmma.fence`.sync.aligned;")},
    {NULL, ".version 9.0 .target sm_90, texmode_independent .global .samplerref s;"},
    {NULL, HEADER(9.0, sm_80) ".target sm_90 " KERNEL("mov.u32 r0, %clusterid.x;")},
    {NULL, ".version 1.4 .target sm_12, map_f64_to_f32"},
    {"unknown-target", ".version 9.0 .target `sm_80a`"},
    {"unknown-target", ".version 9.0 .target `debug`, sm_80"},
    {"unknown-target", ".version 9.0 .target sm_80, `fast`"},
    {"texture-mode", ".version 9.0 .target sm_80, texmode_unified, `texmode_independent`"},
    {"texture-mode", ".entry k() { .target `texmode_independent` }"},
    {"needs-target", ".version 1.4 .target sm_13, `map_f64_to_f32`"},
    {"directive-value", ".address_size `48`"},
    {"address-size-32", ".address_size `32`"},
    {"needs-version", HEADER(2.2, sm_20) "`.address_size 64`"},
};
MARKED_TEST(reads_targets_and_options)

static size_t count_errors(const char *text, unsigned flags, unsigned version, const char *target)
{
    ptx_options options = PTX_OPTIONS_INIT;
    ptx_module *module = NULL;
    options.flags = flags;
    options.version = version;
    options.target = target;
    ck_assert_int_eq(ptx_parse(text, strlen(text), &options, &module), PTX_OK);
    size_t count = ptx_module_error_count(module);
    ptx_module_free(module);
    return count;
}

START_TEST(prefers_the_options_to_the_text)
{
    const char *text = HEADER(7.0, sm_80) ".global .b128 g;";
    ck_assert_uint_eq(count_errors(text, 0, 0, NULL), 1);
    ck_assert_uint_eq(count_errors(text, 0, PTX_VERSION(8, 3), NULL), 0);
    ck_assert_uint_eq(count_errors(text, 0, PTX_VERSION(8, 3), "sm_60"), 1);
    ck_assert_uint_eq(count_errors(text, 0, PTX_VERSION(8, 3), "sm_120"), 1);
    ck_assert_uint_eq(count_errors(HEADER(9.9, sm_130) ".global .b128 g;", 0, PTX_VERSION(8, 3), "sm_80"), 0);
}
END_TEST

START_TEST(counts_only_the_order_as_syntax)
{
    ck_assert_uint_eq(count_errors(".target sm_80", PTX_PARSE_SYNTAX_ONLY, 0, NULL), 1);
    ck_assert_uint_eq(count_errors(HEADER(7.0, sm_90) ".global .pred g;", PTX_PARSE_SYNTAX_ONLY, 0, NULL), 0);
}
END_TEST

TEST_SUITE(header)
{
    tcase_add_test(tests, prefers_the_options_to_the_text);
    tcase_add_test(tests, counts_only_the_order_as_syntax);
    tcase_add_test(tests, orders_the_header);
    tcase_add_test(tests, knows_versions);
    tcase_add_test(tests, pairs_version_and_target);
    tcase_add_test(tests, reads_targets_and_options);
}
