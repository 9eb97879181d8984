/* The state of one parse, and the few steps that every node is built with. */
#ifndef PTX_PARSE_PARSER_H
#define PTX_PARSE_PARSER_H

#include "check/instruction.h"
#include "check/module.h"
#include "parse/scanner.h"

/* What the selector takes the next token to be. */
enum position {
    INSIDE, /* anything but the start of a statement */
    AT_STATEMENT,
    IN_GUARD,
    AT_OPCODE,
    IN_LOC,
    AT_LOC_NAME,
    AT_TARGET,
    AFTER_TARGET,
    AT_FRAGMENT,
    RECOVERING,
    CLOSING_BLOCKS
};

struct open_node {
    uint32_t node;
    uint32_t child_count;
    uint32_t last_child;
    uint32_t long_node;
};

struct parser {
    struct scanner scanner;
    enum position position;
    ptx_module *module;
    bool keep_tree;
    ARRAY(struct open_node) parents;
    struct open_node open; /* the innermost */

    /* The token that Bison has last been given. */
    int token;
    const struct value *lookahead;
    uint32_t block_depth;
    uint32_t nesting; /* of parentheses and initialiser braces */
    bool in_section;
    bool faulty;              /* the current item already has an error, which further ones would only echo */
    uint32_t scanned;         /* line markers and stray characters before this have been dealt with */
    uint32_t stray_end;       /* of the last stray character, which explains a syntax error in its statement */
    uint32_t supplied_braces; /* each '}' that recovery has supplied excuses a later one that closes nothing */
    bool missing_semicolon;
    bool given_up;

    /* The state after the last complete item or statement, which recovery goes back to. */
    struct {
        uint32_t offset, node_count, parent_count;
        struct open_node open;
    } boundary;
    uint32_t pool_floor; /* symbols refer to the pool below this */

    struct head head; /* of the instruction being read */
    struct plan *plan, *rivals;

    struct {
        struct symbol symbol; /* what the declarators share */
        struct declared parts;
        uint32_t begin, end; /* the end is that of the last value, which may have been dropped */
        unsigned data_type;  /* of a data directive */
    } declaration;

    /* The header or call prototype being read. */
    struct {
        struct declared parts;
        uint32_t end;
        bool named; /* so what follows are parameters, not results */
    } function;

    /* What to drop at the end of the body, when no tree is kept. */
    uint32_t body_symbols, body_pool;
    ARRAY(uint32_t) inner_functions; /* those declared inside a body */

    struct plans plans;
    struct checker checker;
    struct heap heap;
};

static inline void parse_add_long_node(struct parser *parser, uint32_t node, uint32_t end)
{
    *ARRAY_PUSH(&parser->module->heap, parser->module->long_nodes) =
        (struct long_node){node, end, parser->open.long_node};
}

static inline uint32_t parse_leaf(struct parser *parser, ptx_node_kind kind, struct span span, uint32_t data,
                                  unsigned flags)
{
    ptx_module *module = parser->module;
    uint32_t index = module->nodes.count;
    uint32_t up = index - parser->open.node;
    uint32_t length = span.end - span.begin;
    if (length >= NODE_LONG) {
        length = NODE_LONG;
        parse_add_long_node(parser, index, span.end);
    }
    *ARRAY_PUSH(&module->heap, module->nodes) = (struct node){
        span.begin,        data, kind & 63U, flags & 127U, 0, (up < NODE_MAX_UP ? up : NODE_MAX_UP) & NODE_MAX_UP,
        length & NODE_LONG};
    parser->open.child_count++;
    parser->open.last_child = index;
    return index;
}

/* Until it is closed, a node reaches to the end of all text. */
static inline uint32_t parse_open(struct parser *parser, ptx_node_kind kind, uint32_t begin, uint32_t data)
{
    uint32_t node = parse_leaf(parser, kind, (struct span){begin, UINT32_MAX}, data, 0);
    *ARRAY_PUSH(&parser->heap, parser->parents) = parser->open;
    parser->open = (struct open_node){node, 0, 0, parser->module->long_nodes.count - 1};
    return node;
}

static inline uint32_t parse_close(struct parser *parser, uint32_t end)
{
    ptx_module *module = parser->module;
    uint32_t node = parser->open.node;
    uint32_t length = end - ast_node(module, node)->begin;
    if (parser->open.last_child)
        ast_node(module, parser->open.last_child)->flags |= NODE_LAST;
    module->long_nodes.items[parser->open.long_node].end = end;
    /* Then none of its descendants is long either. */
    if (length < NODE_LONG) {
        ast_node(module, node)->length = length & NODE_LONG;
        module->long_nodes.count = parser->open.long_node;
    }
    parser->open = parser->parents.items[--parser->parents.count];
    return node;
}

/* Forgets the nodes from `count` on. */
static inline void parse_truncate(ptx_module *module, uint32_t count)
{
    module->nodes.count = count;
    while (module->long_nodes.items[module->long_nodes.count - 1].node >= count)
        module->long_nodes.count--;
}

static inline void parse_count_children(struct parser *parser)
{
    ast_node(parser->module, parser->open.node)->data = parser->open.child_count;
}

static inline void parse_close_counted(struct parser *parser, uint32_t end)
{
    parse_count_children(parser);
    parse_close(parser, end);
}

/* The child that was completed last. */
static inline struct node *parse_last(const struct parser *parser)
{
    return ast_node(parser->module, parser->open.last_child);
}

/* Without the tree, a child is forgotten as soon as it has been checked. */
static inline void parse_drop_last(struct parser *parser)
{
    if (parser->keep_tree || !parser->open.last_child)
        return;
    parse_truncate(parser->module, parser->open.last_child);
    parser->module->pool.count = parser->pool_floor;
    parser->open.last_child = 0;
}

static inline void parse_mark_boundary(struct parser *parser, uint32_t offset)
{
    parser->boundary.offset = offset;
    parser->boundary.node_count = parser->module->nodes.count;
    parser->boundary.parent_count = parser->parents.count;
    parser->boundary.open = parser->open;
    parser->faulty = false;
}

#endif
