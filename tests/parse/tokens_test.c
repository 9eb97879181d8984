#include "support/suite.h"
#include <ptx/ptx.h>
#include <stdlib.h>
#include <string.h>

struct record {
    const char *text;
    char kinds[400];
    ptx_token last[2];
    size_t count, limit;
};

static bool note_token(void *context, ptx_token token)
{
    struct record *record = context;
    size_t used = strlen(record->kinds);
    if (record->text)
        snprintf(record->kinds + used, sizeof record->kinds - used, "%s(%.*s) ", ptx_token_kind_name(token.kind),
                 (int)(token.range.end - token.range.begin), record->text + token.range.begin);
    record->last[0] = record->last[1];
    record->last[1] = token;
    return ++record->count != record->limit;
}

static const struct {
    const char *text, *kinds;
} texts[] = {
    {"", ""},
    {".version  8.0", "dotted(.version) float(8.0) "},
    {"ld.shared::cta _,[a<<0x1U];",
     "name(ld) dotted(.shared::cta) name(_) punctuation(,) punctuation([) name(a) punctuation(<<) integer(0x1U) "
     "punctuation(]) punctuation(;) "},
    {"// a\r\n/* b\n*/\"c//\"", "comment(// a) comment(/* b\n*/) string(\"c//\") "},
    {"# 1 \"f\"\r\n0f3F800000", "line_marker(# 1 \"f\") float(0f3F800000) "},
    {".source_begin\n\"\n.source_end", "source(.source_begin\n\"\n.source_end) "},
    {"1x \x01 /* a", "invalid(1x) invalid(\x01) invalid(/* a) "},
};

START_TEST(gives_kinds_and_ranges)
{
    struct record record = {.text = texts[_i].text};
    ck_assert_int_eq(ptx_tokenize(record.text, strlen(record.text), NULL, note_token, &record), PTX_OK);
    ck_assert_str_eq(record.kinds, texts[_i].kinds);
}
END_TEST

START_TEST(ignores_only_final_nuls)
{
    struct record record = {0};
    ck_assert_int_eq(ptx_tokenize("a\0b\0\0", 5, NULL, note_token, &record), PTX_OK);
    ck_assert_uint_eq(record.count, 3);
    ck_assert_int_eq(record.last[0].kind, PTX_TOKEN_INVALID);
}
END_TEST

START_TEST(stops_when_told)
{
    struct record record = {.limit = 2};
    ck_assert_int_eq(ptx_tokenize("a b c d", 7, NULL, note_token, &record), PTX_OK);
    ck_assert_uint_eq(record.count, 2);
    ck_assert_int_eq(ptx_tokenize(NULL, 1, NULL, note_token, &record), PTX_BAD_ARGUMENT);
    ck_assert_int_eq(ptx_tokenize("a", 1, NULL, NULL, NULL), PTX_BAD_ARGUMENT);
}
END_TEST

static const struct {
    const char *open, *close;
    char filling;
    ptx_token_kind kind;
} long_tokens[] = {
    {"/*", "*/", '\n', PTX_TOKEN_COMMENT},
    {"\"", "\"", ' ', PTX_TOKEN_STRING},
    {"a", "z", 'b', PTX_TOKEN_NAME},
    {"# 1 \"", "\"", ' ', PTX_TOKEN_LINE_MARKER},
};

/* The text is scanned in pieces of 16 KiB. */
START_TEST(keeps_a_token_whole_across_pieces)
{
    static const ptx_range places[] = {{16380, 16390}, {16000, 16384}, {16384, 16450}, {10, 400000}, {200000, 200010}};
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        ptx_range place = places[i];
        size_t open = strlen(long_tokens[_i].open);
        size_t close = strlen(long_tokens[_i].close);
        char *text = malloc(place.end + 2);
        ck_assert_ptr_nonnull(text);
        memset(text, '\n', place.end + 2);
        memset(text + place.begin, long_tokens[_i].filling, place.end - place.begin);
        memcpy(text + place.begin, long_tokens[_i].open, open);
        memcpy(text + place.end - close, long_tokens[_i].close, close);
        text[place.end + 1] = ';';

        struct record record = {0};
        ck_assert_int_eq(ptx_tokenize(text, place.end + 2, NULL, note_token, &record), PTX_OK);
        ck_assert_uint_eq(record.count, 2);
        ck_assert_int_eq(record.last[0].kind, long_tokens[_i].kind);
        ck_assert(record.last[0].range.begin == place.begin && record.last[0].range.end == place.end);
        free(text);
    }
}
END_TEST

TEST_SUITE(tokens)
{
    ADD_TABLE_TEST(tests, gives_kinds_and_ranges, texts);
    tcase_add_test(tests, ignores_only_final_nuls);
    tcase_add_test(tests, stops_when_told);
    ADD_TABLE_TEST(tests, keeps_a_token_whole_across_pieces, long_tokens);
}
