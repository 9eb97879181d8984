/* Writes a module in which every global load also adds 1 to a new global counter: count-loads FILE */
#include "rewrite.h"
#include <stdlib.h>
#include <string.h>

static bool is_global_load(ptx_node node)
{
    const char *mnemonic = ptx_form_mnemonic(ptx_instruction_form(node));
    return mnemonic && (strcmp(mnemonic, "ld") == 0 || strcmp(mnemonic, "ldu") == 0) &&
           ptx_instruction_modifier(node, PTX_SLOT_SPACE) == PTX_MOD_GLOBAL;
}

/* The count has the load's own guard. Should memory run out, the NULL text fails the editor. */
static void count_load(ptx_editor *editor, ptx_node load, const char *counter)
{
    ptx_string guard = ptx_node_text(ptx_instruction_guard(load));
    size_t size = guard.length + 100;
    char *text = malloc(size);
    if (text)
        snprintf(text, size, "%s%.*s%sred.global.add.u32 [%s], 1;", guard.length ? "@" : "", (int)guard.length,
                 guard.data, guard.length ? " " : "", counter);
    ptx_edit_insert(editor, PTX_PLACE_BEFORE, load, text);
    free(text);
}

static void instrument(ptx_editor *editor, ptx_node root)
{
    const char *counter = ptx_edit_unused_name(editor, "global_loads");
    if (!counter)
        return;
    char declaration[100];
    snprintf(declaration, sizeof declaration, ".global .u32 %s;", counter);
    ptx_edit_insert(editor, PTX_PLACE_FIRST_IN, root, declaration);

    for (ptx_node node = root; !ptx_node_is_null(node); node = ptx_node_next(node, root))
        if (is_global_load(node))
            count_load(editor, node, counter);

    /* `red` needs PTX 1.2 and sm_11. */
    const char *target = ptx_module_target(root.module);
    if (ptx_module_version(root.module) < PTX_VERSION(1, 2))
        ptx_edit_set_header(editor, PTX_VERSION(1, 2), NULL, 0);
    if (target && strcmp(target, "sm_10") == 0)
        ptx_edit_set_header(editor, 0, "sm_11", 0);
}

int main(int argc, char **argv)
{
    ptx_module *module = NULL;
    ptx_status status = argc == 2 ? ptx_parse_file(argv[1], NULL, &module) : PTX_BAD_ARGUMENT;
    return rewrite("count-loads FILE", status, module, instrument, KEEP_LAYOUT);
}
