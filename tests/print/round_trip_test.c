/* Properties of the PTX printer, on modules made from a seed. */
#include "support/nodes.h"
#include "support/pick.h"
#include "support/snippet.h"
#include "support/suite.h"
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

enum { MODULES_PER_SEED = 60, MAX_DEPTH = 7 };

/* In a rule, `'X` is one of the rules for X, `~` may be white space and ` ` must be. The first rule for a letter
 * ends the recursion. `'N` is a new name. */
static const char *const rules[] = {
    "M.version\t8.0\n~.target sm_90 .address_size 64 .file 1 \"a\tb\"~'P'I'I'I'I",
    "P.extern .func~(~.param .b32 r~)~f~(~.param .b32 a~)~;~",
    "I.global~.s64 'N~=~'E~;~",
    "I.visible .const .align 8 .f64 'N~[~]~[~2~]~=~{~{~'F~,~'F~}~,~{~'F~}~}~;~",
    "I.global .u64 'N~[~]~=~{~f~,~'E~,~'E~,~'E~,~'E~,~'E~,~'E~,~'E~,~'E~}~;~",
    "I.section .debug_'N~{~'N~:~.b8 1~,~-~2 .b64 .debug_info~+~4~}~",
    "I.entry 'N~(~.param .u64 .ptr~.global .align 4 p~,~.param .b8 q~[~3~]~)~.maxntid 1~,~2 .pragma~\"x\"~;~'B",
    "I.weak .func~(~.reg .b32 out~)~'N~(~)~'B",
    "B{~.reg~.pred %p~<~2~>~;~.reg .b32 %r~<~4~>~,~add~;~.reg .f64 %d~;~'S'S'S'S'S}~",
    "Sret~;~",
    "S'N~:~'S",
    "S{~'S'S}~",
    "S.loc 1 2 3 'S",
    "S'Gadd~.s32 %r1~,~add~,~'E~;~",
    "S'Gmul.wide~.u16 %r1~,~'E~,~'E~;~",
    "S'Gfma~.f64~.rn %d~,~'F~,~%d~,~'F~;~",
    "S'Gld~.v2~.u32~.shared::cta~{~%r0~,~_~}~,~[~%r2~+~'E~]~;~",
    "S'Gsetp~.lt~.or~.u32 %p0~|~%p1~,~%r1~,~'E~,~!~%p0~;~",
    "S'Gvmad~.s32~.s32~.s32 %r1~,~-~%r2~.h1~,~%r3~,~%r3~;~",
    "S'Gmov~.u32 %r1~,~%ntid~.z~;~",
    "S{~.param .b32 x~;~.param .b32 y~;~call~(~x~)~,~f~,~(~y~)~;~}~",
    "G",
    "G@~%p1 ",
    "G@~!~%p0 ",
    "E7",
    "E0xFFFFFFFFFFFFFFFF",
    "E017U",
    "EWARP_SZ",
    "E-~'E",
    "E!~'E",
    "E(~'E~)",
    "E(~.s64~)~'E",
    "E'E~-~'E",
    "E'E~*~'E",
    "E(~'E~/ 3~)",
    "E(~'E % 5~)",
    "E(~'E~<<~'E~)",
    "E(~'E~!=~'E~&&~'E~<~'E~)",
    "E(~'E~?~'E~:~'E~)",
    "F1.5",
    "F0d7FF8000000000001",
    "F.25e-3",
    "F-~'F",
    "F(~2.~+~1e2~)",
};

static const char *const spaces[] = {" ", "\n", "\t", "\r\n\r\n", " \f "};
static const char *const comments[] = {" /* a */", " /* b\n \"*/", " // c \"\n", "\n// d /*\r\n", "\n# 3 \"e//\"\n"};

/* The structure and the spacing have a stream of numbers each, so that one module can be spaced in several ways. */
struct maker {
    FILE *out;
    uint64_t structure, spacing;
    unsigned names;
    bool with_comments;
};

static void write_gap(struct maker *maker, bool needed)
{
    while (maker->with_comments && pick(&maker->spacing, 8) == 0)
        fputs(comments[pick(&maker->spacing, COUNT(comments))], maker->out);
    if (needed || pick(&maker->spacing, 2))
        fputs(spaces[pick(&maker->spacing, COUNT(spaces))], maker->out);
}

static void expand(struct maker *maker, char letter, unsigned depth)
{
    size_t first = 0;
    size_t count = 0;
    while (rules[first][0] != letter)
        first++;
    while (first + count < COUNT(rules) && rules[first + count][0] == letter)
        count++;
    const char *rule = rules[first + (depth < MAX_DEPTH ? pick(&maker->structure, count) : 0)];
    for (const char *at = rule + 1; *at; at++) {
        if (*at == '\'' && *++at == 'N')
            fprintf(maker->out, "n%u_", maker->names++);
        else if (at[-1] == '\'')
            expand(maker, *at, depth + 1);
        else if (*at == '~' || *at == ' ')
            write_gap(maker, *at == ' ');
        else
            fputc(*at, maker->out);
    }
}

