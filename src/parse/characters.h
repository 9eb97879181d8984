/* Runs of characters that the scanner's actions pass over faster than its automaton could. */
#ifndef PTX_PARSE_CHARACTERS_H
#define PTX_PARSE_CHARACTERS_H

#include "ast/spelling.h"
#include "base/hash.h"

#if defined(__SSE2__)
#include <emmintrin.h>

static inline __m128i bytes_between(__m128i bytes, char low, char high)
{
    __m128i shifted = _mm_add_epi8(bytes, _mm_set1_epi8((char)(0x80 - low)));
    return _mm_cmplt_epi8(shifted, _mm_set1_epi8((char)(high - low + 1 - 0x80)));
}

/* Sixteen characters at once, so that no branch depends on the length of a register's name. */
static inline char *skip_name_parts(char *text)
{
    for (;; text += 16) {
        __m128i bytes = _mm_loadu_si128((const __m128i *)text);
        __m128i letters = bytes_between(_mm_or_si128(bytes, _mm_set1_epi8(' ')), 'a', 'z');
        __m128i signs =
            _mm_or_si128(_mm_cmpeq_epi8(bytes, _mm_set1_epi8('_')), _mm_cmpeq_epi8(bytes, _mm_set1_epi8('$')));
        __m128i parts = _mm_or_si128(_mm_or_si128(letters, signs), bytes_between(bytes, '0', '9'));
        unsigned others = (unsigned)_mm_movemask_epi8(parts) ^ 0xffffU;
        if (others)
            return text + lowest_bit(others);
    }
}
#else
static inline char *skip_name_parts(char *text)
{
    return text + count_name_parts(text);
}
#endif

static inline char *skip_blanks(char *text)
{
    static const bool blanks[256] = {[' '] = true, ['\t'] = true, ['\n'] = true, ['\r'] = true};
    while (blanks[(unsigned char)*text])
        text++;
    return text;
}

#endif
