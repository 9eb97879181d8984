/* The start and end of a module, and the way from each directive to its check. */
#include "check/module_checks.h"

void ptx_check_module_begin(struct checker *checker)
{
    checker->module_checks = ptx_heap_take(checker->heap, sizeof *checker->module_checks);
}

void ptx_check_module_end(struct checker *checker, bool complete)
{
    checker->reporter->origin = (struct origin){0};
    if (complete && !checker->module->fragment) {
        ptx_check_header_end(checker);
        /* What seems to be missing may be in text that could not be parsed. */
        if (checker->reporter->error_count == 0) {
            ptx_check_linkage_end(checker);
            ptx_check_debug_end(checker);
        }
    }
    ptx_note_origins(checker);
}

bool ptx_read_u32(struct checker *checker, uint32_t node, uint32_t *value)
{
    const struct node *integer = ast_node(checker->module, node);
    uint64_t bits = ptx_ast_bits(checker->module, integer);
    *value = (uint32_t)bits;
    if (bits <= UINT32_MAX)
        return true;
    REPORT(checker, DIRECTIVE_VALUE, node_span(checker->module, integer),
           "%s is too large; the greatest value here is 4294967295",
           QUOTE(checker, node_span(checker->module, integer)));
    return false;
}

void ptx_check_directive(struct checker *checker, uint32_t node)
{
    const struct node *directive = ast_node(checker->module, node);
    switch (directive->data) {
    case PTX_DIRECTIVE_VERSION:
        ptx_check_version(checker, node);
        break;
    case PTX_DIRECTIVE_TARGET:
        ptx_check_target(checker, node);
        break;
    case PTX_DIRECTIVE_ADDRESS_SIZE:
        ptx_check_address_size(checker, node);
        break;
    case PTX_DIRECTIVE_PRAGMA:
        ptx_check_pragma(checker, node);
        break;
    case PTX_DIRECTIVE_ALIAS:
        ptx_check_alias(checker, node);
        break;
    case PTX_DIRECTIVE_FILE:
        ptx_check_file(checker, node);
        break;
    case PTX_DIRECTIVE_LOC:
        ptx_check_loc(checker, node);
        break;
    case PTX_DIRECTIVE_LOC_INTERMEDIATE:
        ptx_check_loc_intermediate(checker, node);
        break;
    case PTX_DIRECTIVE_SECTION:
        ptx_check_section(checker, node);
        break;
    case PTX_DIRECTIVE_DATA:
        ptx_check_data(checker, node);
        break;
    case PTX_DIRECTIVE_CODE_BLOCK:
        ptx_check_code_block(checker, node);
        break;
    default: /* those of a function's header are checked together */
        break;
    }
}

void ptx_check_module_item(struct checker *checker, ptx_node_kind kind, ptx_directive directive, struct span span)
{
    ptx_check_header_order(checker, kind, directive, span);
    if (directive == PTX_DIRECTIVE_SECTION)
        ptx_require_feature(checker, FEATURE_SECTION, span);
    else if (directive == PTX_DIRECTIVE_DWARF)
        ptx_require_feature(checker, FEATURE_DWARF, span);
    else if (directive == PTX_DIRECTIVE_NV_INTERMEDIATE_SOURCE_SECTION)
        ptx_require_feature(checker, FEATURE_INTERMEDIATE_SOURCE, span);
}
