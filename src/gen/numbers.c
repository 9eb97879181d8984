/* The numbers of the public enums. Each line of the pin file is an enumerator and its number. */
#include "gen/spec.h"

#include <string.h>

enum { GREATEST_NUMBER = UINT16_MAX - 1 };

const char *const symbol_prefixes[SYMBOL_KIND_COUNT] = {[SYMBOL_FORM] = "PTX_FORM_",
                                                        [SYMBOL_SLOT] = "PTX_SLOT_",
                                                        [SYMBOL_ROLE] = "PTX_ROLE_",
                                                        [SYMBOL_MODIFIER] = "PTX_MOD_",
                                                        [SYMBOL_CODE] = "PTX_CODE_"};

struct numbering {
    struct spec *spec;
    struct pool enumerators; /* in step with `symbols` */
    symbol_list symbols;
    struct pool pinned; /* the names and the numbers that lines have used */
};

static int compare_names(const void *a, const void *b)
{
    return strcmp((*(const struct symbol *const *)a)->name, (*(const struct symbol *const *)b)->name);
}

static void name_symbol(struct numbering *numbering, enum symbol_kind kind, struct symbol *symbol)
{
    const char *advice = kind == SYMBOL_MODIFIER ? "; add a 'rename' line" : "";
    symbol->enumerator = format("%s%s", symbol_prefixes[kind], symbol->stem);
    if (same(symbol->stem, "NONE") || same(symbol->enumerator, "PTX_CODE_LIMIT"))
        complain(symbol->place, "'%s' would be %s, which is reserved%s", symbol->name, symbol->enumerator, advice);
    size_t index = pool_intern(&numbering->enumerators, symbol->enumerator);
    if (index == numbering->symbols.count) {
        APPEND(numbering->symbols, symbol);
        return;
    }
    const struct symbol *other = numbering->symbols.items[index];
    complain(symbol->place, "'%s' would be %s, as is '%s' at %s:%d%s", symbol->name, symbol->enumerator, other->name,
             other->place.file, other->place.line, advice);
}

static enum symbol_kind kind_of(const char *enumerator, struct place place)
{
    for (int kind = 0; kind < SYMBOL_KIND_COUNT; kind++)
        if (strncmp(enumerator, symbol_prefixes[kind], strlen(symbol_prefixes[kind])) == 0)
            return (enum symbol_kind)kind;
    fail(place, "'%s' belongs to no generated enum", enumerator);
}

static void pin_once(struct numbering *numbering, const char *what, struct place place)
{
    size_t known = numbering->pinned.strings.count;
    if (pool_intern(&numbering->pinned, what) < known)
        complain(place, "%s is pinned twice", what);
}

static void read_pin(struct numbering *numbering, struct cursor cursor, enum pin_mode mode)
{
    const char *enumerator = expect_name(&cursor, "an enumerator");
    enum symbol_kind kind = kind_of(enumerator, cursor.place);
    unsigned number = (unsigned)expect_number(&cursor, 1, GREATEST_NUMBER);
    expect_end(&cursor);
    pin_once(numbering, enumerator, cursor.place);
    pin_once(numbering, format("number %u of %s*", number, symbol_prefixes[kind]), cursor.place);
    if (number >= numbering->spec->limits[kind])
        numbering->spec->limits[kind] = number + 1;
    size_t index = pool_intern(&numbering->enumerators, enumerator);
    if (index < numbering->symbols.count) {
        numbering->symbols.items[index]->number = number;
        numbering->symbols.items[index]->pinned = true;
    } else if (mode == PINS_CHECK) {
        complain(cursor.place, "%s is pinned but has disappeared", enumerator);
    }
}

static void number_the_rest(struct spec *spec, enum symbol_kind kind, enum pin_mode mode, struct text *new_pins)
{
    for (size_t i = 0; i < spec->symbols[kind].count; i++) {
        struct symbol *symbol = spec->symbols[kind].items[i];
        if (symbol->pinned)
            continue;
        symbol->number = spec->limits[kind]++;
        if (symbol->number > GREATEST_NUMBER)
            fail(symbol->place, "no number is left for %s", symbol->enumerator);
        if (mode == PINS_CHECK)
            complain(symbol->place, "%s is not pinned; run 'make pin-numbers'", symbol->enumerator);
        put(new_pins, "%s %u\n", symbol->enumerator, symbol->number);
    }
}

void number_symbols(struct spec *spec, const char *path, enum pin_mode mode)
{
    struct numbering *numbering = NEW(struct numbering);
    numbering->spec = spec;
    for (int kind = 0; kind < SYMBOL_KIND_COUNT; kind++) {
        spec->limits[kind] = 1;
        SORT(spec->symbols[kind], compare_names);
        for (size_t i = 0; i < spec->symbols[kind].count; i++)
            name_symbol(numbering, (enum symbol_kind)kind, spec->symbols[kind].items[i]);
    }
    entry_list pins = read_entries(path);
    for (size_t i = 0; i < pins.count; i++)
        read_pin(numbering, pins.items[i].head, mode);
    struct text new_pins = {0};
    for (int kind = 0; kind < SYMBOL_KIND_COUNT; kind++)
        number_the_rest(spec, (enum symbol_kind)kind, mode, &new_pins);
    stop_if_faulty();
    if (mode == PINS_APPEND && new_pins.length > 0) {
        const char *old = read_file(path);
        write_file(path, format("%s%s%s", old, *old && old[strlen(old) - 1] != '\n' ? "\n" : "", new_pins.data));
    }
}
