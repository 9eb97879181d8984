#include "check/plan.h"

#include "check/plain.h"

enum { FIRST_ENTRY_COUNT = 64, SHAPES_SEEN = 16, GLANCE_LIMIT = 1 << 14 };

struct plan_entry {
    uint32_t begin, length; /* of the head's first appearance */
    struct plan *plan;
};

size_t ptx_head_modifiers(const char *text, const struct head *head, size_t first, uint16_t *modifiers)
{
    size_t count = 0;
    for (size_t i = first; i < head->count; i++) {
        struct span word = head->words[i];
        modifiers[count++] = text[word.end - 1] == ']'
                                 ? (uint16_t)PTX_MOD_CONST
                                 : ptx_isa_find_modifier(text + word.begin, word.end - word.begin);
    }
    return count;
}

/* The longest mnemonic that the head starts with, with nothing between its words. */
static const struct isa_mnemonic *find_mnemonic(const char *text, const struct head *head, uint8_t *words)
{
    uint32_t count = 1;
    while (count < head->count && head->words[count].begin == head->words[count - 1].end)
        count++;
    for (; count; count--) {
        const struct isa_mnemonic *mnemonic =
            ptx_isa_find_mnemonic(text + head->span.begin, head->words[count - 1].end - head->span.begin);
        *words = (uint8_t)count;
        if (mnemonic)
            return mnemonic;
    }
    return NULL;
}

static bool is_plain_value(const struct run_choice *choice)
{
    return choice->kind <= KIND_IMM && (!choice->length || (choice->length == 1 && choice->options & OPTION_BARE));
}

static void plan_operand(struct heap *heap, struct plan_operand *planned, const struct run_match *match, size_t index)
{
    const struct isa_operand *operand = &match->form->operands[index];
    struct run_choice *choices = ptx_heap_take(heap, operand->choice_count * sizeof *choices);
    *planned = (struct plan_operand){.optional = operand->optional, .index = (uint8_t)index, .choices = choices};
    for (size_t i = 0; i < operand->choice_count; i++) {
        struct run_choice *choice = &choices[planned->choice_count];
        if (!ptx_run_choice(choice, &isa_choices(operand)[i], match))
            continue;
        planned->choice_count++;
        if (choice->kind == KIND_ADDR && choice->type != PTX_MOD_TMEM && !choice->source->regs.count)
            planned->address_registers =
                1U << ptx_isa_register_class(PTX_MOD_B32) | 1U << ptx_isa_register_class(PTX_MOD_U32) |
                1U << ptx_isa_register_class(PTX_MOD_B64) | 1U << ptx_isa_register_class(PTX_MOD_U64);
        if (choice->kind < KIND_IMM && choice->length <= PLAN_MAX_LENGTH &&
            (choice->length || choice->options & OPTION_BRACES))
            planned->vector_registers[choice->length ? choice->length : 1] |= choice->registers;
        if (!is_plain_value(choice))
            continue;
        planned->any_single |=
            choice->literals & LITERAL_SINGLE && (choice->kind == KIND_IN || choice->kind == KIND_IMM);
        if (choice->kind != KIND_IMM)
            planned->plain_registers |= choice->registers;
        planned->any_integer |= choice->literals & LITERAL_INT && !choice->source->low && !choice->source->step &&
                                !choice->source->value_count;
    }
}

static struct plan_operand *append(struct plan_list *list, struct plan_operand *operands, bool optional)
{
    list->required += !optional;
    return &operands[list->count++];
}

static void plan_operands(struct heap *heap, struct plan *plan)
{
    const struct isa_form *form = plan->match.form;
    struct plan_operand *operands = ptx_heap_take(heap, form->operand_count * sizeof *operands);
    struct plan_operand *members = NULL;
    struct plan_list *bracket = NULL;
    plan->list.operands = operands;
    for (size_t i = 0; i < form->operand_count; i++) {
        const struct isa_operand *operand = &form->operands[i];
        bracket = operand->place == PLACE_BRACKET_NEXT ? bracket : NULL;
        if (!ptx_run_has_operand(&plan->match, operand))
            continue;
        struct plan_operand *planned = NULL;
        if (operand->place == PLACE_PLAIN || (operand->place == PLACE_PAIRED && !plan->list.count)) {
            planned = append(&plan->list, operands, operand->optional);
        } else if (operand->place == PLACE_PAIRED) {
            operands[plan->list.count - 1].paired = planned = ptx_heap_take(heap, sizeof *planned);
        } else {
            if (!bracket) {
                bracket = ptx_heap_take(heap, sizeof *bracket);
                bracket->operands = members = ptx_heap_take(heap, (form->operand_count - i) * sizeof *members);
                *append(&plan->list, operands, false) = (struct plan_operand){.index = (uint8_t)i, .members = bracket};
            }
            planned = append(bracket, members, operand->optional);
        }
        plan_operand(heap, planned, &plan->match, i);
    }
}

