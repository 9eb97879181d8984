/* Wording the faults of instructions. */
#ifndef PTX_CHECK_MESSAGE_H
#define PTX_CHECK_MESSAGE_H

#include "check/operand.h"

/* An instruction, as the expressions of its rules see it. `instruction` is NULL before the operands are known. */
struct subject {
    struct run_context context;
    struct checker *checker;
    const struct plan *plan;
    const struct head *head;
    const struct instruction *instruction;
};

struct subject ptx_subject(struct checker *checker, const struct plan *plan, const struct head *head,
                           const struct instruction *instruction);

static inline const char *mnemonic_of(const struct run_match *match)
{
    return ptx_isa_mnemonics[match->form->mnemonic].name;
}

static inline const char *role_name(const struct run_match *match, size_t index)
{
    return ptx_isa_role_names[match->form->operands[index].role];
}

/* head_message.c: an unknown opcode, or modifiers that fit no form. */
void ptx_report_head(struct checker *checker, const struct plan *plan, const struct head *head);
const char *ptx_slot_noun(unsigned slot);
void ptx_list_modifiers(struct phrase *phrase, const uint16_t *modifiers, size_t count);

/* opcode_message.c. ptx_report_longer_name returns false if no longer mnemonic takes the modifiers. */
void ptx_report_opcode(struct checker *checker, const struct head *head);
bool ptx_report_longer_name(struct checker *checker, const struct plan *plan, const struct head *head);

/* rule_message.c: a broken rule or a warning; and the use and the place of what a gate guards. */
void ptx_report_rule(const struct subject *subject, const struct isa_rule *rule);
uint32_t ptx_note_gate_use(const struct subject *subject, const struct isa_rule *rule); /* as ptx_gate_use */
struct span ptx_rule_place(const struct subject *subject, const struct isa_rule *rule);

/* operand_message.c. `count` is UINT32_MAX for "more than the form has". */
void ptx_report_operand(struct checker *checker, const struct plan *plan, const struct head *head,
                        const struct fault *fault);
void ptx_report_operand_count(struct checker *checker, const struct plan *plan, const struct head *head, uint32_t count,
                              struct span place);

#endif
