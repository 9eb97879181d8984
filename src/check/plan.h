/* A file has few distinct runs of modifiers, so all that a run decides is worked out once and remembered. */
#ifndef PTX_CHECK_PLAN_H
#define PTX_CHECK_PLAN_H

#include "check/checker.h"

/* An instruction's name and dotted words, as written. */
struct head {
    struct span span;
    uint32_t count;
    struct span words[RUN_MAX_WORDS + 1];
};

enum { PLAN_MAX_LENGTH = 8 };

struct plan_operand {
    uint32_t plain_registers;                       /* the register classes that pass with no further look */
    uint32_t address_registers;                     /* likewise, as the base of an address */
    uint32_t vector_registers[PLAN_MAX_LENGTH + 1]; /* likewise, as all elements of a vector, by its length */
    bool any_integer, any_single;
    bool optional;
    uint8_t index; /* in the form's operands */
    uint8_t choice_count;
    const struct run_choice *choices;
    const struct plan_operand *paired;
    const struct plan_list *members; /* if it is a bracketed list, and then it has no choices */
};

struct plan_list {
    const struct plan_operand *operands;
    uint8_t count, required;
    uint8_t plain_least; /* how many plain operands it takes at least; more than `count` if one must be a pair */
};

/* A gate that applies to the run, and has not been noted yet. */
#define PLAN_USE_DUE UINT32_MAX

struct plan {
    struct plan_list list;
    struct plan *rival;     /* another form that the same modifiers fit */
    uint32_t run;           /* in the module's runs */
    uint32_t header_serial; /* the header under which its gates were last found open */
    uint32_t plain_serial;  /* the header under which plain operands are all that is left to check */
    bool banked;            /* it has .const[N] */
    uint8_t name_words;     /* how many of the head's words are the mnemonic */
    uint8_t late_count;
    const uint8_t *late_rules; /* those that the operands or the header decide */
    uint64_t unsettled;        /* bit i: late rule i must still be evaluated under that header */
    uint64_t idle;             /* bit i: late rule i has nothing to say of plain operands */
    uint32_t *uses;            /* by rule: what ptx_gate_use gave, PLAN_USE_DUE, or 0 */
    struct run_match match;
};

enum { SPELLING_WORDS = 3, RECENT_PLAN_BITS = 8 };

struct recent_plan {
    uint64_t spelling[SPELLING_WORDS];
    struct plan *plan;
};

struct plans {
    struct plan_entry *entries;
    uint32_t count, mask;
    struct recent_plan recent[1 << RECENT_PLAN_BITS]; /* of short heads, which are found here without a loop */
};

/* The plan of the forms that the head fits, or else of the nearest form; its form is NULL for an unknown opcode. */
struct plan *ptx_plan_find(struct plans *plans, struct checker *checker, const struct head *head);

/* The head's text, filled up with zeros; false if it is too long. */
static inline bool spell_head(const struct checker *checker, const struct head *head, uint64_t *spelling)
{
    static const uint64_t masks[2 * SPELLING_WORDS] = {UINT64_MAX, UINT64_MAX, UINT64_MAX};
    uint32_t length = head->span.end - head->span.begin;
    if (length > 8 * SPELLING_WORDS)
        return false;
    const char *text = checker->module->text + head->span.begin;
    const char *mask = (const char *)(masks + SPELLING_WORDS) - length;
    spelling[0] = load_word(text) & load_word(mask);
    spelling[1] = load_word(text + 8) & load_word(mask + 8);
    spelling[2] = load_word(text + 16) & load_word(mask + 16);
    return true;
}

static inline size_t recent_plan_index(const uint64_t *spelling)
{
    return (spelling[0] + 3 * spelling[1] + 5 * spelling[2]) * 0x9e3779b97f4a7c15U >> (64 - RECENT_PLAN_BITS);
}

/* A short cut to ptx_plan_find. */
static inline struct plan *plan_find(struct plans *plans, struct checker *checker, const struct head *head)
{
    uint64_t spelling[SPELLING_WORDS];
    if (spell_head(checker, head, spelling)) {
        const struct recent_plan *recent = &plans->recent[recent_plan_index(spelling)];
        if (!((recent->spelling[0] ^ spelling[0]) | (recent->spelling[1] ^ spelling[1]) |
              (recent->spelling[2] ^ spelling[2])))
            return recent->plan;
    }
    return ptx_plan_find(plans, checker, head);
}

/* The rival that the count and brackets of the operands at `text` suit best. */
struct plan *ptx_plan_choose(struct plan *plan, const char *text);

/* The modifiers among the head's words, from word `first` on. Returns their count. */
size_t ptx_head_modifiers(const char *text, const struct head *head, size_t first, uint16_t *modifiers);

/* The word `.const[N]`, or an empty span. */
struct span ptx_head_bank(const char *text, const struct head *head);

#endif
