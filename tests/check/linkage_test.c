#include "check/marked.h"

static const struct marked checks_linking_directives_rows[] = {
    {"linkage", ".global .u32 g; `.extern` .global .u32 a = 1;"},
    {"linkage", "`.common` .shared .u32 a;"},
    {"linkage", "`.common` .func f() { }"},
    {"linkage", "`.extern` .func f() { }"},
    {"linkage", KERNEL("`.visible` .global .u32 a;")},
};
MARKED_TEST(checks_linking_directives)

static const struct marked merges_variables_rows[] = {
    {NULL, ".extern .global .u32 a; .visible .const .u32 a; " KERNEL("ld.global.u32 r0, [a];")},
    {"address-space", ".extern .global .u32 a; .extern .const .u32 a; " KERNEL("ld.const.u32 r0, [`a`];")},
    {NULL, ".extern .global .u32 a[]; .extern .global .u32 a[4]; .weak .global .u32 a[4]; .extern .global .u32 a[];"},
    {NULL, KERNEL(".reg .b32 %laneid;")},
    {"redeclaration", ".global .u32 a; .extern .global .u32 a; .visible .global .u32 `a`;"},
    {"redeclaration", ".func f() { } .global .u32 `f`;"},
    {"redeclaration", ".global .u32 `%laneid`;"},
    {"redeclaration", KERNEL(".reg .b32 `r2`;")},
    {"redeclaration", ".entry k(.param .u32 a) { `a`: }"},
    {"conflicting-declaration", ".extern .global .u32 a; .global .u32 `a`;"},
    {"conflicting-declaration", ".extern .global .u32 a; .extern .global .b32 `a`;"},
    {"conflicting-declaration", ".extern .global .u32 a[4]; .extern .global .u32 a[]; .extern .global .u32 `a`[3];"},
    {NULL, ".visible .global .u32 a<2>; .global .u32 a1; " KERNEL("r1:")},
};
MARKED_TEST(merges_variables)

static const struct marked merges_functions_rows[] = {
    {NULL, ".func f() { .func f(); call f; }"},
    {NULL, KERNEL("{ .extern .func d(); call d; } mov.b64 d, 0;")},
    {NULL, KERNEL(".extern .func f(); .reg .b32 f; mov.b32 f, 0;")},
    {"redeclaration", KERNEL(".extern .func `d`();")},
    {"redeclaration", ".func f() { } " KERNEL(".func `f`();")},
    {"conflicting-declaration", ".func f(.reg .b32 a) { .func `f`(); }"},
    {NULL, ".visible .func f(.param .align 4 .b32 a); .func f(.param .b32 b); .visible .func f(.param .b32 c) { }"},
    {NULL, ".extern .func f(.reg .b32 a, .reg .b32 a);"},
    {"redeclaration", ".func f(.reg .b32 a, .reg .b32 `a`) { }"},
    {"redeclaration", ".func f() { } .func `f`();"},
    {"conflicting-declaration", ".func f(); .entry `f`() { }"},
    {"conflicting-declaration", ".func f(); `.visible` .func f() { }"},
    {"conflicting-declaration", ".extern .func f(); .func `f`() { }"},
    {"conflicting-declaration", ".func f(); .func `f`(.reg .b32 a) { }"},
    {"conflicting-declaration", ".func f(.reg .b32 a); .func `f`(.reg .u32 a) { }"},
    {"conflicting-declaration", ".func f(.param .align 8 .b8 a[8]); .func `f`(.param .b8 a[8]) { }"},
    {"conflicting-declaration", ".func f() .noreturn; .func `f`() { }"},
    {"conflicting-declaration", ".func .attribute(.unified(1, 2)) f(); .func `.attribute(.unified(1, 3))` f() { }"},
    {"undefined-function", ".func `f`(); .func f();"},
    {"abi", ".func f() .abi_preserve 4; .func `f`() { }"},
};
MARKED_TEST(merges_functions)

static const struct marked checks_aliases_rows[] = {
    {NULL, ".func f(); .func a(); .func b(); .alias a, f; .alias b, f; .func f() { }"},
    {"alias", ".func f() { } .func a() { } .alias `a`, f;"},
    {"alias", ".func f(); .alias f, `f`;"},
    {"alias", ".entry f() { } .func a(); .alias a, `f`;"},
    {"alias", ".weak .func f(); .func f() { } .func a(); .alias a, `f`;"},
    {"alias", ".func f() { } .func a(); .alias a, f; .alias `a`, f;"},
    {"alias", ".func f(.reg .b32 x) { } .func a(); .alias `a`, f;"},
    {"abi", ".func f() { } .func a(); .func b(); .alias a, f; .alias b, `a`;"},
};
MARKED_TEST(checks_aliases)

TEST_SUITE(linkage)
{
    tcase_add_test(tests, checks_linking_directives);
    tcase_add_test(tests, merges_variables);
    tcase_add_test(tests, merges_functions);
    tcase_add_test(tests, checks_aliases);
}
