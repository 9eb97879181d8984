/* What the SIMD video instructions need beyond their tables: no operand is a component of a vector. */
#include "ast/module.h"
#include "check/hooks.h"

static bool is_component(const ptx_module *module, const struct node *node)
{
    return node->kind == PTX_NODE_REGISTER && ast_symbol(module, node->data)->vector;
}

void ptx_check_simd_video(struct checker *checker, const struct instruction *instruction)
{
    for (size_t i = 0; i < instruction->match->form->operand_count; i++) {
        const struct node *node = ast_node(checker->module, instruction->operands[i]);
        if (is_component(checker->module, node))
            ptx_report(checker->reporter, PTX_CODE_OPERAND_SUFFIX, node->span,
                       "'%s' takes no component of a vector, such as '%s'; use a 32-bit register of its own",
                       QUOTE(checker, instruction->head), QUOTE(checker, node->span));
    }
}
