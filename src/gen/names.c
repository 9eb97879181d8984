/* Symbols, sets and the other named things of the notation. */
#include "gen/spec.h"

#include <string.h>

static const char *const definition_words[] = {
    [DEFINE_SET] = "set", [DEFINE_TARGETS] = "target list", [DEFINE_GROUP] = "group"};

struct symbol *intern_symbol(struct spec *spec, enum symbol_kind kind, const char *name, struct place place)
{
    symbol_list *symbols = &spec->symbols[kind];
    for (size_t i = 0; i < symbols->count; i++)
        if (same(symbols->items[i]->name, name))
            return symbols->items[i];
    struct symbol *symbol = NEW(struct symbol);
    *symbol = (struct symbol){.name = name, .stem = upper_name(name), .place = place};
    APPEND(*symbols, symbol);
    return symbol;
}

struct symbol *expect_modifier(struct spec *spec, struct cursor *cursor)
{
    struct place place = cursor->place;
    const char *name = take_modifier(cursor);
    if (!name)
        fail_expected(cursor, "a modifier");
    return intern_symbol(spec, SYMBOL_MODIFIER, name, place);
}

bool list_has(symbol_list list, const struct symbol *symbol)
{
    for (size_t i = 0; i < list.count; i++)
        if (list.items[i] == symbol)
            return true;
    return false;
}

int file_rank(const char *path)
{
    const char *name = strrchr(path, '/') + 1;
    return same(name, "common.def") || same(name, "targets.def") ? 0 : 1;
}

/* A file's own definition hides a shared one, so the latest is found first. */
const struct definition *find_definition(const struct spec *spec, enum definition_kind kind, const char *name,
                                         const char *file)
{
    for (size_t i = spec->definitions.count; i-- > 0;) {
        const struct definition *definition = &spec->definitions.items[i];
        if (definition->kind == kind && same(definition->name, name) &&
            (same(definition->place.file, file) || file_rank(definition->place.file) == 0))
            return definition;
    }
    return NULL;
}

void define(struct spec *spec, struct definition definition)
{
    const struct definition *old = find_definition(spec, definition.kind, definition.name, definition.place.file);
    if (old && same(old->place.file, definition.place.file))
        complain(definition.place, "%s '%s' is already defined on line %d", definition_words[definition.kind],
                 definition.name, old->place.line);
    APPEND(spec->definitions, definition);
}

const struct definition *expect_defined(const struct spec *spec, struct cursor *cursor, enum definition_kind kind)
{
    struct place place = cursor->place;
    const char *name = expect_name(cursor, format("the name of a %s", definition_words[kind]));
    const struct definition *definition = find_definition(spec, kind, name, place.file);
    if (!definition)
        fail(place, "unknown %s '%s'", definition_words[kind], name);
    return definition;
}

static void add_once(symbol_list *set, struct symbol *modifier)
{
    if (!list_has(*set, modifier))
        APPEND(*set, modifier);
}

static void parse_member(struct spec *spec, struct cursor *cursor, symbol_list *set)
{
    if (!take(cursor, "$")) {
        add_once(set, expect_modifier(spec, cursor));
        return;
    }
    symbol_list members = expect_defined(spec, cursor, DEFINE_SET)->set;
    for (size_t i = 0; i < members.count; i++)
        add_once(set, members.items[i]);
}

symbol_list parse_set(struct spec *spec, struct cursor *cursor)
{
    symbol_list set = {0};
    bool braced = take(cursor, "{");
    do
        parse_member(spec, cursor, &set);
    while (braced && !take(cursor, "}"));
    return set;
}
