#include "support/command.h"
#include "support/snippet.h"
#include "support/suite.h"

#define BYTES(literal) literal, sizeof(literal) - 1

static ptx_module *parse_bytes(const char *bytes, size_t length)
{
    ptx_module *module = NULL;
    ck_assert_int_eq(ptx_parse(bytes, length, NULL, &module), PTX_OK);
    return module;
}

static const struct {
    const char *bytes;
    size_t length;
} sound_inputs[] = {
    {BYTES(".version 8.0\r\n.target sm_80\r\n")},
    {BYTES(".version 8.0\n.target sm_80")},
    {BYTES(MODULE_HEADER "\0")},
    {BYTES(MODULE_HEADER "// no newline\0\0\0")},
    {BYTES("// caf\xC3\xA9, caf\xE9 \033\n/* \xE2\x80\x9C */" MODULE_HEADER)},
    {BYTES("// Fatbin ptx code: __global__ <html\n" MODULE_HEADER)},
    {BYTES("# 1 \"k.cu\"\n/* __global__ */ " MODULE_HEADER)},
    {BYTES("# 1 \"k.cu\"\n/* #include <cuda.h> */ " MODULE_HEADER ".global .u32 __device__;")},
};

START_TEST(accepts_harmless_differences)
{
    ptx_module *module = parse_bytes(sound_inputs[_i].bytes, sound_inputs[_i].length);
    assert_valid(module);
    ptx_module_free(module);
}
END_TEST

static const struct {
    const char *bytes;
    size_t length;
    const char *code;
    const char *words;
} mistakes[] = {
    {BYTES(""), "empty-input", "is empty"},
    {BYTES("\0\0\0\0\0\0"), "empty-input", "is empty"},
    {BYTES("\xEF\xBB\xBF\r\n"), "empty-input", "is empty"},
    {BYTES("/* a */ // b"), "empty-input", "only comments"},
    {BYTES("// a\r.version 8.0\r.target sm_80\r"), "empty-input", "CR alone"},
    {BYTES("\177ELF"), "binary-input", "ELF"},
    {BYTES("!<arch>\n/ 0"), "binary-input", "static library"},
    {BYTES("MZ\x90\0\3"), "binary-input", "Windows"},
    {BYTES("BC\xC0\xDE\x35"), "binary-input", "bitcode"},
    {BYTES("\x1F\x8B\b\0"), "binary-input", "gzip"},
    {BYTES("\x28\xB5\x2F\xFD\4"), "binary-input", "zstd"},
    {BYTES("\3757zXZ\0"), "binary-input", "xz"},
    {BYTES("PK\3\4\24\0"), "binary-input", "zip"},
    {BYTES("\xFE\xFF\0.\0v"), "wide-encoding", "-f UTF-16 "},
    {BYTES("\0.\0v\0e"), "wide-encoding", "-f UTF-16BE "},
    {BYTES("\xFF\xFE\0\0.\0\0\0"), "wide-encoding", "-f UTF-32 "},
    {BYTES("\nmember libk.a:k.o:\n\nFatbin ptx code:\n" MODULE_HEADER), "cuobjdump-banner", "-xptx"},
    {BYTES("#include <cstdio>\nint main() {}\n"), "foreign-source", "CUDA"},
    {BYTES("<!DOCTYPE html>\n<pre>\n" MODULE_HEADER), "foreign-source", "web page"},
    {BYTES("```ptx\n" MODULE_HEADER "```\n"), "foreign-source", "Markdown"},
    {BYTES("version https://git-lfs.github.com/spec/v1\nsize 9\n"), "foreign-source", "git lfs pull"},
    {BYTES(MODULE_HEADER ".global .s32 a = \xE2\x88\x92 1;"), "non-ascii", "dash"},
    {BYTES(MODULE_HEADER ".file 1 \x93k.cu\x94"), "non-ascii", "curly quote"},
    {BYTES(MODULE_HEADER "\xEF\xBB\xBF.global .s32 a;"), "non-ascii", "byte order mark"},
    {BYTES(MODULE_HEADER ".entry k() {\n\xC2\xA0\xC2\xA0 bra L;\n\xC2\xA0L: ret; }"), "non-ascii", "plain space"},
    {BYTES(MODULE_HEADER ".entry k() { bra L;\n  # if A\n L: B;\n#endif\n}"), "preprocessor-directive", "'#if'"},
    {BYTES(MODULE_HEADER ".global .s32 a; #include nothing\n"), "stray-hash", "'//'"},
};

START_TEST(names_the_cause_once)
{
    ptx_module *module = parse_bytes(mistakes[_i].bytes, mistakes[_i].length);
    assert_only_code(module, mistakes[_i].code);
    assert_contains(ptx_diagnostic_text(ptx_module_diagnostic(module, 0)), mistakes[_i].words);
    ptx_module_free(module);
}
END_TEST

TEST_SUITE(input)
{
    ADD_TABLE_TEST(tests, accepts_harmless_differences, sound_inputs);
    ADD_TABLE_TEST(tests, names_the_cause_once, mistakes);
}
