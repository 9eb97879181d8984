/* Between scanner and parser. Opcodes are not reserved, so position decides what a name is: at the start of a
 * statement the selector gathers it and its modifiers, and hands Bison the head token of the form that they fit. */
#include "parse/actions.h"
#include "parse/input.h"
#include "parse/literal.h"

#include <string.h>

void ptx_parse_give_up(struct parser *parser)
{
    parser->given_up = true;
    ptx_scanner_seek(&parser->scanner, parser->module->length);
}

static void add_line_marker(struct parser *parser, struct span span)
{
    ptx_module *module = parser->module;
    const char *at = strpbrk(module->text + span.begin, "0123456789");
    struct line_marker marker = {.offset = span.end, .line = ptx_read_count(&at, INT32_MAX)};
    at = strchr(at, '"') + 1;
    marker.file = (struct span){(uint32_t)(at - module->text), (uint32_t)(strchr(at, '"') - module->text)};
    *ARRAY_PUSH(&module->heap, module->lines.markers) = marker;
    ptx_parse_need_ascii(parser, marker.file);
}

/* Deals with what may stand between any two tokens. */
static NEVER_INLINE int pass_trivia(struct parser *parser, struct value *token, int kind)
{
    for (; kind == TOKEN_LINE_MARKER || kind == TOKEN_STRAY; kind = ptx_scanner_next(&parser->scanner, token)) {
        if (token->span.begin < parser->scanned || parser->given_up)
            continue;
        parser->scanned = token->span.end;
        if (kind == TOKEN_LINE_MARKER) {
            add_line_marker(parser, token->span);
        } else if (ptx_input_report_stray(parser->module, token->span)) {
            parser->stray_end = token->span.end;
        } else {
            ptx_parse_give_up(parser);
        }
    }
    return kind;
}

static ALWAYS_INLINE int scan(struct parser *parser, struct value *token)
{
    int kind = ptx_scanner_next(&parser->scanner, token);
    return kind == TOKEN_LINE_MARKER || kind == TOKEN_STRAY ? pass_trivia(parser, token, kind) : kind;
}

int ptx_parse_scan(struct parser *parser, struct value *token)
{
    return scan(parser, token);
}

static void unscan(struct parser *parser, const struct value *token)
{
    ptx_scanner_seek(&parser->scanner, token->span.begin);
}

/* False only if the next token surely does not begin with `first`, which spares most look-ahead. */
static inline bool may_come(const struct parser *parser, char first)
{
    signed char next = (signed char)*parser->scanner.next;
    return next == first || next == '/' || next == '#' || next < ' ' || next == '\x7f';
}

static bool is_modifier(const struct parser *parser, int kind, const struct value *token)
{
    if (kind == TOKEN_DOTTED || kind == TOKEN_TYPE || kind == TOKEN_VECTOR)
        return true;
    if (kind == TOKEN_SPACE)
        return token->bits != PTX_MOD_REG;
    /* Other keywords, bar a few such as .weak and .alias, more likely follow a missing ';'. */
    return ptx_isa_find_modifier(parser->module->text + token->span.begin, token->span.end - token->span.begin);
}

static void gather_modifiers(struct parser *parser, struct span name)
{
    struct head *head = &parser->head;
    struct value token;
    head->span = head->words[0] = name;
    head->count = 1;
    while (may_come(parser, '.')) {
        if (!is_modifier(parser, scan(parser, &token), &token)) {
            unscan(parser, &token);
            return;
        }
        if (head->count <= RUN_MAX_WORDS)
            head->words[head->count++] = token.span;
        head->span.end = token.span.end;
    }
}

static int select_form(struct parser *parser, struct value *token)
{
    gather_modifiers(parser, token->span);
    token->span = parser->head.span;
    struct plan *plan = ptx_plan_find(&parser->plans, &parser->checker, &parser->head);
    parser->rivals = plan;
    if (plan->rival)
        plan = ptx_plan_choose(plan, parser->scanner.next);
    if (parser->position != AT_OPCODE)
        parse_open(parser, PTX_NODE_INSTRUCTION, token->span.begin, 0);
    parser->plan = plan;
    parser->position = INSIDE;
    return plan->match.form ? TOKEN_FORM_FIRST + 1 + (int)(plan->match.form - ptx_isa_forms) : TOKEN_UNKNOWN_OPCODE;
}

