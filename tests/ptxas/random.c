/* SplitMix64, so that a seed means the same with every libc. */
#include "ptxas/sample.h"

static uint64_t state;

void seed_random(uint64_t seed)
{
    state = seed;
}

size_t random_below(size_t limit)
{
    state += 0x9e3779b97f4a7c15U;
    uint64_t bits = (state ^ (state >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return limit ? (size_t)((bits ^ (bits >> 31)) % limit) : 0;
}

bool chance(unsigned percent)
{
    return random_below(100) < percent;
}
