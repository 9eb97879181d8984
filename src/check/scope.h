/* Which symbol a name stands for at this point of the text. */
#ifndef PTX_CHECK_SCOPE_H
#define PTX_CHECK_SCOPE_H

#include "ast/module.h"

struct scope_entry {
    uint32_t hash;
    uint32_t next; /* the older entry in its bucket */
    uint32_t name, length;
    uint32_t symbol;
    uint32_t count; /* a range's size, or the least number after a stem */
    uint32_t kind;
};

struct scopes {
    struct heap *heap;
    const ptx_module *module;
    ARRAY(struct scope_entry) entries; /* innermost last */
    ARRAY(uint32_t) starts;            /* the first entry of each open scope but the module's */
    uint32_t *buckets;
    uint32_t mask;
    uint64_t seed;
};

void ptx_scope_init(struct scopes *scopes, struct heap *heap, const ptx_module *module);
void ptx_scope_open(struct scopes *scopes);
void ptx_scope_close(struct scopes *scopes);

/* Makes the symbol visible in the innermost scope, hiding any other of its name. */
void ptx_scope_bind(struct scopes *scopes, uint32_t symbol);

/* The symbol of the innermost scope that binding this one would redeclare, or 0. */
uint32_t ptx_scope_clash(const struct scopes *scopes, uint32_t symbol);

/* The visible symbol of that name, or 0. A member of a range gives the range. `name` must be followed by 8
 * readable bytes. */
uint32_t ptx_scope_find(const struct scopes *scopes, const char *name, uint32_t length);

/* The innermost range that the name would belong to if it were long enough, or 0. */
uint32_t ptx_scope_find_short_range(const struct scopes *scopes, const char *name, uint32_t length);

#endif
