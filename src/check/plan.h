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

struct plan_operand {
    uint32_t plain_registers;   /* the register classes that pass with no further look */
    uint32_t address_registers; /* likewise, as the base of an address */
    bool any_integer;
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
};

/* A gate that applies to the run, and has not been noted yet. */
#define PLAN_USE_DUE UINT32_MAX

struct plan {
    struct plan_list list;
    struct plan *rival;     /* another form that the same modifiers fit */
    uint32_t run;           /* in the module's runs */
    uint32_t header_serial; /* the header under which its gates were last found open */
    bool banked;            /* it has .const[N] */
    uint8_t name_words;     /* how many of the head's words are the mnemonic */
    uint8_t late_count;
    const uint8_t *late_rules; /* those that the operands or the header decide */
    uint64_t unsettled;        /* bit i: late rule i must still be evaluated under that header */
    uint32_t *uses;            /* by rule: what ptx_gate_use gave, PLAN_USE_DUE, or 0 */
    struct run_match match;
};

struct plans {
    struct plan_entry *entries;
    uint32_t count, mask;
};

/* The plan of the forms that the head fits, or else of the nearest form; its form is NULL for an unknown opcode. */
struct plan *ptx_plan_find(struct plans *plans, struct checker *checker, const struct head *head);

/* The rival that the count and brackets of the operands at `text` suit best. */
struct plan *ptx_plan_choose(struct plan *plan, const char *text);

/* The modifiers among the head's words, from word `first` on. Returns their count. */
size_t ptx_head_modifiers(const char *text, const struct head *head, size_t first, uint16_t *modifiers);

/* The word `.const[N]`, or an empty span. */
struct span ptx_head_bank(const char *text, const struct head *head);

#endif
