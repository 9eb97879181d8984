#include "gen/cursor.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static bool is_word_char(char c)
{
    return isalnum((unsigned char)c) || c == '_';
}

static void move_to(struct cursor *cursor, const char *at)
{
    while (isspace((unsigned char)*at))
        at++;
    for (; cursor->at < at; cursor->at++)
        cursor->place.line += *cursor->at == '\n';
}

static const char *take_up_to(struct cursor *cursor, const char *end)
{
    const char *word = copy_span(cursor->at, end);
    move_to(cursor, end);
    return word;
}

static const char *word_end(const char *at, bool with_dots)
{
    bool qualified = false;
    for (;; at++) {
        /* The colon of `.sp::2:4` belongs to the word. */
        bool ratio = qualified && *at == ':' && isdigit((unsigned char)at[-1]) && isdigit((unsigned char)at[1]);
        if (at[0] == ':' && at[1] == ':' && is_word_char(at[2])) {
            qualified = true;
            at++;
        } else if (!is_word_char(*at) && !ratio && !(with_dots && *at == '.' && is_word_char(at[1]))) {
            return at;
        }
    }
}

static const char *token_end(const char *at)
{
    static const char *const marks[] = {"<=>", "=>", "==", "!=", "<=", ">=", "&&", "||", ".."};
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (strncmp(at, marks[i], strlen(marks[i])) == 0)
            return at + strlen(marks[i]);
    if (*at == '.')
        return word_end(at + 1, false);
    return is_word_char(*at) ? word_end(at, true) : at + (*at != '\0');
}

struct cursor cursor_on(const char *text, struct place place)
{
    struct cursor cursor = {text, place};
    move_to(&cursor, text);
    return cursor;
}

bool at_end(const struct cursor *cursor)
{
    return *cursor->at == '\0';
}

void fail_expected(const struct cursor *cursor, const char *what)
{
    if (at_end(cursor))
        fail(cursor->place, "expected %s before the end of the line", what);
    fail(cursor->place, "expected %s, found '%s'", what, copy_span(cursor->at, token_end(cursor->at)));
}

bool looking_at(const struct cursor *cursor, const char *token)
{
    size_t length = strlen(token);
    return strncmp(cursor->at, token, length) == 0 && token_end(cursor->at) == cursor->at + length;
}

bool take(struct cursor *cursor, const char *token)
{
    if (!looking_at(cursor, token))
        return false;
    move_to(cursor, cursor->at + strlen(token));
    return true;
}

void expect(struct cursor *cursor, const char *token)
{
    if (!take(cursor, token))
        fail_expected(cursor, format("'%s'", token));
}

void expect_end(const struct cursor *cursor)
{
    if (!at_end(cursor))
        fail_expected(cursor, "the end of the line");
}

const char *take_name(struct cursor *cursor)
{
    return isalpha((unsigned char)*cursor->at) ? take_up_to(cursor, token_end(cursor->at)) : NULL;
}

const char *take_modifier(struct cursor *cursor)
{
    return cursor->at[0] == '.' && is_word_char(cursor->at[1]) ? take_up_to(cursor, token_end(cursor->at)) : NULL;
}

const char *take_string(struct cursor *cursor)
{
    if (*cursor->at != '"')
        return NULL;
    const char *end = strchr(cursor->at + 1, '"');
    if (!end)
        fail(cursor->place, "the string is not closed");
    const char *string = squeeze_span(cursor->at + 1, end);
    move_to(cursor, end + 1);
    return string;
}

bool take_number(struct cursor *cursor, int64_t *number)
{
    if (!isdigit((unsigned char)*cursor->at))
        return false;
    char *end = NULL;
    errno = 0;
    *number = strtoll(cursor->at, &end, cursor->at[1] == 'x' ? 16 : 10);
    if (errno != 0 || end != token_end(cursor->at))
        fail_expected(cursor, "an integer that fits in 63 bits");
    move_to(cursor, end);
    return true;
}

bool take_version(struct cursor *cursor, unsigned *version)
{
    if (!isdigit((unsigned char)*cursor->at))
        return false;
    char *end = NULL;
    unsigned long major = strtoul(cursor->at, &end, 10);
    unsigned long minor = *end == '.' && isdigit((unsigned char)end[1]) ? strtoul(end + 1, &end, 10) : 100;
    if (major > 99 || minor > 99 || end != token_end(cursor->at))
        fail_expected(cursor, "a version such as 8.0");
    *version = (unsigned)(100 * major + minor);
    move_to(cursor, end);
    return true;
}

const char *expect_name(struct cursor *cursor, const char *what)
{
    const char *name = take_name(cursor);
    if (!name)
        fail_expected(cursor, what);
    return name;
}

const char *expect_identifier(struct cursor *cursor, const char *what)
{
    const char *name = copy_span(cursor->at, token_end(cursor->at));
    if (!*name || !same(name, lower_name(name)))
        fail_expected(cursor, format("%s in snake_case", what));
    move_to(cursor, cursor->at + strlen(name));
    return name;
}

int64_t expect_number(struct cursor *cursor, int64_t least, int64_t most)
{
    struct cursor start = *cursor;
    int64_t sign = take(cursor, "-") ? -1 : 1;
    int64_t number = 0;
    if (!take_number(cursor, &number))
        fail_expected(cursor, "a number");
    if (sign * number < least || sign * number > most)
        fail_expected(&start, format("a number from %" PRId64 " to %" PRId64, least, most));
    return sign * number;
}

unsigned expect_version(struct cursor *cursor)
{
    unsigned version = 0;
    if (!take_version(cursor, &version))
        fail_expected(cursor, "a version such as 8.0");
    return version;
}

int expect_one_of(struct cursor *cursor, const char *what, const char *const *words, size_t count)
{
    struct text choices = {0};
    for (size_t i = 0; i < count; i++)
        if (words[i] && take(cursor, words[i]))
            return (int)i;
    for (size_t i = 0; i < count; i++)
        if (words[i])
            put(&choices, "%s%s", choices.length ? " " : "", words[i]);
    fail_expected(cursor, format("%s (%s)", what, text_string(&choices)));
}
