#include "ast/stretch.h"

void ptx_stretch_begin(struct stretches *stretches, struct heap *heap, uint32_t first, uint32_t base)
{
    if (stretches->last.first < first)
        *ARRAY_PUSH(heap, stretches->earlier) = stretches->last;
    stretches->last = (struct stretch){first, base};
}

void ptx_stretch_index(struct stretches *stretches, struct heap *heap)
{
    uint32_t groups = (stretches->last.first + STRETCH_GROUP - 1) / STRETCH_GROUP;
    uint32_t *index = ptx_heap_take(heap, groups * sizeof *index);
    for (uint32_t group = 0, next = 1; group < groups; group++) {
        while (next < stretches->earlier.count && stretches->earlier.items[next].first / STRETCH_GROUP <= group)
            next++;
        index[group] = next - 1;
    }
    stretches->index = index;
}

uint32_t ptx_stretch_search(const struct stretches *stretches, uint32_t node)
{
    const struct stretch *earlier = stretches->earlier.items;
    uint32_t high = stretches->earlier.count;
    uint32_t low = high - 1;
    /* The checks mostly ask for recent nodes, so gallop back. */
    for (uint32_t step = 1; earlier[low].first > node; step *= 2) {
        high = low;
        low = low > step ? low - step : 0;
    }
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        if (earlier[middle].first <= node)
            low = middle;
        else
            high = middle;
    }
    return earlier[low].base;
}
