/* A node has one byte for where its text begins. It counts from a base that a stretch of neighbouring nodes share. */
#ifndef PTX_AST_STRETCH_H
#define PTX_AST_STRETCH_H

#include "base/heap.h"

enum { STRETCH_MAX_OFFSET = UINT8_MAX, STRETCH_GROUP = 32 };

/* The nodes from `first` up to the next stretch. */
struct stretch {
    uint32_t first;
    uint32_t base;
};

/* All zeros is one stretch, from node 0 and the start of the text. */
struct stretches {
    struct stretch last; /* it may have no node yet */
    ARRAY(struct stretch) earlier;
    const uint32_t *index; /* for each STRETCH_GROUP nodes, the last earlier stretch among them; NULL while parsing */
};

/* Whether a node that begins there can join the last stretch. */
static inline bool stretch_reaches(const struct stretches *stretches, uint32_t begin)
{
    return begin - stretches->last.base <= STRETCH_MAX_OFFSET;
}

void ptx_stretch_begin(struct stretches *stretches, struct heap *heap, uint32_t first, uint32_t base);

/* Forgets the nodes from `count` on. The next node is likely to begin soon after `offset`. */
static inline void stretch_truncate(struct stretches *stretches, uint32_t count, uint32_t offset)
{
    while (stretches->last.first > count)
        stretches->last = stretches->earlier.items[--stretches->earlier.count];
    if (stretches->last.first == count)
        stretches->last.base = offset;
}

/* Replaces the search for a node's stretch by a step or two. The stretches may not change afterwards. */
void ptx_stretch_index(struct stretches *stretches, struct heap *heap);

/* The base of a node that comes before the last stretch. */
uint32_t ptx_stretch_search(const struct stretches *stretches, uint32_t node);

static inline uint32_t stretch_base(const struct stretches *stretches, uint32_t node)
{
    if (node >= stretches->last.first)
        return stretches->last.base;
    if (!stretches->index)
        return ptx_stretch_search(stretches, node);
    const struct stretch *stretch = &stretches->earlier.items[stretches->index[node / STRETCH_GROUP]];
    while (stretch->first > node)
        stretch--;
    return stretch->base;
}

#endif
