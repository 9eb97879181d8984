/* Summaries that let the library pass over most forms, slots and rules without a look. */
#include "gen/spec.h"

#define ALWAYS (~(isa_sieve)0)

isa_sieve sieve_of_set(symbol_list set)
{
    isa_sieve sieve = 0;
    for (size_t i = 0; i < set.count; i++)
        sieve |= isa_sieve_of(set.items[i]->number);
    return sieve;
}

isa_sieve sieve_of_form(const struct form *form)
{
    isa_sieve sieve = isa_sieve_of(0);
    for (size_t i = 0; i < form->slots.count; i++)
        sieve |= sieve_of_set(form->slots.items[i].values);
    return sieve;
}

/* A guess at how often one of the modifiers is written: that of a slot which must be filled counts for more. */
static unsigned weigh(const struct form *form, isa_sieve sieve)
{
    unsigned weight = sieve & isa_sieve_of(0) ? 1U << 20 : 0;
    for (size_t i = 0; i < form->slots.count; i++) {
        const struct slot *slot = &form->slots.items[i];
        for (size_t j = 0; j < slot->values.count; j++)
            if (sieve & isa_sieve_of(slot->values.items[j]->number))
                weight += (slot->optional ? 100 : 1000) / (unsigned)slot->values.count;
    }
    return weight;
}

/* Where both are needed, either will do. */
static isa_sieve rarer(const struct form *form, isa_sieve a, isa_sieve b)
{
    return weigh(form, a) <= weigh(form, b) ? a : b;
}

/* For a slot to have a value in the set, or else outside it. */
static isa_sieve needs_value(const struct form *form, const struct expr *value, symbol_list set, bool inside)
{
    if (value->op != EXPR_SLOT)
        return ALWAYS;
    const struct slot *slot = &form->slots.items[value->number];
    isa_sieve sieve = !inside && slot->optional ? ALWAYS : 0;
    for (size_t i = 0; i < slot->values.count; i++)
        if (list_has(set, slot->values.items[i]) == inside)
            sieve |= isa_sieve_of(slot->values.items[i]->number);
    return sieve;
}

/* The expression can only have this truth if one of these modifiers is written. */
static isa_sieve needs(const struct form *form, const struct expr *expr, bool truth)
{
    switch (expr->op) {
    case EXPR_NUMBER:
        return (expr->number != 0) == truth ? ALWAYS : 0;
    case EXPR_HAS:
        return truth ? isa_sieve_of(expr->modifier->number) : ALWAYS;
    case EXPR_SLOT:
        return truth ? sieve_of_set(form->slots.items[expr->number].values) : ALWAYS;
    case EXPR_IN:
        return needs_value(form, expr->a, expr->set, truth);
    case EXPR_EQ:
    case EXPR_NE: {
        if (expr->b->op != EXPR_MODIFIER)
            return ALWAYS;
        symbol_list one = {.items = &expr->b->modifier, .count = 1};
        return needs_value(form, expr->a, one, truth == (expr->op == EXPR_EQ));
    }
    case EXPR_NOT:
        return needs(form, expr->a, !truth);
    case EXPR_AND:
    case EXPR_OR:
    case EXPR_IMPLIES: {
        isa_sieve a = needs(form, expr->a, truth != (expr->op == EXPR_IMPLIES));
        isa_sieve b = needs(form, expr->b, truth);
        return truth == (expr->op == EXPR_AND) ? rarer(form, a, b) : a | b;
    }
    case EXPR_IFF:
        return rarer(form, needs(form, expr->a, true), needs(form, expr->b, truth)) |
               rarer(form, needs(form, expr->a, false), needs(form, expr->b, !truth));
    case EXPR_CHOICE:
        return rarer(form, needs(form, expr->a, true), needs(form, expr->b, truth)) |
               rarer(form, needs(form, expr->a, false), needs(form, expr->c, truth));
    default:
        return ALWAYS;
    }
}

isa_sieve rule_triggers(const struct form *form, const struct rule *rule)
{
    return rule->expr ? needs(form, rule->expr, rule->kind != RULE_MUST) : ALWAYS;
}
