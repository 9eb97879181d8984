/* Wording rules and gates from their expressions, and from what the instruction has in each slot. */
#include "check/gate.h"
#include "check/message.h"

#include <inttypes.h>
#include <string.h>

enum { MAX_FACTS = 6, MAX_VALUES = 128 };

/* Things that an instruction has or lacks. */
struct facts {
    struct {
        char text[96];
        bool present;
    } items[MAX_FACTS];
    size_t count;
    struct span place; /* of the last one that it has */
    bool about_operands;
};

static const char *const traits[] = {"a constant", "a register",    "'_'",        "a vector",
                                     "an address", "a variable",    "a function", "a special register",
                                     "negated",    "selected from", "a predicate"};

static int64_t eval(const struct subject *subject, isa_expr_id id)
{
    return ptx_run_eval(&subject->plan->match, id, &subject->context);
}

static bool holds(const struct subject *subject, isa_expr_id id)
{
    enum run_truth truth = ptx_run_decide(&subject->plan->match, id);
    return truth == TRUTH_OPEN ? eval(subject, id) != 0 : truth == TRUTH_YES;
}

static void add_fact(struct facts *facts, bool present, const struct phrase *text)
{
    for (size_t i = 0; i < facts->count; i++)
        if (strcmp(facts->items[i].text, text->text) == 0)
            return;
    if (facts->count == MAX_FACTS || text->length >= sizeof facts->items->text)
        return;
    memcpy(facts->items[facts->count].text, text->text, text->length + 1);
    facts->items[facts->count++].present = present;
}

static size_t count_slots_with(const struct isa_form *form, unsigned modifier)
{
    size_t count = 0;
    for (size_t i = 0; i < form->slot_count; i++)
        count += ptx_isa_set_has(form->slots[i].set, modifier);
    return count;
}

static void add_slot(const struct subject *subject, struct facts *facts, size_t index)
{
    const struct run_match *match = &subject->plan->match;
    const struct isa_slot *slot = &match->form->slots[index];
    unsigned value = match->values[index];
    struct phrase text = {0};
    if (!value && slot->set.count > 1)
        ptx_phrase_add(&text, "%s %s modifier", strchr("aeiou", *ptx_slot_noun(slot->id)) ? "an" : "a",
                       ptx_slot_noun(slot->id));
    else if (value && count_slots_with(match->form, value) > 1)
        ptx_phrase_add(&text, "%s '%s'", ptx_isa_slot_names[slot->id], ptx_isa_modifiers[value].name);
    else
        ptx_phrase_quote(&text, ptx_isa_modifiers[value ? value : *isa_set_values(slot->set)].name);
    add_fact(facts, value, &text);
    if (value && !facts->about_operands)
        facts->place = subject->head->words[subject->plan->name_words + match->words[index]];
}

static void add_modifier(const struct subject *subject, struct facts *facts, unsigned modifier)
{
    const struct run_match *match = &subject->plan->match;
    for (size_t i = 0; i < match->form->slot_count; i++) {
        if (match->values[i] == modifier) {
            add_slot(subject, facts, i);
            return;
        }
    }
    struct phrase text = {0};
    ptx_phrase_quote(&text, ptx_isa_modifiers[modifier].name);
    add_fact(facts, false, &text);
}

static void add_operand(const struct subject *subject, struct facts *facts, isa_expr_id id)
{
    const struct isa_expr *expr = &ptx_isa_exprs[id];
    const char *role = role_name(&subject->plan->match, (size_t)expr->a);
    uint32_t node = subject->instruction ? subject->instruction->operands[expr->a] : 0;
    int64_t value = eval(subject, id);
    struct phrase text = {0};
    if (!node || expr->op == EXPR_PRESENT)
        ptx_phrase_add(&text, "operand '%s'", role);
    else if (expr->op == EXPR_IS)
        ptx_phrase_add(&text, "operand '%s' %s%s", role,
                       expr->b == TRAIT_NEGATED || expr->b == TRAIT_SELECTED ? "" : "being ", traits[expr->b]);
    else if (expr->op == EXPR_SPACE)
        ptx_phrase_add(&text, "operand '%s' in %s", role, value ? ptx_isa_modifiers[value].name : "a register");
    else
        ptx_phrase_add(&text, "operand '%s' %s %" PRId64 "%s", role, expr->op == EXPR_VALUE ? "being" : "of", value,
                       expr->op == EXPR_VALUE   ? ""
                       : expr->op == EXPR_WIDTH ? " bits"
                                                : " elements");
    add_fact(facts, node && (expr->op != EXPR_IS || value), &text);
    if (node) {
        facts->place = ast_span(subject->checker->module, node);
        facts->about_operands = true;
    }
}

