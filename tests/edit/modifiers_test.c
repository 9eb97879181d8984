/* Edits find a modifier by reading the text again, so they must cut it into the same words as the scanner. */
#include "support/command.h"
#include "support/nodes.h"
#include "support/snippet.h"
#include "support/suite.h"

#include <stdlib.h>
#include <string.h>

/* Whether `shorter` is `text` with one `word` cut out. */
static bool lacks_only(const char *shorter, const char *text, const char *word)
{
    for (const char *at = strstr(text, word); at; at = strstr(at + 1, word))
        if (strncmp(shorter, text, (size_t)(at - text)) == 0 && strcmp(shorter + (at - text), at + strlen(word)) == 0)
            return true;
    return false;
}

static char *copy_text(const ptx_module *module)
{
    char *text = strndup(ptx_module_text(module).data, ptx_module_text(module).length);
    ck_assert_ptr_nonnull(text);
    return text;
}

static void check_removal(ptx_module *module, ptx_node instruction, ptx_slot slot)
{
    const char *word = ptx_modifier_name(ptx_instruction_modifier(instruction, slot));
    ptx_editor *editor;
    ptx_module *result;
    ck_assert_int_eq(ptx_editor_new(module, &editor), PTX_OK);
    ptx_edit_set_modifier(editor, instruction, slot, PTX_MOD_NONE);
    ck_assert_int_eq(ptx_edit_apply(editor, &result), PTX_OK);
    char *before = copy_text(module);
    char *after = copy_text(result);
    ck_assert_msg(lacks_only(after, before, word), "%s without %s gave %s", before, word, after);
    free(before);
    free(after);
    ptx_module_free(result);
    ptx_editor_free(editor);
}

static size_t check_removals(const char *statement)
{
    size_t count = 0;
    ptx_module *module = parse_body(statement);
    ptx_node instruction = find_node(module, PTX_NODE_INSTRUCTION, "");
    ptx_form form = ptx_instruction_form(instruction);
    for (size_t i = 0; ptx_form_slot(form, i); i++) {
        if (ptx_instruction_modifier(instruction, ptx_form_slot(form, i))) {
            check_removal(module, instruction, ptx_form_slot(form, i));
            count++;
        }
    }
    ptx_module_free(module);
    return count;
}

START_TEST(removes_each_modifier_of_every_recorded_statement)
{
    size_t count = 0;
    char *text = read_file(TEST_SOURCE_DIR "/tests/ptxas/recorded/valid.tsv", NULL);
    char *rest = text;
    for (const char *line = strsep(&rest, "\n"); line; line = strsep(&rest, "\n"))
        if (*line != '#' && strchr(line, '\t'))
            count += check_removals(strrchr(line, '\t') + 1);
    free(text);
    ck_assert_uint_gt(count, 1000);
}
END_TEST

TEST_SUITE(edit_modifiers)
{
    tcase_add_test(tests, removes_each_modifier_of_every_recorded_statement);
}
