#include "support/suite.h"
#include "support/verdicts.h"

static const struct body_verdict rows[] = {
    {"mov.b32 %r15, %r00;", NULL},
    {"mov.b32 %r16, 0;", "undeclared-name"},
    {"mov.b32 %r, 0;", "undeclared-name"},
    {"mov.b32 %r99999999999999999999, 0;", "undeclared-name"},
    {".reg .b32 a1<4>; mov.b32 a12, 0;", "undeclared-name"},
    {".reg .b64 %r16, %r; mov.b64 %r16, %r;", NULL},
    {".reg .b64 %r3;", "redeclaration"},
    {".reg .b32 a3; .reg .b32 a<4>;", "redeclaration"},
    {".reg .b32 a4; .reg .b32 a<4>;", NULL},
    {".reg .b64 a0; .reg .b32 a<4>; mov.b32 a0, 0;", NULL},
    {"{ .reg .b64 %r<2>; mov.b64 %r1, 0; mov.b32 %r5, 0; } mov.b32 %r1, 0;", NULL},
    {"{ .reg .b64 %r5; mov.b64 %r5, 0; { .reg .b16 %r<9>; mov.b16 %r5, 0; } }", NULL},
    {"{ .reg .b32 a; } mov.b32 a, 0;", "undeclared-name"},
    {"{ .reg .f64 %tid; mov.f64 %tid, 0.0; } mov.u32 %r1, %tid.x;", NULL},
    {"{ { bra L; } } L: ret;", NULL},
    {"bra L; { L: ret; }", "undefined-label"},
    {"{ L: bra L; } { L: bra L; }", NULL},
    {"L: L: ret;", "redeclaration"},
    {".local .b32 L; { bra L; L: ret; }", "operand-kind"},
    {"{ bra L; .reg .b32 L; } L: ret;", "operand-kind"},
    {".reg .b32 a<100>; mov.b32 a99, a0099;", NULL},
    {".reg .b32 a<100>; mov.b32 a100, 0;", "undeclared-name"},
    {".reg .b32 a<9999999>; mov.b32 a9999998, a1;", NULL},
    {".reg .b32 a<9999999>; mov.b32 a9999999, 0;", "undeclared-name"},
    {".reg .b32 a<100000000>; mov.b32 a9999999, a99999999;", NULL},
    {".reg .b32 a<4>; { .local .b32 a<4>; add.s32 a1, 0, 0; }", "operand-kind"},
    {".reg .b32 long_stem_of_a_range<4>; mov.b32 long_stem_of_a_range3, 0;", NULL},
    {".reg .b32 long_stem_of_a_range<4>; .reg .b32 long_stem_of_a_range3;", "redeclaration"},
    {".reg .b32 x1a, x0k; .reg .b64 x09; mov.b32 x1a, x0k; mov.b64 x09, 0;", NULL},
};

START_TEST(names_resolve_as_in_ptxas)
{
    assert_body_verdict(&rows[_i]);
}
END_TEST

TEST_SUITE(scope)
{
    ADD_TABLE_TEST(tests, names_resolve_as_in_ptxas, rows);
}
