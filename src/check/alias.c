/* `.alias name, function;` */
#include "check/module_checks.h"

static bool names_device_function(struct checker *checker, const struct node *name)
{
    if (name->kind == PTX_NODE_SYMBOL && !name->data) {
        ptx_report_undeclared(checker, name->span);
        return false;
    }
    const struct symbol *symbol = name->kind == PTX_NODE_SYMBOL ? ast_symbol(checker->module, name->data) : NULL;
    if (symbol && symbol->kind == SYMBOL_BROKEN)
        return false;
    if (symbol && symbol->kind == SYMBOL_FUNCTION && !(symbol->flags & SYMBOL_ENTRY))
        return true;
    struct ptx_diagnostic *error = REPORT(checker, ALIAS, name->span, "'.alias' takes two .func names, but '%s' is %s",
                                          QUOTE(checker, name->span), ptx_describe_operand(checker, name).text);
    if (symbol)
        ptx_note_declaration(checker, error, name->data);
    return false;
}

static bool may_alias(struct checker *checker, const struct node *name, const struct node *aliasee)
{
    const struct entity *alias = ptx_entity(checker, name->data);
    const struct entity *function = ptx_entity(checker, aliasee->data);
    unsigned linkage = ast_symbol(checker->module, function->first)->linkage;
    if (alias == function)
        REPORT(checker, ALIAS, aliasee->span, "'%s' cannot be an alias of itself", QUOTE(checker, name->span));
    else if (alias->definition)
        ptx_note_declaration(checker,
                             REPORT(checker, ALIAS, name->span,
                                    "'%s' has a body, so it cannot be an alias; the new name comes first",
                                    QUOTE(checker, name->span)),
                             alias->definition);
    else if (alias->function)
        REPORT(checker, ALIAS, name->span, "'%s' is already an alias of '%s'", QUOTE(checker, name->span),
               QUOTE(checker, ast_symbol(checker->module, alias->function)->name));
    else if (linkage == PTX_LINKAGE_EXTERN || linkage == PTX_LINKAGE_WEAK)
        ptx_note_declaration(checker,
                             REPORT(checker, ALIAS, aliasee->span,
                                    "'%s' is %s, but only a function that this module alone defines can have an alias",
                                    QUOTE(checker, aliasee->span), linkage == PTX_LINKAGE_WEAK ? ".weak" : ".extern"),
                             function->first);
    else
        return true;
    return false;
}

void ptx_check_alias(struct checker *checker, uint32_t node)
{
    const ptx_module *module = checker->module;
    uint32_t first = ptx_ast_first_child(module, node);
    const struct node *name = ast_node(module, first);
    const struct node *aliasee = ast_node(module, ptx_ast_next_sibling(module, first));
    ptx_require_feature(checker, FEATURE_ALIAS, ast_node(module, node)->span);
    if (!names_device_function(checker, name) || !names_device_function(checker, aliasee) ||
        !may_alias(checker, name, aliasee))
        return;
    if (ptx_require_signature(checker, PTX_CODE_ALIAS, name->span, name->data, aliasee->data) &&
        ptx_entity(checker, aliasee->data)->function)
        REPORT(checker, ABI, aliasee->span,
               "'%s' is itself an alias, on which a full compile fails; name the function behind it",
               QUOTE(checker, aliasee->span));
    struct entity *alias = ptx_entity(checker, name->data);
    alias->function = ptx_entity(checker, aliasee->data)->first;
    ast_symbol(module, name->data)->flags |= SYMBOL_ALIAS;
    ast_symbol(module, alias->first)->flags |= SYMBOL_ALIAS;
}
