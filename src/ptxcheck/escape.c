#include "ptxcheck/escape.h"

#include <locale.h>
#include <stdarg.h>
#include <string.h>
#include <wchar.h>

enum { NO_BREAK_SPACE = 0xA0 };

bool is_utf8_continuation(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}

ptx_string string_of(const char *text)
{
    return (ptx_string){text, strlen(text)};
}

/* Returns the length of the first character, or 0 if it is not well formed. */
static size_t decode_utf8(const char *text, size_t length, unsigned *character)
{
    static const unsigned least[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    unsigned lead = (unsigned char)text[0];
    *character = lead;
    if (lead < 0x80)
        return 1;
    size_t size = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    if (lead < 0xC0 || lead > 0xF4 || size > length)
        return 0;
    unsigned value = lead & (0x7FU >> size);
    for (size_t i = 1; i < size; i++) {
        if (!is_utf8_continuation(text[i]))
            return 0;
        value = value << 6 | ((unsigned char)text[i] & 0x3FU);
    }
    if (value < least[size] || value > 0x10FFFF || (value >= 0xD800 && value <= 0xDFFF))
        return 0;
    *character = value;
    return size;
}

/* Not positive for what cannot be seen. The user's locale is ignored, so that output is the same everywhere. */
static int width_of(unsigned character)
{
    if (character <= NO_BREAK_SPACE)
        return character >= ' ' && character <= '~';
    static locale_t utf8;
    if (!utf8)
        utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    locale_t previous = uselocale(utf8);
    int width = wcwidth((wchar_t)character);
    uselocale(previous);
    return width;
}

struct glyph first_glyph(const char *text, size_t length)
{
    struct glyph glyph = {0};
    unsigned character = 0;
    glyph.length = decode_utf8(text, length, &character);
    int width = glyph.length ? width_of(character) : 0;
    if (width > 0) {
        memcpy(glyph.text, text, glyph.length);
    } else if (glyph.length) {
        width = snprintf(glyph.text, sizeof glyph.text, "<U+%04X>", character);
    } else {
        width = snprintf(glyph.text, sizeof glyph.text, "<%02X>", character);
        glyph.length = 1;
    }
    glyph.width = (size_t)width;
    return glyph;
}

/* How many bytes at the start are printable ASCII that no format escapes. */
static size_t plain_length(const char *text, size_t length)
{
    size_t count = 0;
    while (count < length && text[count] >= ' ' && text[count] <= '~' && text[count] != '"' && text[count] != '\\')
        count++;
    return count;
}

/* `print_other` writes the first character of what is not plain, and returns its length. */
static void print_escaped(FILE *out, ptx_string text, size_t (*print_other)(FILE *, const char *, size_t))
{
    for (size_t at = 0; at < text.length;) {
        size_t plain = plain_length(text.data + at, text.length - at);
        fwrite(text.data + at, 1, plain, out);
        at += plain;
        if (at < text.length)
            at += print_other(out, text.data + at, text.length - at);
    }
}

static size_t print_glyph(FILE *out, const char *text, size_t length)
{
    struct glyph glyph = first_glyph(text, length);
    fputs(glyph.text, out);
    return glyph.length;
}

void print_visibly(FILE *out, ptx_string text)
{
    print_escaped(out, text, print_glyph);
}

static size_t print_json_character(FILE *out, const char *text, size_t length)
{
    unsigned character = 0;
    size_t size = decode_utf8(text, length, &character);
    if (size == 0)
        fputs("\\ufffd", out);
    else if (character == '"' || character == '\\')
        fprintf(out, "\\%c", (int)character);
    else if (character <= 0xFFFF && width_of(character) <= 0)
        fprintf(out, "\\u%04x", character);
    else
        fwrite(text, 1, size, out);
    return size ? size : 1;
}

void print_json_characters(FILE *out, ptx_string text)
{
    print_escaped(out, text, print_json_character);
}

void print_json_string(FILE *out, ptx_string text)
{
    fputc('"', out);
    print_json_characters(out, text);
    fputc('"', out);
}

void complain(const char *format, ...)
{
    char message[8192];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    fputs("ptxcheck: error: ", stderr);
    print_visibly(stderr, string_of(message));
    fputc('\n', stderr);
}
