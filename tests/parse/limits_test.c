#include "support/snippet.h"
#include "support/suite.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

enum { SMALL_STACK = 256 * 1024 };

/* The text is `before`, `open` so many times, `middle`, `close` as often, and `after`. */
static const struct nest {
    const char *before, *open, *middle, *close, *after;
    size_t count;
    const char *code;
} rows[] = {
    {".entry k() {", "{", "exit;", "}", "}", 2000, NULL},
    {".entry k() {", "{", "exit;", "}", "}", 2001, "over-limit"},
    {".global .u32 g = ", "(", "1", ")", ";", 10000, NULL},
    {".global .u32 g = ", "(", "1", ")", ";", 10001, "over-limit"},
    {".global .u32 g = ", "1?1:(", "1", ")", ";", 10000, NULL},
    {".global .u32 g = ", "-", "1", "", ";", 10000, NULL},
    {".global .u32 g = ", "-", "1", "", ";", 1000000, "over-limit"},
    {".global .u32 g = ", "1+", "1", "", ";", 1000000, NULL},
    {".global .u32 g = ", "{", "1", "}", ";", 10000, "initialiser"},
    {".global .u32 g", "a", "", "", ";", 1000000, NULL},
    {".global .f64 g = 0.", "3", "", "", ";", 1000000, NULL},
    {".entry k() { add", ".sat", ".s32", "", " ; }", 1000, "over-limit"},
    {".entry k() { .reg .b32 r<2000000000>; mov.b32 r", "0", "1999999999", "", ", 0; }", 100, NULL},
};

static void *parse_on_thread(void *text)
{
    return parse_text(text);
}

START_TEST(a_small_stack_takes_any_depth)
{
    const struct nest *nest = &rows[_i];
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    fprintf(out, MODULE_HEADER "%s", nest->before);
    for (size_t i = 0; i < nest->count; i++)
        fputs(nest->open, out);
    fputs(nest->middle, out);
    for (size_t i = 0; i < nest->count; i++)
        fputs(nest->close, out);
    fputs(nest->after, out);
    ck_assert_int_eq(fclose(out), 0);

    pthread_attr_t attributes;
    pthread_t thread;
    void *module = NULL;
    pthread_attr_init(&attributes);
    ck_assert_int_eq(pthread_attr_setstacksize(&attributes, SMALL_STACK), 0);
    ck_assert_int_eq(pthread_create(&thread, &attributes, parse_on_thread, text), 0);
    pthread_join(thread, &module);
    pthread_attr_destroy(&attributes);
    if (nest->code)
        assert_only_code(module, nest->code);
    else
        assert_valid(module);
    ptx_module_free(module);
    free(text);
}
END_TEST

TEST_SUITE(limits)
{
    ADD_TABLE_TEST(tests, a_small_stack_takes_any_depth, rows);
}
