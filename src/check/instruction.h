/* Checking one instruction against its form. */
#ifndef PTX_CHECK_INSTRUCTION_H
#define PTX_CHECK_INSTRUCTION_H

#include "check/plan.h"

/* Gives the operands their roles, and reports the first fault. `plan` is the chosen one among `rivals`. Returns
 * whether the modifiers and operands fit the form. */
bool ptx_check_instruction(struct checker *checker, struct plan *rivals, struct plan *plan, const struct head *head,
                           uint32_t node);

#endif