/* Gathers the facts that give the expression the value that it has. */
static void explain(const struct subject *subject, struct facts *facts, isa_expr_id id)
{
    const struct isa_expr *expr = &ptx_isa_exprs[id];
    isa_expr_id a = (isa_expr_id)expr->a;
    if (expr->op == EXPR_HAS) {
        add_modifier(subject, facts, a);
    } else if (expr->op == EXPR_SLOT) {
        add_slot(subject, facts, a);
    } else if (expr->op >= EXPR_PRESENT && expr->op < EXPR_IN) {
        add_operand(subject, facts, id);
    } else if (expr->op == EXPR_AND || expr->op == EXPR_OR || expr->op == EXPR_IMPLIES) {
        /* Either side may settle it alone. */
        bool first_settles = holds(subject, a) == (expr->op == EXPR_OR);
        bool second_settles = holds(subject, expr->b) == (expr->op != EXPR_AND);
        if (first_settles || !second_settles)
            explain(subject, facts, a);
        if (!first_settles)
            explain(subject, facts, expr->b);
    } else if (expr->op >= EXPR_IN) {
        explain(subject, facts, a);
        if (expr->op >= EXPR_AND)
            explain(subject, facts, expr->op == EXPR_CHOICE && !eval(subject, a) ? expr->c : expr->b);
    }
}

static size_t count_facts(const struct facts *facts, bool present)
{
    size_t count = 0;
    for (size_t i = 0; i < facts->count; i++)
        count += facts->items[i].present == present;
    return count;
}

static void list_facts(struct phrase *phrase, const struct facts *facts, bool present, const char *lead)
{
    size_t count = count_facts(facts, present);
    size_t index = 0;
    if (count)
        ptx_phrase_put(phrase, lead);
    for (size_t i = 0; i < facts->count; i++) {
        if (facts->items[i].present != present)
            continue;
        ptx_phrase_separate(phrase, index++, count, present ? " and " : " or ");
        ptx_phrase_put(phrase, facts->items[i].text);
    }
}

static struct phrase name_case(const struct subject *subject, const struct facts *facts)
{
    struct phrase phrase = {0};
    ptx_phrase_quote(&phrase, mnemonic_of(&subject->plan->match));
    list_facts(&phrase, facts, true, " with ");
    list_facts(&phrase, facts, false, count_facts(facts, true) ? " but without " : " without ");
    return phrase;
}

/* Lists, slot by slot, the values that would make the expression hold with all else as it is. */
static void list_remedies(const struct subject *subject, struct phrase *phrase, isa_expr_id id)
{
    const struct run_match *match = &subject->plan->match;
    for (size_t i = 0; i < match->form->slot_count; i++) {
        const struct isa_slot *slot = &match->form->slots[i];
        struct run_match changed = *match;
        uint16_t values[MAX_VALUES];
        size_t count = 0;
        for (size_t j = 0; j < slot->set.count && count < MAX_VALUES; j++) {
            changed.values[i] = isa_set_values(slot->set)[j];
            if (ptx_run_eval(&changed, id, &subject->context))
                values[count++] = isa_set_values(slot->set)[j];
        }
        changed.values[i] = 0;
        bool spare = slot->optional && ptx_run_eval(&changed, id, &subject->context);
        /* That any value but this one would do is better said as "cannot have". */
        if (!count || (spare && count + 1 == slot->set.count))
            continue;
        ptx_phrase_put(phrase, phrase->length ? ", or " : "");
        if (slot->order && count_slots_with(match->form, *values) > 1)
            ptx_phrase_add(phrase, "%s ", ptx_isa_slot_names[slot->id]);
        ptx_list_modifiers(phrase, values, count);
        if (match->values[i])
            ptx_phrase_add(phrase, "%s in place of %s", spare ? " (or nothing)" : "",
                           ptx_isa_modifiers[match->values[i]].name);
    }
}

