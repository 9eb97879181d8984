#include "check/instruction.h"

#include "check/gate.h"
#include "check/message.h"
#include "check/module.h"

typedef void (*hook)(struct checker *checker, const struct instruction *instruction);

#define HOOK(name) ptx_check_##name,
static const hook hooks[] = {NULL, ISA_CHECKS(HOOK)};

/* Moves, loads and stores are too common to leave to hooks that look only at variables and at `.unified`. */
static bool hook_passes_plain(const struct run_match *match)
{
    hook check = hooks[match->form->check];
    if (check == ptx_check_load || check == ptx_check_parameter_access)
        return ptx_modifier_by_slot(match, PTX_SLOT_SPACE) != PTX_MOD_PARAM_FUNC;
    return !check || check == ptx_check_handle_move || check == ptx_check_unified_address;
}

static NEVER_INLINE bool check_guard(struct checker *checker, const struct node *guard)
{
    struct held held;
    if (is_predicate(checker->module, guard))
        return true;
    if (ptx_is_unknown(checker, guard)) {
        if (!guard->data)
            ptx_report_undeclared(checker, ptx_ast_name(checker->module, guard));
        return guard->data || checker->module->fragment;
    }
    ptx_held(checker, guard, 0, &held);
    if (guard->kind != PTX_NODE_SYMBOL && held.type == PTX_MOD_PRED && !held.vector)
        return true;
    struct span name = ptx_ast_name(checker->module, guard);
    struct ptx_diagnostic *diagnostic =
        ptx_report(checker->reporter, PTX_CODE_OPERAND_TYPE, name, "a guard must be a predicate, but '%s' is %s",
                   QUOTE(checker, name), ptx_describe_operand(checker, guard).text);
    if (guard->kind != PTX_NODE_SPECIAL_REGISTER)
        ptx_note_declaration(checker, diagnostic, guard->data);
    return false;
}

/* The gates that an instruction has failed. One fault gives one error, so only the newest feature is named. */
struct refusal {
    const struct isa_rule *rule;
    uint32_t use;
};

static void pass_gate(const struct subject *subject, struct plan *plan, size_t index, struct refusal *refusal)
{
    struct checker *checker = subject->checker;
    const struct isa_rule *rule = &plan->match.form->rules[index];
    bool open = ptx_gate_is_open(checker, rule->gate);
    /* The uses answer questions about the module, which need its tree. */
    if (open && checker->module->options.flags & PTX_PARSE_NO_TREE)
        return;
    if (!plan->uses[index] || plan->uses[index] == PLAN_USE_DUE)
        plan->uses[index] = ptx_note_gate_use(subject, rule);
    if (!open && (!refusal->rule || ptx_gate_since(rule->gate) > ptx_gate_since(refusal->rule->gate)))
        *refusal = (struct refusal){rule, plan->uses[index]};
}

static bool is_late(const struct plan *plan, size_t index)
{
    for (size_t i = 0; i < plan->late_count; i++)
        if (plan->late_rules[i] == index)
            return true;
    return false;
}

static bool has_unknown_operand(const struct checker *checker, const struct instruction *instruction)
{
    for (uint32_t i = instruction->node; i < checker->module->nodes.count; i++)
        if (ptx_is_unknown(checker, ast_node(checker->module, i)))
            return true;
    return false;
}

/* An open gate has no more to say once its use is noted, or if none need be. */
static bool is_settled(const struct checker *checker, const struct plan *plan, size_t index)
{
    const struct isa_rule *rule = &plan->match.form->rules[index];
    return rule->kind == RULE_GATE && (plan->uses[index] || checker->module->options.flags & PTX_PARSE_NO_TREE) &&
           ptx_gate_is_open(checker, rule->gate);
}

/* The late rules that are still to be evaluated, as bits. */
static uint64_t open_rules(const struct plan *plan, bool plain)
{
    return plan->unsettled & ~(plain ? plan->idle : 0);
}

static bool has_open_rules(const struct checker *checker, const struct plan *plan, bool plain)
{
    return plan->header_serial != checker->header_serial || plan->late_count >= 64 ||
           open_rules(plan, plain) & (((uint64_t)1 << plan->late_count) - 1);
}

