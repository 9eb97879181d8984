#include "gen/support.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

union block {
    union block *previous;
    max_align_t alignment;
};

static union block *last_block;
static struct pool faults;

static void free_blocks(void)
{
    while (last_block) {
        union block *block = last_block;
        last_block = block->previous;
        free(block);
    }
}

void *allocate(size_t size)
{
    union block *block = calloc(1, sizeof *block + size);
    if (!block || (!last_block && atexit(free_blocks) != 0)) {
        (void)fputs("ptxgen: out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    block->previous = last_block;
    last_block = block;
    return block + 1;
}

void *make_room(void *items, size_t count, size_t size)
{
    /* The capacity is the count rounded up to a power of two. */
    if (count == 0)
        return allocate(size);
    if (count & (count - 1))
        return items;
    return memcpy(allocate(2 * count * size), items, count * size);
}

void sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *))
{
    if (count > 1)
        qsort(items, count, size, compare);
}

static void put_list(struct text *text, const char *pattern, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    size_t length = (size_t)vsnprintf(NULL, 0, pattern, again);
    va_end(again);
    if (text->length + length >= text->capacity) {
        text->capacity = 2 * text->length + length + 1;
        text->data = memcpy(allocate(text->capacity), text_string(text), text->length);
    }
    (void)vsnprintf(text->data + text->length, length + 1, pattern, arguments);
    text->length += length;
}

void put(struct text *text, const char *pattern, ...)
{
    va_list arguments;
    va_start(arguments, pattern);
    put_list(text, pattern, arguments);
    va_end(arguments);
}

const char *text_string(const struct text *text)
{
    return text->data ? text->data : "";
}

const char *format(const char *pattern, ...)
{
    struct text text = {0};
    va_list arguments;
    va_start(arguments, pattern);
    put_list(&text, pattern, arguments);
    va_end(arguments);
    return text_string(&text);
}

const char *copy_span(const char *begin, const char *end)
{
    return memcpy(allocate((size_t)(end - begin) + 1), begin, (size_t)(end - begin));
}

const char *squeeze_span(const char *begin, const char *end)
{
    char *result = allocate((size_t)(end - begin) + 1);
    size_t length = 0;
    for (const char *at = begin; at < end; at++) {
        if (isspace((unsigned char)*at))
            continue;
        if (length > 0 && isspace((unsigned char)at[-1]))
            result[length++] = ' ';
        result[length++] = *at;
    }
    return result;
}

const char *c_string(const char *string)
{
    if (!string)
        return "NULL";
    struct text text = {0};
    for (const char *at = string; *at; at++) {
        bool trigraph = at > string && at[-1] == '?' && *at == '?';
        if (*at == '\n')
            put(&text, "\\n");
        else
            put(&text, "%s%c", *at == '"' || *at == '\\' || trigraph ? "\\" : "", *at);
    }
    return format("\"%s\"", text_string(&text));
}

static const char *snake_name(const char *name, int (*change_case)(int))
{
    char *result = allocate(2 * strlen(name) + 1);
    size_t length = 0;
    for (const unsigned char *at = (const unsigned char *)name; *at; at++) {
        if (!isalnum(*at))
            continue;
        if (length > 0 && (!isalnum(at[-1]) || (islower(at[-1]) && isupper(*at))))
            result[length++] = '_';
        result[length++] = (char)change_case(*at);
    }
    return result;
}

const char *upper_name(const char *name)
{
    return snake_name(name, toupper);
}

const char *lower_name(const char *name)
{
    return snake_name(name, tolower);
}

bool same(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

int find_word(const char *word, const char *const *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (words[i] && same(words[i], word))
            return (int)i;
    return -1;
}

size_t pool_intern(struct pool *pool, const char *string)
{
    size_t hash = 0;
    for (const char *at = string; *at; at++)
        hash = 31 * hash + (unsigned char)*at;
    hash %= POOL_BUCKETS;
    for (size_t i = 0; i < pool->buckets[hash].count; i++)
        if (same(pool->strings.items[pool->buckets[hash].items[i]], string))
            return pool->buckets[hash].items[i];
    APPEND(pool->buckets[hash], pool->strings.count);
    APPEND(pool->strings, string);
    return pool->strings.count - 1;
}

static void report(struct place place, const char *pattern, va_list arguments)
{
    struct text text = {0};
    put(&text, "%s%s: error: ", place.file, place.line ? format(":%d", place.line) : "");
    put_list(&text, pattern, arguments);
    /* A line is read once for each form that it serves, but reported once. */
    size_t known = faults.strings.count;
    if (pool_intern(&faults, text.data) == known)
        (void)fprintf(stderr, "%s\n", text.data);
}

void complain(struct place place, const char *pattern, ...)
{
    va_list arguments;
    va_start(arguments, pattern);
    report(place, pattern, arguments);
    va_end(arguments);
}

void fail(struct place place, const char *pattern, ...)
{
    va_list arguments;
    va_start(arguments, pattern);
    report(place, pattern, arguments);
    va_end(arguments);
    exit(EXIT_FAILURE);
}

void stop_if_faulty(void)
{
    if (faults.strings.count > 0)
        exit(EXIT_FAILURE);
}