/* Narrows a broken rule down to the part that fails, and gathers the facts that made that part apply. */
static isa_expr_id find_failure(const struct subject *subject, struct facts *causes, isa_expr_id id)
{
    for (;;) {
        const struct isa_expr *expr = &ptx_isa_exprs[id];
        isa_expr_id a = (isa_expr_id)expr->a;
        if (expr->op == EXPR_AND) {
            id = holds(subject, a) ? expr->b : a;
        } else if (expr->op == EXPR_IMPLIES || expr->op == EXPR_IFF) {
            bool forward = holds(subject, a);
            explain(subject, causes, forward ? a : expr->b);
            id = forward ? expr->b : a;
        } else if (expr->op == EXPR_CHOICE) {
            explain(subject, causes, a);
            id = holds(subject, a) ? expr->b : expr->c;
        } else {
            return id;
        }
    }
}

static struct phrase fill_in(const struct subject *subject, const char *text)
{
    const struct run_match *match = &subject->plan->match;
    struct phrase phrase = {0};
    while (*text) {
        size_t length = strcspn(text + 1, "{}") + 1;
        size_t slot = *text == '{' && text[length] == '}' ? 0 : match->form->slot_count;
        for (; slot < match->form->slot_count; slot++) {
            const char *name = ptx_isa_slot_names[match->form->slots[slot].id];
            if (strlen(name) == length - 1 && strncmp(name, text + 1, length - 1) == 0)
                break;
        }
        if (slot < match->form->slot_count)
            ptx_phrase_put(&phrase, ptx_isa_modifiers[match->values[slot]].name);
        else
            ptx_phrase_add(&phrase, "%.*s", (int)length, text);
        text += length + (slot < match->form->slot_count);
    }
    return phrase;
}

void ptx_report_rule(const struct subject *subject, const struct isa_rule *rule)
{
    struct reporter *reporter = subject->checker->reporter;
    if (rule->kind == RULE_WARN) {
        ptx_report(reporter, PTX_CODE_DISCOURAGED_INSTRUCTION, ptx_rule_place(subject, rule), "%s",
                   fill_in(subject, isa_text(rule->text)).text);
        return;
    }
    struct facts causes = {.place = subject->head->span};
    isa_expr_id failure = find_failure(subject, &causes, rule->expr);
    struct facts found = {.place = causes.place};
    explain(subject, &found, failure);
    struct phrase remedies = {0};
    list_remedies(subject, &remedies, failure);

    struct phrase text = rule->text ? fill_in(subject, isa_text(rule->text)) : name_case(subject, &causes);
    bool forbids = ptx_isa_exprs[failure].op == EXPR_NOT || ptx_isa_exprs[failure].op == EXPR_NE;
    if (!rule->text && remedies.length && !found.about_operands && !(forbids && count_facts(&found, true))) {
        ptx_phrase_add(&text, " requires %s", remedies.text);
    } else if (!rule->text) {
        list_facts(&text, &found, true, " cannot have ");
        list_facts(&text, &found, false, count_facts(&found, true) ? " without " : " requires ");
        if (remedies.length)
            ptx_phrase_add(&text, "; it could have %s", remedies.text);
    }
    if (subject->instruction)
        ptx_report(reporter, PTX_CODE_OPERAND_CONFLICT, found.about_operands ? found.place : causes.place, "%s",
                   text.text);
    else
        ptx_report_syntax(reporter, count_facts(&found, true) ? PTX_CODE_MODIFIER_CONFLICT : PTX_CODE_MISSING_MODIFIER,
                          forbids || !count_facts(&causes, true) ? found.place : causes.place, "%s", text.text);
}

static void explain_rule(const struct subject *subject, const struct isa_rule *rule, struct facts *facts)
{
    const struct head *head = subject->head;
    facts->count = 0;
    facts->place = (struct span){head->span.begin, head->words[subject->plan->name_words - 1].end};
    facts->about_operands = false;
    explain(subject, facts, rule->expr);
}

uint32_t ptx_note_gate_use(const struct subject *subject, const struct isa_rule *rule)
{
    struct facts facts;
    explain_rule(subject, rule, &facts);
    struct phrase feature = rule->text ? fill_in(subject, isa_text(rule->text)) : name_case(subject, &facts);
    return ptx_gate_use(subject->checker, rule->gate, feature.text, facts.place);
}

struct span ptx_rule_place(const struct subject *subject, const struct isa_rule *rule)
{
    struct facts facts;
    explain_rule(subject, rule, &facts);
    return facts.place;
}