/* Returns false if a rule is broken; a closed gate leaves the instruction well formed. */
static NEVER_INLINE bool check_rules(struct checker *checker, struct plan *plan, const struct head *head,
                                     const struct instruction *instruction)
{
    struct subject subject = ptx_subject(checker, plan, head, instruction);
    const struct isa_form *form = plan->match.form;
    struct refusal refusal = {0};
    if (plan->header_serial != checker->header_serial)
        plan->unsettled = UINT64_MAX;
    for (size_t i = 0; i < plan->late_count; i++) {
        const struct isa_rule *rule = &form->rules[plan->late_rules[i]];
        if (i < 64 && !(open_rules(plan, instruction->plain) >> i & 1))
            continue;
        if (i < 64 && is_settled(checker, plan, plan->late_rules[i])) {
            plan->unsettled &= ~((uint64_t)1 << i);
            continue;
        }
        if ((ptx_run_eval(&plan->match, rule->expr, &subject.context) != 0) == (rule->kind == RULE_MUST))
            continue;
        if (rule->kind == RULE_GATE) {
            pass_gate(&subject, plan, plan->late_rules[i], &refusal);
        } else if (!has_unknown_operand(checker, instruction)) {
            ptx_report_rule(&subject, rule);
            if (rule->kind == RULE_MUST)
                return false;
        }
    }
    if (plan->header_serial != checker->header_serial) {
        for (size_t i = 0; i < form->rule_count; i++)
            if (plan->uses[i] && !is_late(plan, i))
                pass_gate(&subject, plan, i, &refusal);
        if (plan->banked && !refusal.rule)
            ptx_check_bank(checker, ptx_head_bank(checker->module->text, head));
        if (!refusal.rule && !plan->banked)
            plan->header_serial = checker->header_serial;
    }
    if (refusal.rule)
        ptx_gate_refuse(checker, refusal.use, ptx_rule_place(&subject, refusal.rule));
    return true;
}

/* Labels and addresses concern the function and the module, so they wait until the reading of the operands stands. */
static void use_symbols(struct checker *checker, const struct plan *plan, const struct instruction *instruction)
{
    for (size_t i = 0; i < plan->list.count; i++) {
        const struct plan_operand *operand = &plan->list.operands[i];
        uint32_t index = instruction->operands[operand->index];
        const struct node *node = ast_node(checker->module, index);
        if (!index || !operand->choice_count)
            continue;
        if (operand->choices->kind == KIND_LABEL && node->kind == PTX_NODE_SYMBOL) {
            use_label_at(checker, index);
        } else if (operand->choices->kind <= KIND_REG) {
            if (node->kind == PTX_NODE_SYMBOL && !ptx_is_unknown(checker, node))
                ptx_check_address_taken(checker, node->data, node_span(checker->module, node));
        }
    }
}

/* After the operands have failed `plan`: the rival that they fit, or NULL once the fault is reported. */
static NEVER_INLINE struct plan *rebind(struct checker *checker, struct plan *rivals, struct plan *plan,
                                        const struct head *head, uint32_t first, struct instruction *instruction)
{
    struct fault fault;
    /* Brackets alone do not tell a vector register from a scalar, so the choice of form may have been wrong. */
    for (struct plan *rival = rivals; rival; rival = rival->rival)
        if (rival != plan && ptx_bind_operands(checker, rival, first, instruction, &fault))
            return rival;
    for (uint32_t i = first; first && i < checker->module->nodes.count; i++)
        ast_node(checker->module, i)->role = 0;
    ptx_bind_operands(checker, plan, first, instruction, &fault);
    uint32_t end = ast_span(checker->module, instruction->node).end;
    if (fault.kind != FAULT_NONE)
        ptx_report_operand(checker, plan, head, &fault);
    else
        ptx_report_operand_count(checker, plan, head, fault.position,
                                 fault.node ? node_span(checker->module, fault.node) : (struct span){end - 1, end});
    return NULL;
}

bool ptx_check_instruction(struct checker *checker, struct plan *rivals, struct plan *plan, const struct head *head,
                           uint32_t node)
{
    ptx_module *module = checker->module;
    if (plan->match.fault != RUN_FITS) {
        ptx_report_head(checker, plan, head);
        return false;
    }
    struct instruction instruction;
    uint32_t first = node + 1 < module->nodes.count ? node + 1 : 0;
    instruction.node = node;
    instruction.head = head->span;
    instruction.guarded = first && ast_node(module, first)->role == NODE_ROLE_GUARD;
    bool guard_fits = !instruction.guarded || check_guard(checker, ast_node(module, first));
    if (instruction.guarded)
        first = first + 1 < module->nodes.count ? first + 1 : 0;

    struct fault fault;
    if (!ptx_bind_operands(checker, plan, first, &instruction, &fault))
        plan = rebind(checker, rivals, plan, head, first, &instruction);
    if (!plan)
        return false;
    ast_node(module, node)->data = plan->run;
    if (has_open_rules(checker, plan, instruction.plain) && !check_rules(checker, plan, head, &instruction))
        return false;
    if (plan->plain_serial != checker->header_serial && !has_open_rules(checker, plan, true) &&
        hook_passes_plain(&plan->match))
        plan->plain_serial = checker->header_serial;
    if (instruction.names_symbols)
        use_symbols(checker, plan, &instruction);
    if (!plan->match.form->check)
        return guard_fits;
    size_t errors = checker->reporter->error_count;
    hooks[plan->match.form->check](checker, &instruction);
    return guard_fits && errors == checker->reporter->error_count;
}
