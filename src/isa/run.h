/* A run is a mnemonic and the modifiers after it. All that modifiers decide is worked out here, once per run. */
#ifndef PTX_ISA_RUN_H
#define PTX_ISA_RUN_H

#include "isa/tables.h"

enum { RUN_MAX_WORDS = 48 };

enum run_fault {
    RUN_FITS,
    RUN_UNKNOWN,    /* word: no instruction has it */
    RUN_FOREIGN,    /* word: no slot of the form has it */
    RUN_REPEATED,   /* word: written before */
    RUN_TAKEN,      /* word, slot: the slot already holds another */
    RUN_MISORDERED, /* word, slot: it belongs before an earlier word */
    RUN_MISSING,    /* slot */
    RUN_RULE        /* rule */
};

/* How a list of modifiers falls into one form's slots, with the first fault. */
struct run_match {
    const struct isa_form *form;
    isa_sieve sieve;                /* of the words */
    uint16_t values[ISA_MAX_SLOTS]; /* ptx_modifier by slot; 0 when absent */
    uint8_t words[ISA_MAX_SLOTS];   /* which word filled each slot */
    uint8_t fault, word, slot, rule;
    uint16_t distance; /* 0 when it fits; the nearest form has the least */
};

static inline isa_sieve run_sieve(const uint16_t *words, size_t count)
{
    isa_sieve sieve = isa_sieve_of(0);
    for (size_t i = 0; i < count; i++)
        sieve |= isa_sieve_of(words[i]);
    return sieve;
}

/* `words` are ptx_modifier numbers, 0 for an unknown one. Rules that need operands are left for later. */
void ptx_run_match(struct run_match *match, const struct isa_form *form, const uint16_t *words, size_t count);

/* An operand alternative with its expressions evaluated. */
struct run_choice {
    const struct isa_choice *source;
    int64_t low, high;
    uint32_t registers; /* bit i: a register of ptx_register_types[i] passes */
    uint32_t options;
    uint16_t type; /* or the state space of an address */
    uint16_t length;
    uint8_t kind;
    uint8_t literals;
    bool exact; /* the form fixes the type, or names the registers; ptxas is then stricter */
};

/* Fills `choice` and returns true, unless its `when` excludes it. */
bool ptx_run_choice(struct run_choice *choice, const struct isa_choice *source, const struct run_match *match);

/* Whether the form's operand exists with these modifiers. */
bool ptx_run_has_operand(const struct run_match *match, const struct isa_operand *operand);

/* Answers the terms that modifiers cannot: those on operands, `version` and `sm`. */
struct run_context {
    int64_t (*term)(const struct run_context *context, const struct isa_expr *term);
};

/* `context` may be NULL if the expression is not late. */
int64_t ptx_run_eval(const struct run_match *match, isa_expr_id id, const struct run_context *context);

enum run_truth { TRUTH_NO, TRUTH_YES, TRUTH_OPEN };

/* What the modifiers say of a condition, given that no operand has any of these isa_trait bits. No condition is true.
 */
enum run_truth ptx_run_decide_without(const struct run_match *match, unsigned traits, isa_expr_id id);

static inline enum run_truth ptx_run_decide(const struct run_match *match, isa_expr_id id)
{
    return ptx_run_decide_without(match, 0, id);
}

#endif
