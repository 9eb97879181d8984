/* Splits a .def file into entries and their logical lines. */
#include "gen/cursor.h"

#include <string.h>

struct splitter {
    entry_list entries;
    struct cursor *open; /* the line that a deeper one continues */
    int last_line;       /* where its text ends so far */
    size_t indent;       /* of its keyword */
    bool in_string;
};

static const char *without_comment(struct splitter *splitter, const char *begin, const char *end)
{
    const char *at = begin;
    for (; at < end && (*at != '#' || splitter->in_string); at++)
        splitter->in_string ^= *at == '"';
    return copy_span(begin, at);
}

static void continue_line(struct splitter *splitter, const struct cursor *line)
{
    /* The line breaks stay, so that a fault is reported where it stands. */
    struct text text = {0};
    put(&text, "%s", splitter->open->at);
    for (int i = splitter->last_line; i < line->place.line; i++)
        put(&text, "\n");
    put(&text, "%s", line->at);
    splitter->open->at = text.data;
}

static void add_line(struct splitter *splitter, struct cursor line, size_t indent)
{
    if (indent == 0)
        APPEND(splitter->entries, ((struct entry){.head = line}));
    else if (splitter->entries.count == 0)
        fail(line.place, "an indented line must follow one at the margin");
    struct entry *entry = &splitter->entries.items[splitter->entries.count - 1];
    bool has_body = looking_at(&entry->head, "form") || looking_at(&entry->head, "group");
    if (indent == 0) {
        splitter->open = &entry->head;
    } else if (has_body && (entry->body.count == 0 || indent <= splitter->indent)) {
        APPEND(entry->body, line);
        splitter->open = &entry->body.items[entry->body.count - 1];
        splitter->indent = indent;
    } else {
        continue_line(splitter, &line);
    }
    splitter->last_line = line.place.line;
}

entry_list read_entries(const char *path)
{
    struct splitter splitter = {0};
    struct place place = {path, 1};
    for (const char *at = read_file(path); *at; place.line++) {
        const char *end = at + strcspn(at, "\n");
        size_t indent = strspn(at, " \t");
        splitter.in_string &= indent > splitter.indent;
        struct cursor line = cursor_on(without_comment(&splitter, at, end), place);
        if (!at_end(&line))
            add_line(&splitter, line, indent);
        at = end + (*end == '\n');
    }
    return splitter.entries;
}
