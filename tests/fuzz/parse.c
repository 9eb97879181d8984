/* Any input gives a sound tree, and the same diagnostics without one. */
#include "fuzz/targets.h"

#include <string.h>

static void compare_diagnostics(const ptx_module *a, const ptx_module *b)
{
    PROMISE(ptx_module_error_count(a) == ptx_module_error_count(b));
    PROMISE(ptx_module_diagnostic_count(a) == ptx_module_diagnostic_count(b));
    for (size_t i = 0; i < ptx_module_diagnostic_count(a); i++) {
        const ptx_diagnostic *first = ptx_module_diagnostic(a, i);
        const ptx_diagnostic *second = ptx_module_diagnostic(b, i);
        ptx_range range = ptx_diagnostic_range(first);
        PROMISE(strcmp(ptx_diagnostic_text(first), ptx_diagnostic_text(second)) == 0);
        PROMISE(range.begin == ptx_diagnostic_range(second).begin);
        PROMISE(range.begin <= range.end && range.end <= ptx_module_text(a).length);
        PROMISE(ptx_module_locate(a, range.begin).line >= 1);
        for (size_t j = 0; j < ptx_diagnostic_note_count(first); j++)
            PROMISE(ptx_diagnostic_range(ptx_diagnostic_note(first, j)).end <= ptx_module_text(a).length);
    }
}

static bool lies_in(ptx_string part, ptx_string whole)
{
    return !part.length || (part.data >= whole.data && part.data + part.length <= whole.data + whole.length);
}

static void inspect(ptx_node node)
{
    ptx_range range = ptx_node_range(node);
    size_t end = range.begin;
    for (ptx_node child = ptx_node_first_child(node); !ptx_node_is_null(child); child = ptx_node_next_sibling(child)) {
        PROMISE(ptx_node_parent(child).index == node.index);
        PROMISE(end <= ptx_node_range(child).begin && ptx_node_range(child).begin < ptx_node_range(child).end);
        end = ptx_node_range(child).end;
    }
    PROMISE(end <= range.end);
    ptx_node declaration = ptx_operand_declaration(node);
    PROMISE(ptx_node_is_null(declaration) || ptx_node_kind_of(declaration) != PTX_NODE_NONE);
    PROMISE(lies_in(ptx_node_name(node), ptx_node_text(node)));
    PROMISE(lies_in(ptx_operand_suffix(node), ptx_node_text(node)));
    PROMISE(ptx_operand_access(node) <= PTX_ACCESS_READ_WRITE);
    PROMISE(ptx_kernel_parameters(node, NULL, NULL, 0) <= range.end - range.begin);
}

static void walk(const ptx_module *module)
{
    ptx_node root = ptx_module_root(module);
    for (ptx_node node = root; !ptx_node_is_null(node); node = ptx_node_next(node, root))
        inspect(node);
}

static void ask(const ptx_module *module)
{
    ptx_summary *summary = NULL;
    ptx_remedy remedy;
    PROMISE(ptx_summarize(module, &summary) == PTX_OK);
    ptx_summary_free(summary);
    ptx_load load = ptx_module_loads(module, "sm_20", PTX_VERSION(8, 0), &remedy);
    PROMISE(load != PTX_LOAD_OK || ptx_module_error_count(module) == 0);
}

void fuzz_parse(ptx_string input)
{
    ptx_module *module = fuzz_module(input, 0);
    ptx_module *checked = fuzz_module(input, PTX_PARSE_NO_TREE);
    compare_diagnostics(module, checked);
    walk(module);
    ask(module);
    ptx_module_free(checked);
    ptx_module_free(module);

    /* The last line alone, as an instruction. */
    size_t begin = input.length;
    while (begin && input.data[begin - 1] != '\n')
        begin--;
    PROMISE(ptx_parse_instruction(input.data + begin, input.length - begin, NULL, &module) == PTX_OK);
    walk(module);
    ptx_module_free(module);
}