static uint8_t count_plain_least(const struct plan_list *list)
{
    uint8_t least = 0;
    for (uint8_t i = 0; i < list->count; i++) {
        if (list->operands[i].paired && !list->operands[i].paired->optional)
            return UINT8_MAX;
        if (!list->operands[i].optional)
            least = i + 1;
    }
    return least;
}

static bool is_idle(const struct plan *plan, const struct isa_rule *rule)
{
    return ptx_run_decide_without(&plan->match, TRAITS_NOT_PLAIN, rule->expr) ==
           (rule->kind == RULE_MUST ? TRUTH_YES : TRUTH_NO);
}

static void plan_rules(struct heap *heap, struct plan *plan)
{
    const struct isa_form *form = plan->match.form;
    uint8_t *late = ptx_heap_take(heap, form->rule_count);
    plan->late_rules = late;
    plan->uses = ptx_heap_take(heap, form->rule_count * sizeof *plan->uses);
    for (size_t i = 0; i < form->rule_count; i++) {
        const struct isa_rule *rule = &form->rules[i];
        if (!(rule->triggers & plan->match.sieve) || (rule->kind == RULE_MUST && !ptx_isa_exprs[rule->expr].late))
            continue;
        enum run_truth truth = ptx_run_decide(&plan->match, rule->expr);
        if (truth == TRUTH_OPEN && plan->late_count < 64 && is_idle(plan, rule))
            plan->idle |= (uint64_t)1 << plan->late_count;
        if (truth == TRUTH_OPEN || (truth == TRUTH_YES && rule->kind == RULE_WARN))
            late[plan->late_count++] = (uint8_t)i;
        else if (truth == TRUTH_YES && rule->kind == RULE_GATE && rule->gate)
            plan->uses[i] = PLAN_USE_DUE;
    }
}

static struct plan *make_plan(struct checker *checker, const struct run_match *match, uint8_t name_words)
{
    ptx_module *module = checker->module;
    struct plan *plan = ptx_heap_take(checker->heap, sizeof *plan);
    plan->match = *match;
    plan->name_words = name_words;
    if (!match->form)
        return plan;
    plan->run = module->runs.count;
    *ARRAY_PUSH(&module->heap, module->runs) = *match;
    if (match->fault == RUN_FITS) {
        plan_operands(checker->heap, plan);
        plan->list.plain_least = count_plain_least(&plan->list);
        plan_rules(checker->heap, plan);
    }
    return plan;
}

static struct run_match match_nearest(const struct isa_mnemonic *mnemonic, const uint16_t *modifiers, size_t count)
{
    struct run_match nearest = {.distance = UINT16_MAX};
    for (size_t i = 0; mnemonic && i < mnemonic->form_count; i++) {
        struct run_match match;
        ptx_run_match(&match, &ptx_isa_forms[mnemonic->first_form + i], modifiers, count);
        if (match.distance < nearest.distance)
            nearest = match;
    }
    return nearest;
}

static struct plan *plan_head(struct checker *checker, const struct head *head)
{
    const char *text = checker->module->text;
    uint8_t name_words = 0;
    const struct isa_mnemonic *mnemonic = find_mnemonic(text, head, &name_words);
    uint16_t modifiers[RUN_MAX_WORDS];
    size_t count = ptx_head_modifiers(text, head, name_words, modifiers);
    /* Words past the last that a head can hold were not looked at. */
    if (head->span.end != head->words[head->count - 1].end)
        modifiers[count - 1] = 0;

    isa_sieve sieve = run_sieve(modifiers, count);
    struct plan *plans = NULL;
    struct plan **end = &plans;
    for (size_t i = 0; mnemonic && i < mnemonic->form_count; i++) {
        const struct isa_form *form = &ptx_isa_forms[mnemonic->first_form + i];
        struct run_match match;
        if (sieve & ~form->sieve)
            continue;
        ptx_run_match(&match, form, modifiers, count);
        if (match.fault != RUN_FITS)
            continue;
        *end = make_plan(checker, &match, name_words);
        (*end)->banked = ptx_head_bank(text, head).end;
        end = &(*end)->rival;
    }
    if (plans)
        return plans;
    struct run_match nearest = match_nearest(mnemonic, modifiers, count);
    return make_plan(checker, &nearest, name_words);
}