static ptx_module *make_module(uint64_t structure, uint64_t spacing, bool with_comments)
{
    char *text = NULL;
    size_t length;
    struct maker maker = {open_memstream(&text, &length), structure, spacing, 0, with_comments};
    expand(&maker, 'M', 0);
    fclose(maker.out);
    ptx_module *module = parse_text(text);
    free(text);
    return module;
}

struct digest {
    const char *text;
    uint64_t value;
};

static bool add_to_digest(void *context, ptx_token token)
{
    struct digest *digest = context;
    for (size_t i = token.range.begin; i < token.range.end; i++)
        digest->value = 31 * digest->value + (unsigned char)digest->text[i];
    digest->value = 31 * digest->value + token.kind;
    return true;
}

static uint64_t digest_of_tokens(const ptx_module *module)
{
    struct digest digest = {ptx_module_text(module).data, 0};
    ck_assert_int_eq(ptx_tokenize(digest.text, ptx_module_text(module).length, NULL, add_to_digest, &digest), PTX_OK);
    return digest.value;
}

START_TEST(keeps_the_tree_and_every_token_and_is_stable)
{
    for (uint64_t seed = _i * MODULES_PER_SEED; seed < (_i + 1U) * MODULES_PER_SEED; seed++) {
        ptx_module *module = make_module(seed, seed, true);
        ck_assert_msg(!ptx_module_error_count(module), "%s", ptx_diagnostic_text(ptx_module_diagnostic(module, 0)));
        char *printed = print_node(ptx_module_root(module), PTX_PRINT_PTX);
        ptx_module *again = parse_text(printed);
        ck_assert_uint_eq(ptx_module_error_count(again), 0);
        ck_assert(ptx_node_equal(ptx_module_root(module), ptx_module_root(again)));
        ck_assert_uint_eq(digest_of_tokens(module), digest_of_tokens(again));
        assert_prints(ptx_module_root(again), PTX_PRINT_PTX, printed);
        free(printed);
        ptx_module_free(again);
        ptx_module_free(module);
    }
}
END_TEST

START_TEST(does_not_depend_on_spacing)
{
    for (uint64_t seed = _i * MODULES_PER_SEED; seed < (_i + 1U) * MODULES_PER_SEED; seed++) {
        ptx_module *one = make_module(seed, 1, false);
        ptx_module *other = make_module(seed, 2, false);
        char *printed = print_node(ptx_module_root(one), PTX_PRINT_PTX);
        assert_prints(ptx_module_root(other), PTX_PRINT_PTX, printed);
        free(printed);
        ptx_module_free(other);
        ptx_module_free(one);
    }
}
END_TEST

/* Faulty text need not print the same twice, but nothing of it may be lost. */
START_TEST(loses_nothing_of_a_damaged_module)
{
    uint64_t state = (uint64_t)_i;
    for (uint64_t seed = 0; seed < MODULES_PER_SEED; seed++) {
        ptx_module *whole = make_module(seed, seed, true);
        ptx_string old = ptx_module_text(whole);
        char *text = strndup(old.data, old.length);
        ck_assert_ptr_nonnull(text);
        for (int i = 0; i < 3; i++)
            text[pick(&state, old.length)] = "{}();,:.a\"= "[pick(&state, 12)];
        ptx_module *damaged = parse_text(text);
        for (int kind = PTX_PRINT_TREE; kind <= PTX_PRINT_TOKENS; kind++)
            free(print_node(ptx_module_root(damaged), (ptx_print_kind)kind));

        char *printed = print_node(ptx_module_root(damaged), PTX_PRINT_PTX);
        const char *white = " \t\r\n\f";
        const char *a = text + strspn(text, white);
        const char *b = printed + strspn(printed, white);
        for (; *a && *a == *b; b += 1 + strspn(b + 1, white))
            a += 1 + strspn(a + 1, white);
        ck_assert_msg(!*a && !*b, "\"%.100s\" became \"%.100s\"", a, b);
        free(printed);
        free(text);
        ptx_module_free(damaged);
        ptx_module_free(whole);
    }
}
END_TEST

TEST_SUITE(round_trip)
{
    tcase_add_loop_test(tests, keeps_the_tree_and_every_token_and_is_stable, 0, 8);
    tcase_add_loop_test(tests, does_not_depend_on_spacing, 0, 4);
    tcase_add_loop_test(tests, loses_nothing_of_a_damaged_module, 0, 8);
}
