#include "check/marked.h"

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
    {NULL, HEADER(7.0, sm_90)},
    {NULL, HEADER(7.8, compute_90) ".entry k() { }"},
    {"target-too-new", ".version 7.7 .target `sm_90` .entry k() { } .entry j() { }"},
    {"target-too-new", ".version 7.7 .target `sm_90`, sm_80 .entry k() { }"},
    {"target-too-new", HEADER(7.7, sm_80) ".entry k() { .target `sm_90` }"},
};
MARKED_TEST(pairs_version_and_target)

static const struct marked reads_targets_and_options_rows[] = {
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

TEST_SUITE(header)
{
    tcase_add_test(tests, orders_the_header);
    tcase_add_test(tests, knows_versions);
    tcase_add_test(tests, pairs_version_and_target);
    tcase_add_test(tests, reads_targets_and_options);
}
