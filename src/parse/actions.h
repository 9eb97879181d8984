/* What the grammar's actions call, by the file that holds it. */
#ifndef PTX_PARSE_ACTIONS_H
#define PTX_PARSE_ACTIONS_H

#include "parse/selector.h"

/* recovery.c: ptx_parse_recover passes over the rest of a faulty item, and returns the token that resumes parsing. */
int ptx_parse_recover(struct parser *parser, struct value *token);
void ptx_parse_abandon(struct parser *parser);
bool ptx_starts_line(const char *text, uint32_t offset);

/* constant.c */
struct value ptx_fold_unary(struct parser *parser, int op, struct span span, const struct value *a);
struct value ptx_fold_binary(struct parser *parser, int op, const struct value *a, const struct value *b);
struct value ptx_fold_cast(struct parser *parser, const struct value *cast, const struct value *a);
struct value ptx_fold_choice(struct parser *parser, const struct value *test, const struct value *a,
                             const struct value *b);
bool ptx_need_integer(struct parser *parser, const struct value *value, const char *place);

/* instruction.c. `span` includes any sign and suffix. */
void ptx_parse_name(struct parser *parser, struct span span, const struct value *name, unsigned flags);
void ptx_parse_plain_name(struct parser *parser, const struct value *name);
void ptx_parse_constant(struct parser *parser, const struct value *value);
void ptx_parse_offset(struct parser *parser, const struct value *value);
void ptx_parse_close_unified(struct parser *parser, uint32_t end);
void ptx_parse_guard(struct parser *parser, struct span at, struct span span, const struct value *name, unsigned flags);
void ptx_parse_finish_instruction(struct parser *parser, ptx_form form, uint32_t end);

/* declaration.c */
uint32_t ptx_parse_add_symbol(struct parser *parser, const struct symbol *symbol);
void ptx_parse_linkage(struct parser *parser, const struct value *linkage);
void ptx_parse_space(struct parser *parser, const struct value *space);
void ptx_parse_align(struct parser *parser, struct span span, const struct value *value);
void ptx_parse_unified(struct parser *parser, uint64_t first, uint64_t second);
void ptx_parse_type(struct parser *parser, const struct value *vector, const struct value *type);
void ptx_parse_pointer(struct parser *parser, struct span span, const struct value *space);
void ptx_parse_pointer_align(struct parser *parser, struct span span, const struct value *value);
void ptx_parse_open_declaration(struct parser *parser, uint32_t begin);
void ptx_parse_declared_name(struct parser *parser, struct span name);
void ptx_parse_dimension(struct parser *parser, uint64_t size);
void ptx_parse_range(struct parser *parser, struct span name, const struct value *count, uint32_t end);
void ptx_parse_variable(struct parser *parser, struct span span);
void ptx_parse_open_initialiser(struct parser *parser);
void ptx_parse_open_initial_braces(struct parser *parser, struct span brace);
void ptx_parse_initial_value(struct parser *parser);
void ptx_parse_generic(struct parser *parser, struct span keyword, const struct value *name, uint32_t end);
void ptx_parse_close_initial_braces(struct parser *parser, uint32_t end);
void ptx_parse_close_initialiser(struct parser *parser);

/* function.c. `end` is 0 for a prototype without ';'. */
void ptx_parse_open_function(struct parser *parser, struct span keyword, unsigned flags);
void ptx_parse_function_attribute(struct parser *parser, struct span span);
void ptx_parse_function_name(struct parser *parser, struct span name);
void ptx_parse_parameter(struct parser *parser, uint32_t end);
void ptx_parse_prototype(struct parser *parser, uint32_t end);
void ptx_parse_open_body(struct parser *parser, struct span brace);
void ptx_parse_close_body(struct parser *parser, struct span brace);
bool ptx_parse_open_block(struct parser *parser, struct span brace);
void ptx_parse_close_block(struct parser *parser, struct span brace);
void ptx_parse_label(struct parser *parser, const struct value *label);
void ptx_parse_open_targets(struct parser *parser, ptx_node_kind kind, const struct value *label);
void ptx_parse_close_targets(struct parser *parser, uint32_t end);

/* directive.c. A directive ends with its last child, unless it is closed `at` a place. */
void ptx_parse_begin_item(struct parser *parser, ptx_node_kind kind, ptx_directive directive, struct span span);
void ptx_parse_end_item(struct parser *parser);
void ptx_parse_open_directive(struct parser *parser, ptx_directive directive, struct span keyword);
void ptx_parse_close_directive(struct parser *parser);
void ptx_parse_close_directive_at(struct parser *parser, uint32_t end);
void ptx_parse_version(struct parser *parser, struct span span);
void ptx_parse_need_ascii(struct parser *parser, struct span span);
void ptx_parse_text(struct parser *parser, ptx_node_kind kind, struct span span);
void ptx_parse_open_section(struct parser *parser, struct span keyword, struct span name, uint32_t end);
void ptx_parse_section_label(struct parser *parser, struct span span);
void ptx_parse_open_data(struct parser *parser, const struct value *type);
void ptx_parse_datum(struct parser *parser);
void ptx_parse_close_section(struct parser *parser, uint32_t end);

#endif
