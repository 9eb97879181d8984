#include "check/marked.h"

static const struct marked checks_files_and_locations_rows[] = {
    {NULL, KERNEL(".loc 1 2 3 .loc 1 9 1, function_name S+1, inlined_at 1 2 3") " .file 1 \"a\" .section .debug_str { "
                                                                                "S: .b8 0 }"},
    {"file-index", ".file 1 \"a\" .file `1` \"b\""},
    {"file-index", ".nv_intermediate_source_section { .code_block { .ir_name: \"TileIR\" .sourceFileName: "
                   "`1`\n.source_begin\n.source_end\n} }"},
    {"inlined-at", ".file 1 \"a\" " KERNEL(".loc 1 2 3 .loc 1 9 1, function_name S, inlined_at `1 2 4`")},
    {"directive-value", ".file 1 \"a\" " KERNEL(".loc 1 `4294967296` 1")},
    {"debug-reference", KERNEL("`.loc 1 2 3` .loc 1 2 4")},
    {"debug-reference", ".file 1 \"a\" " KERNEL(".loc 1 2 3 .loc 1 9 1, function_name `S`, inlined_at 1 2 3")},
    {"needs-version", HEADER(3.1, sm_30) ".file 1 \"a\", `1`, 2"},
};
MARKED_TEST(checks_files_and_locations)

static const struct marked checks_sections_rows[] = {
    {NULL, ".version 9.0 .target sm_90, debug .section .a { A: .b8 -128, 255 .b16 65535 .b32 A+4 .b64 A-B }"},
    {"missing-debug-section", ".version 9.0 .target sm_90, `debug`"},
    {"section-data", ".section .a { .b8 `256` }"},
    {"section-data", ".section .a { .b16 `-32769` }"},
    {"section-data", ".section .a { .b16 `A` }"},
    {"section-data", ".section .a { `.u32` 1, 2 .b8 3 }"},
    {"redeclaration", ".section .a { A: } .section .b { `A`: }"},
    {"needs-version", HEADER(7.4, sm_80) ".section .a { .b8 `-1` }"},
};
MARKED_TEST(checks_sections)

TEST_SUITE(debug)
{
    tcase_add_test(tests, checks_files_and_locations);
    tcase_add_test(tests, checks_sections);
}
