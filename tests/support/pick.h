/* Seeded choices for property tests. */
#ifndef TESTS_SUPPORT_PICK_H
#define TESTS_SUPPORT_PICK_H

#include <stddef.h>
#include <stdint.h>

/* A number below `count`. */
static inline size_t pick(uint64_t *state, size_t count)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(*state >> 33) % count;
}

#endif