/* Returns 0 unless a ':' follows the name. */
static int select_label(struct parser *parser, struct value *token)
{
    struct value next;
    if (scan(parser, &next) != ':') {
        unscan(parser, &next);
        return 0;
    }
    token->bits = next.span.end;
    if (!may_come(parser, '.'))
        return TOKEN_LABEL;
    int kind = scan(parser, &next);
    unscan(parser, &next);
    bool list = kind == TOKEN_CALLPROTOTYPE || kind == TOKEN_CALLTARGETS || kind == TOKEN_BRANCHTARGETS;
    return list ? TOKEN_LIST_NAME : TOKEN_LABEL;
}

static int start_statement(struct parser *parser, struct value *token)
{
    int kind = scan(parser, token);
    /* ptxas takes one backslash before an opcode. */
    if (kind == '\\' && (parser->module->text[token->span.end] | ' ') >= 'a' &&
        (parser->module->text[token->span.end] | ' ') <= 'z')
        kind = scan(parser, token);
    switch (kind) {
    case TOKEN_NAME: {
        int label = may_come(parser, ':') ? select_label(parser, token) : 0;
        return label ? label : select_form(parser, token);
    }
    case '{':
    case '}':
        return kind;
    case '@':
        parser->position = IN_GUARD;
        return kind;
    case TOKEN_LOC:
    case TOKEN_LOC_INTERMEDIATE:
        parser->position = IN_LOC;
        return kind;
    case TOKEN_TARGET:
        parser->position = AT_TARGET;
        return kind;
    default:
        parser->position = INSIDE;
        return kind;
    }
}

/* .loc and .target have no ';', so they end at the first token that cannot be theirs. */
static int continue_directive(struct parser *parser, struct value *token)
{
    int kind = scan(parser, token);
    switch (parser->position) {
    case AT_TARGET:
        parser->position = AFTER_TARGET;
        return kind;
    case AT_LOC_NAME:
        parser->position = IN_LOC;
        return kind;
    case AFTER_TARGET:
        parser->position = AT_TARGET;
        if (kind == ',')
            return kind;
        break;
    default:
        if (kind == TOKEN_FUNCTION_NAME)
            parser->position = AT_LOC_NAME;
        if (kind == TOKEN_INTEGER || kind == ',' || kind == '+' || kind == TOKEN_FUNCTION_NAME ||
            kind == TOKEN_INLINED_AT)
            return kind;
    }
    unscan(parser, token);
    parser->position = AT_STATEMENT;
    return TOKEN_END;
}

static NEVER_INLINE int next_by_position(struct parser *parser, struct value *token)
{
    switch (parser->position) {
    case AT_STATEMENT:
    case AT_OPCODE:
        return start_statement(parser, token);
    case IN_GUARD: {
        int kind = scan(parser, token);
        parser->position = kind == '!' ? IN_GUARD : AT_OPCODE;
        return kind;
    }
    case AT_FRAGMENT:
        parser->position = AT_STATEMENT;
        return TOKEN_FRAGMENT;
    case RECOVERING:
        return ptx_parse_recover(parser, token);
    case CLOSING_BLOCKS:
        token->span = (struct span){parser->boundary.offset, parser->boundary.offset};
        return '}';
    default:
        return continue_directive(parser, token);
    }
}

int ptx_parse_next_token(struct value *token, struct parser *parser)
{
    int kind = 0;
    if (parser->position != INSIDE) {
        kind = next_by_position(parser, token);
    } else {
        kind = scan(parser, token);
        if (kind == ';' && parser->block_depth)
            parser->position = AT_STATEMENT;
        else if (!kind && parser->module->fragment && parser->plan)
            kind = ';';
    }
    parser->lookahead = token;
    parser->token = kind;
    return kind;
}
