/* Arithmetic, comparison, logic and video instructions where a verdict turns on the header or departs from the manual.
 */
#include "support/snippet.h"
#include "support/suite.h"

#include <stdio.h>

struct row {
    const char *version;
    const char *target;
    const char *statement;
    const char *code; /* NULL when valid */
};

static const struct row early_floats[] = {
    {"1.3", "sm_10", "sin.f32 r, r;", NULL},
    {"1.4", "sm_10", "sin.f32 r, r;", "needs-version"},
    {"1.3", "sm_10", "sin.approx.f32 r, r;", "needs-version"},
    {"1.3", "sm_13", "div.f64 d, d, d;", NULL},
    {"1.3", "sm_13", "rcp.f64 d, d;", NULL},
    {"1.4", "sm_13", "div.f64 d, d, d;", "needs-version"},
    {"1.0", "sm_10", "add.f64 d, d, d;", NULL},
    {"1.4", "sm_12", "add.rm.f64 d, d, d;", "needs-target"},
    {"1.4", "sm_13", "add.rm.f64 d, d, d;", NULL},
    {"1.4", "sm_13", "add.rm.f32 r, r, r;", "needs-target"},
    {"3.0", "sm_20", "mad.f32 r, r, r, r;", NULL},
    {"9.0", "sm_13", "mad.f32 r, r, r, r;", NULL},
};

static const struct row recent_forms[] = {
    {"9.2", "sm_120f", "add.sat.u8x4 r, r, r;", NULL},
    {"9.2", "sm_120", "add.sat.u8x4 r, r, r;", "needs-target"},
    {"9.3", "sm_80", "clmad.hi.u64 d, d, d, d;", NULL},
    {"9.2", "sm_80", "clmad.hi.u64 d, d, d, d;", "needs-version"},
    {"9.4", "sm_107f", "set.lo.u16x2 r, r, r;", NULL},
    {"9.4", "sm_107f", "set.lo.s16x2 r, r, r;", "modifier-conflict"},
    {"9.4", "sm_107a", "mul.rz.ftz.f16x2.f32x2.f32x2 r, d, d;", NULL},
    {"9.4", "sm_103a", "fma.e4m3x4.ue8m0x4.e2m1x4 r, r, h, r;", NULL},
    {"9.4", "sm_103a", "fma.e4m3x4.ue8m0x4.e2m1x4 r, r, r, r;", "operand-type"},
    {"8.8", "sm_100", "min.abs.f32 r, r, r, r;", NULL},
    {"8.8", "sm_90", "min.f32 r, r, r, r;", "needs-target"},
};

static const struct row beyond_the_manual[] = {
    {"9.0", "sm_90", "fma.rz.bf16 h, h, h, h;", NULL}, {"9.0", "sm_90", "fma.rz.f16 h, h, h, h;", "modifier-conflict"},
    {"9.0", "sm_90", "testp.f32 p, r;", NULL},         {"9.0", "sm_90", "setp.eq.f16x2 p, r, r;", NULL},
    {"9.0", "sm_90", "addc.u16 h, h, h;", NULL},       {"9.0", "sm_90", "addc.cc.u16 h, h, h;", "modifier-conflict"},
    {"9.2", "sm_90", "neg.s16x2 r, r;", NULL},         {"9.3", "sm_90", "neg.s16x2 r, r;", "needs-version"},
};

static const struct row operands[] = {
    {"9.0", "sm_90", "bfe.u32 r, r, 255, 255;", NULL},
    {"9.0", "sm_90", "bfe.u32 r, r, 256, 1;", "operand-range"},
    {"9.0", "sm_90", "bfe.u32 r, r, 0x100000000, 1;", "operand-range"},
    {"9.0", "sm_90", "mad.wide.s16 r, h, h, r;", NULL},
    {"9.0", "sm_90", "mad.wide.s32 d, r, r, r;", "operand-type"},
    {"9.0", "sm_90", "lop3.or.b32 _|p, r, r, r, 0x96, !p;", NULL},
    {"9.0", "sm_90", "vmad.s32.s32.s32 r, -r, -r, -r;", NULL},
    {"9.0", "sm_90", "vmad.s32.s32.s32 r, -r, r, -r;", "operand-conflict"},
    {"9.0", "sm_90", ".reg .f16x2 x; vmad.s32.s32.s32 r, x, r, r;", NULL},
    {"9.0", "sm_90", ".reg .f16x2 x; vmad.s32.s32.s32 r, -x, r, r;", "operand-type"},
    {"9.0", "sm_90", "vadd.u32.u32.u32 v.x, v.y, r.b0;", NULL},
    {"9.0", "sm_90", "vadd2.u32.u32.u32 r.h10, r.h32, r, r;", NULL},
    {"9.0", "sm_90", "vadd2.u32.u32.u32 v.x, r, r, r;", "operand-suffix"},
    {"9.0", "sm_90", "vset4.u32.u32.lt r, r, r, v.y;", "operand-suffix"},
};

static void assert_verdict(const struct row *row)
{
    char text[512];
    int length = snprintf(text, sizeof text,
                          ".version %s\n.target %s\n.entry kernel\n{\n"
                          ".reg .pred p; .reg .b16 h; .reg .b32 r; .reg .b64 d; .reg .v2 .b32 v;\n%s\n}\n",
                          row->version, row->target, row->statement);
    ck_assert_int_lt(length, sizeof text);
    ptx_module *module = parse_text(text);
    if (row->code)
        assert_only_code(module, row->code);
    else
        assert_valid(module);
    ptx_module_free(module);
}

START_TEST(follows_the_defaults_of_early_versions)
{
    assert_verdict(&early_floats[_i]);
}
END_TEST

START_TEST(gates_recent_forms)
{
    assert_verdict(&recent_forms[_i]);
}
END_TEST

START_TEST(follows_ptxas_beyond_the_manual)
{
    assert_verdict(&beyond_the_manual[_i]);
}
END_TEST

START_TEST(checks_operands)
{
    assert_verdict(&operands[_i]);
}
END_TEST

TEST_SUITE(arithmetic)
{
    ADD_TABLE_TEST(tests, follows_the_defaults_of_early_versions, early_floats);
    ADD_TABLE_TEST(tests, gates_recent_forms, recent_forms);
    ADD_TABLE_TEST(tests, follows_ptxas_beyond_the_manual, beyond_the_manual);
    ADD_TABLE_TEST(tests, checks_operands, operands);
}
