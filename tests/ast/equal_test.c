#include "support/nodes.h"
#include "support/snippet.h"
#include "support/suite.h"

static const struct {
    bool equal;
    const char *a, *b;
} pairs[] = {
    {true, "ld.global.u32 %r1, [%rd1+16];", "ld .u32.global /* x */ %r1,[ %rd1 + 0x10 ] ;"},
    {true, "mov.f64 %fd1, 1.0;", "mov.f64 %fd1, 0d3FF0000000000000;"},
    {true, ".local .align 4 .b8 a[2] ;", ".align 4 .local .b8 a [ 2 ];"},
    {true, "add.s33 %r1, 1, 1;", "add .s33 %r1,1,1;"},
    {false, "add.s33 %r1, 1, 1;", "add.s34 %r1, 1, 1;"},
    {false, "add.sp::2:4.s33 %r1, 1, 1;", "add.sp::2:4.s34 %r1, 1, 1;"},
    {false, "add.s32 %r1, 1, 1;", "add.u32 %r1, 1, 1;"},
    {false, "add.s32 %r1, 1, 1;", "sub.s32 %r1, 1, 1;"},
    {false, "add.s32 %r1, 1, 1;", "add.s32 %r2, 1, 1;"},
    {false, "add.s32 %r1, 1, 1;", "add.s32 %r1, 1, 2;"},
    {false, "mov.f64 %fd1, 0.0;", "mov.f64 %fd1, -0.0;"},
    {false, "mov.f32 %f1, 0f00000000;", "mov.f32 %f1, 0d0000000000000000;"},
    {false, "mov.u32 %r1, %tid.x;", "mov.u32 %r1, %tid.y;"},
    {false, "@%p1 ret;", "@!%p1 ret;"},
    {false, "@%p1 ret;", "ret;"},
    {false, "{ ret; } ret;", "{ ret; ret; }"},
    {false, "{ } ret;", "{ ret; }"},
    {false, "a: ret;", "b: ret;"},
    {false, ".reg .b32 a<2>;", ".reg .b32 a<3>;"},
    {false, ".reg .b32 a;", ".reg .u32 a;"},
    {false, ".reg .b32 a, b;", ".reg .b32 a; .reg .b32 b;"},
    {false, ".local .b8 a[2][3];", ".local .b8 a[3][2];"},
    {false, ".local .b8 a;", ".shared .b8 a;"},
    {false, ".local .align 2 .b8 a;", ".local .align 4 .b8 a;"},
    {false, ".pragma \"a\";", ".pragma \"b\";"},
    {false, "] a;", "] b;"},
};

START_TEST(compares_structure)
{
    ptx_module *a = parse_body(pairs[_i].a);
    ptx_module *b = parse_body(pairs[_i].b);
    ck_assert_int_eq(ptx_node_equal(ptx_module_root(a), ptx_module_root(b)), pairs[_i].equal);
    ck_assert_int_eq(ptx_node_equal(ptx_module_root(b), ptx_module_root(a)), pairs[_i].equal);
    ptx_module_free(a);
    ptx_module_free(b);
}
END_TEST

START_TEST(ignores_where_a_node_stands)
{
    ptx_module *module = parse_body("setp.eq.s32 %p1|%p1, %r1, %r1;");
    ptx_node setp = find_node(module, PTX_NODE_INSTRUCTION, "setp");
    ck_assert(ptx_node_equal(ptx_setp_p(setp), ptx_setp_q(setp)));
    ck_assert(ptx_node_equal(ptx_setp_a(setp), ptx_setp_b(setp)));
    ck_assert(!ptx_node_equal(ptx_setp_p(setp), ptx_setp_a(setp)));
    ptx_module_free(module);
}
END_TEST

TEST_SUITE(equal)
{
    ADD_TABLE_TEST(tests, compares_structure, pairs);
    tcase_add_test(tests, ignores_where_a_node_stands);
}
