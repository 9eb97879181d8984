#include "support/snippet.h"
#include "support/suite.h"

#define WITH(header, statement) header "\n.entry k() {\n.reg .b32 r;\n" statement "\n}"

static const struct {
    const char *text, *target;
    unsigned least;
    size_t line;
} needs[] = {
    {WITH(".version 9.0 .target sm_80", "ret;"), NULL, PTX_VERSION(7, 0), 1},
    {WITH(".version 9.0 .target sm_80", "ld.shared::cta.u32 r, [r];"), NULL, PTX_VERSION(7, 8), 4},
    {WITH(".version 7.0 .target sm_80", "ld.shared::cta.u32 r, [r];"), NULL, PTX_VERSION(7, 8), 4},
    {WITH(".version 9.0 .target sm_80", "ld.shared::cta.u32 r, [r];"), "sm_120", PTX_VERSION(8, 7), 1},
    {WITH(".version 9.0 .target sm_80", "mov.u32 r, %clusterid.x;"), NULL, 0, 4},
    {WITH(".version 6.0 .target sm_60", "shfl.up.b32 r, r, 1, 0;"), "sm_75", PTX_VERSION(6, 3), 1},
    {WITH(".version 6.0 .target sm_60", "shfl.up.b32 r, r, 1, 0;"), "sm_80", 0, 4},
};

START_TEST(finds_the_least_version_and_its_reason)
{
    ptx_module *module = parse_text(needs[_i].text);
    ptx_reason reason;
    ck_assert_uint_eq(ptx_module_least_version(module, needs[_i].target, &reason), needs[_i].least);
    ck_assert_ptr_nonnull(reason.feature);
    ck_assert_uint_eq(ptx_module_locate(module, reason.range.begin).line, needs[_i].line);
    ptx_module_free(module);
}
END_TEST

static const struct {
    const char *target, *gpu;
    bool runs;
} pairs[] = {
    {"sm_80", "sm_120a", true},   {"sm_80", "sm_75", false},     {"sm_90a", "sm_90a", true},
    {"sm_90a", "sm_90", false},   {"sm_100f", "sm_103", true},   {"sm_103f", "sm_100", false},
    {"sm_100f", "sm_110", false}, {"sm_100a", "sm_103a", false}, {"sm_101a", "sm_110a", true},
    {"sm_101f", "sm_103", false}, {"sm_80", "sm_81", false},
};

START_TEST(knows_which_gpus_run_a_target)
{
    ck_assert_int_eq(ptx_target_runs_on(pairs[_i].target, pairs[_i].gpu), pairs[_i].runs);
}
END_TEST

static const struct {
    const char *text, *gpu;
    unsigned cuda;
    ptx_load load;
    const char *target;
    unsigned version;
} loads[] = {
    {WITH(".version 8.0 .target sm_80", "ret;"), "sm_90", 0, PTX_LOAD_OK, "sm_80", PTX_VERSION(8, 0)},
    {WITH(".version 8.0 .target sm_80", "ret;"), "sm_75", 0, PTX_LOAD_WRONG_TARGET, "sm_75", PTX_VERSION(8, 0)},
    {WITH(".version 8.0 .target sm_80", "ret;"), NULL, PTX_VERSION(11, 4), PTX_LOAD_NEWER_VERSION, "sm_80",
     PTX_VERSION(7, 4)},
    {WITH(".version 8.5 .target sm_80", "ret;"), NULL, PTX_VERSION(12, 6), PTX_LOAD_OK, "sm_80", PTX_VERSION(8, 5)},
    {WITH(".version 8.0 .target sm_50", "ret;"), "sm_70", PTX_VERSION(13, 0), PTX_LOAD_UNSUPPORTED_GPU, NULL, 0},
    {WITH(".version 8.0 .target sm_90", "wgmma.fence.sync;"), "sm_90a", 0, PTX_LOAD_INVALID, "sm_90a",
     PTX_VERSION(8, 0)},
    {WITH(".version 8.0 .target sm_90a", "wgmma.fence.sync;"), "sm_100", 0, PTX_LOAD_WRONG_TARGET, NULL, 0},
    {WITH(".version 8.0 .target sm_80", "mov.u32 x, 1;"), "sm_80", 0, PTX_LOAD_INVALID, NULL, 0},
};

START_TEST(says_where_a_module_loads_and_what_to_change)
{
    ptx_module *module = parse_text(loads[_i].text);
    ptx_remedy remedy;
    ck_assert_int_eq(ptx_module_loads(module, loads[_i].gpu, loads[_i].cuda, &remedy), loads[_i].load);
    ck_assert_pstr_eq(remedy.target, loads[_i].target);
    ck_assert_uint_eq(remedy.version, loads[_i].version);
    ptx_module_free(module);
}
END_TEST

TEST_SUITE(requirements)
{
    ADD_TABLE_TEST(tests, finds_the_least_version_and_its_reason, needs);
    ADD_TABLE_TEST(tests, knows_which_gpus_run_a_target, pairs);
    ADD_TABLE_TEST(tests, says_where_a_module_loads_and_what_to_change, loads);
}
