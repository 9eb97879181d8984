/* Hashing and comparing short names a word at a time. Eight bytes past the end of each must be readable. */
#ifndef PTX_BASE_HASH_H
#define PTX_BASE_HASH_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

static inline uint64_t load_word(const char *bytes)
{
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

/* The first `length` bytes, at most 8, and zeros for the rest. */
static inline uint64_t load_part(const char *bytes, uint32_t length)
{
    static const char masks[16] = {'\xff', '\xff', '\xff', '\xff', '\xff', '\xff', '\xff', '\xff'};
    return load_word(bytes) & load_word(masks + 8 - length);
}

/* From 1 to 8 bytes as one number, in which the last is the least significant. */
static inline uint64_t load_number(const char *bytes, uint32_t length)
{
    const unsigned char *b = (const unsigned char *)bytes;
    uint64_t word = (uint64_t)b[0] << 56 | (uint64_t)b[1] << 48 | (uint64_t)b[2] << 40 | (uint64_t)b[3] << 32 |
                    (uint64_t)b[4] << 24 | (uint64_t)b[5] << 16 | (uint64_t)b[6] << 8 | b[7];
    return word >> (64 - 8 * length);
}

/* The place of the lowest bit that is set; there must be one. */
static inline unsigned lowest_bit(uint64_t bits)
{
#if defined(__GNUC__)
    return (unsigned)__builtin_ctzll(bits);
#else
    unsigned place = 0;
    for (; !(bits & 1); bits >>= 1)
        place++;
    return place;
#endif
}

static inline uint64_t hash_mix(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
    return hash ^ hash >> 32;
}

static inline uint32_t hash_bytes(uint64_t seed, const char *bytes, uint32_t length)
{
    for (; length > 8; bytes += 8, length -= 8)
        seed = hash_mix(seed, load_word(bytes));
    return (uint32_t)(hash_mix(seed, load_part(bytes, length)) * 0xd6e8feb86659fd93U >> 32);
}

static inline bool same_bytes(const char *a, const char *b, uint32_t length)
{
    for (; length > 8; a += 8, b += 8, length -= 8)
        if (load_word(a) != load_word(b))
            return false;
    return load_part(a, length) == load_part(b, length);
}

#endif
