/* ptxas turns wmma.load and wmma.store into ld and st, which do not reach textures, samplers and surfaces. */
#include "check/hooks.h"

void ptx_check_matrix_address(struct checker *checker, const struct instruction *instruction)
{
    const struct node *base = ast_node(checker->module, ptx_operand_by_role(instruction, PTX_ROLE_P)) + 1;
    if (base->kind != PTX_NODE_SYMBOL)
        return;
    const struct isa_modifier *type = &ptx_isa_modifiers[ast_symbol(checker->module, base->data)->type];
    if (type->type_class != TYPE_OPAQUE)
        return;
    struct ptx_diagnostic *error =
        ptx_report(checker->reporter, PTX_CODE_OPERAND_KIND, base->span,
                   "a matrix must lie in ordinary memory, but '%s' is a %s", QUOTE(checker, base->span), type->name);
    ptx_note_declaration(checker, error, base->data);
}