struct span ptx_head_bank(const char *text, const struct head *head)
{
    for (size_t i = 1; i < head->count; i++)
        if (text[head->words[i].end - 1] == ']')
            return head->words[i];
    return (struct span){0, 0};
}

static struct plan_entry *find_entry(const struct plans *plans, const struct checker *checker, uint32_t begin,
                                     uint32_t length)
{
    const char *text = checker->module->text;
    for (uint32_t i = hash_bytes(checker->scopes.seed, text + begin, length);; i++) {
        struct plan_entry *entry = &plans->entries[i & plans->mask];
        if (!entry->plan || (entry->length == length && same_bytes(text + entry->begin, text + begin, length)))
            return entry;
    }
}

static void grow(struct plans *plans, struct checker *checker)
{
    struct plan_entry *old = plans->entries;
    size_t old_count = old ? (size_t)plans->mask + 1 : 0;
    size_t count = old ? 2 * old_count : FIRST_ENTRY_COUNT;
    plans->entries = ptx_heap_resize(checker->heap, NULL, count * sizeof *plans->entries);
    plans->mask = (uint32_t)count - 1;
    memset(plans->entries, 0, count * sizeof *plans->entries);
    for (size_t i = 0; i < old_count; i++)
        if (old[i].plan)
            *find_entry(plans, checker, old[i].begin, old[i].length) = old[i];
    ptx_heap_release(checker->heap, old);
}

static struct plan *find_plan(struct plans *plans, struct checker *checker, const struct head *head)
{
    if (plans->count >= plans->mask / 3)
        grow(plans, checker);
    uint32_t length = head->span.end - head->span.begin;
    struct plan_entry *entry = find_entry(plans, checker, head->span.begin, length);
    if (!entry->plan) {
        *entry = (struct plan_entry){head->span.begin, length, plan_head(checker, head)};
        plans->count++;
    }
    return entry->plan;
}

struct plan *ptx_plan_find(struct plans *plans, struct checker *checker, const struct head *head)
{
    struct plan *plan = find_plan(plans, checker, head);
    struct recent_plan recent = {{0}, plan};
    if (spell_head(checker, head, recent.spelling))
        plans->recent[recent_plan_index(recent.spelling)] = recent;
    return plan;
}

/* Notes how each operand starts: '[', '{' or 'x'. A slip here, as on a comment, is mended once they are parsed. */
static size_t glance(const char *text, char *shapes)
{
    size_t count = 0;
    int depth = 0;
    bool fresh = true;
    for (size_t i = 0; text[i] && text[i] != ';' && depth >= 0 && count < SHAPES_SEEN && i < GLANCE_LIMIT; i++) {
        char c = text[i];
        if (c == '/' && (text[i + 1] == '/' || text[i + 1] == '*')) {
            const char *close = text[i + 1] == '/' ? strchr(text + i, '\n') : strstr(text + i + 2, "*/");
            if (!close)
                break;
            i = (size_t)(close - text) + (*close == '*');
        } else if (c > ' ') {
            if (fresh)
                shapes[count++] = (char)(c == '[' || c == '{' ? c : 'x');
            depth += (c == '[' || c == '{' || c == '(') - (c == ']' || c == '}' || c == ')');
            fresh = c == ',' && !depth;
        }
    }
    return count;
}

static bool takes_shape(const struct plan_operand *operand, char shape)
{
    for (size_t i = 0; i < operand->choice_count; i++) {
        const struct run_choice *choice = &operand->choices[i];
        if (shape == (choice->kind == KIND_ADDR ? '[' : choice->length ? '{' : 'x'))
            return true;
    }
    return operand->members && shape == '[';
}

struct plan *ptx_plan_choose(struct plan *plan, const char *text)
{
    char shapes[SHAPES_SEEN];
    size_t count = glance(text, shapes);
    struct plan *best = plan;
    size_t least = SIZE_MAX;
    for (; plan && least; plan = plan->rival) {
        const struct plan_list *list = &plan->list;
        size_t cost = count < list->required || count > list->count ? SHAPES_SEEN : 0;
        for (size_t i = 0; i < count && i < list->count; i++)
            cost += !takes_shape(&list->operands[i], shapes[i]);
        if (cost < least) {
            least = cost;
            best = plan;
        }
    }
    return best;
}
