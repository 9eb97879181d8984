#include "support/nodes.h"
#include "support/snippet.h"
#include "support/suite.h"

/* A row names only the members that it needs. */
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

enum action { BEFORE = 1, AFTER, FIRST_IN, LAST_IN, REPLACE, REMOVE, PARAMETER, MODIFIER, OPERAND, GUARD, HEADER };

/* The node is the first of its kind whose text starts with `start`. */
struct edit {
    enum action action;
    ptx_node_kind kind;
    const char *start, *text;
    int which, value;
};

#define INSTRUCTION PTX_NODE_INSTRUCTION
#define VARIABLE PTX_NODE_VARIABLE
#define MODULE PTX_NODE_MODULE, ""
#define KERNEL(statements) ".entry k() {\n" statements "}\n"

struct batch {
    const char *input;
    struct edit edits[4];
    const char *output;
};

static const struct batch batches[] = {
    /* Statements */
    {KERNEL("\tret; // end\n"),
     {{AFTER, INSTRUCTION, "ret", "b;"}, {BEFORE, INSTRUCTION, "ret", "a;"}, {AFTER, INSTRUCTION, "ret", "c;\n"}},
     KERNEL("\ta;\n\tret; // end\n\tb;\n\tc;\n")},
    {KERNEL("  ret;\n  exit;\n"),
     {{BEFORE, INSTRUCTION, "exit", "b;"}, {AFTER, INSTRUCTION, "ret", "a;"}, {REMOVE, INSTRUCTION, "exit"}},
     KERNEL("  ret;\n  a;\n  b;\n")},
    {KERNEL("ret;exit;\n"), {{AFTER, INSTRUCTION, "ret", "// a"}}, KERNEL("ret;\n// a\nexit;\n")},
    {KERNEL("L:\n  ret;\n"),
     {{LAST_IN, PTX_NODE_BLOCK, "", "z;"}, {FIRST_IN, PTX_NODE_BLOCK, "", "a;"}, {AFTER, PTX_NODE_LABEL, "", "b;"}},
     KERNEL("  a;\nL:\n  b;\n  ret;\n  z;\n")},
    {".entry k() {}", {{FIRST_IN, PTX_NODE_BLOCK, "", "ret;"}}, ".entry k() {\n    ret;\n}"},
    {".entry k()\r\n{\r\n}\r\n",
     {{BEFORE, PTX_NODE_BLOCK, "", ".maxnreg 8"}},
     ".entry k()\r\n.maxnreg 8\r\n{\r\n}\r\n"},
    {".section .a { .b8 1 }", {{FIRST_IN, PTX_NODE_DIRECTIVE, "", "x:"}}, ".section .a {\nx:\n .b8 1 }"},
    {MODULE_HEADER ".func f;", {{LAST_IN, MODULE, "z"}, {FIRST_IN, MODULE, "a"}}, MODULE_HEADER "a\n.func f;\nz\n"},
    {KERNEL("  ret; // kept\n"), {{REMOVE, INSTRUCTION, "ret"}}, KERNEL("   // kept\n")},
    {KERNEL("  ret ; // kept\n"), {{REPLACE, INSTRUCTION, "ret", "exit;"}}, KERNEL("  exit; // kept\n")},
    {"old", {{REPLACE, MODULE, "new"}}, "new"},

    /* Lists */
    {".global .u8 a, b /* , */ , c;", {{REMOVE, VARIABLE, "a"}, {REMOVE, VARIABLE, "c"}}, ".global .u8 b /* , */ ;"},
    {".global .u8 a, b;\n.func f;", {{REMOVE, VARIABLE, "b"}, {REMOVE, VARIABLE, "a"}}, ".func f;"},
    {".global .u8 a;",
     {{REMOVE, VARIABLE, "a"}, {AFTER, VARIABLE, "a", "y"}, {BEFORE, VARIABLE, "a", "x"}},
     ".global .u8 x, y;"},
    {".global .u8 a, b;", {{BEFORE, VARIABLE, "b", "x"}, {AFTER, VARIABLE, "b", "y"}}, ".global .u8 a, x, b, y;"},
    {".global .u8 a[1] /* = */ = {1};", {{REMOVE, PTX_NODE_VECTOR, ""}}, ".global .u8 a[1];"},
    {".target sm_80, debug\n", {{REMOVE, PTX_NODE_WORD, "debug"}}, ".target sm_80\n"},
    {".func (.reg .u32 r) f(.reg .u32 a, .reg .u32 b);",
     {{REMOVE, PTX_NODE_PARAMETER, ""}, {PARAMETER, PTX_NODE_FUNCTION, "", "c"}},
     ".func (.reg .u32 r) f(.reg .u32 b, c);"},
    {".func (.reg .u32 r) f( );", {{PARAMETER, PTX_NODE_FUNCTION, "", "a"}}, ".func (.reg .u32 r) f(a );"},
    {".entry k {}",
     {{PARAMETER, PTX_NODE_FUNCTION, "", "a"}, {PARAMETER, PTX_NODE_FUNCTION, "", "b"}},
     ".entry k(a, b) {}"},

    /* Instructions */
    {KERNEL("ld .u32 /* x */ .local d, [a];"),
     {{MODIFIER, INSTRUCTION, "", NULL, PTX_SLOT_SPACE, PTX_MOD_GLOBAL},
      {MODIFIER, INSTRUCTION, "", NULL, PTX_SLOT_SEM, PTX_MOD_VOLATILE},
      {OPERAND, INSTRUCTION, "", "[b+4]", PTX_ROLE_A}},
     KERNEL("ld.volatile .u32 /* x */ .global d, [b+4];")},
    {KERNEL("add.sat.s32.sat d, 1, 1;"), {{MODIFIER, INSTRUCTION, "", NULL, PTX_SLOT_SAT}}, KERNEL("add.s32 d, 1, 1;")},
    {KERNEL("setp.eq.s32 p, 1, 2;"),
     {{OPERAND, INSTRUCTION, "", "!c", PTX_ROLE_C},
      {OPERAND, INSTRUCTION, "", "q", PTX_ROLE_Q},
      {MODIFIER, INSTRUCTION, "", NULL, PTX_SLOT_BOOL_OP, PTX_MOD_AND}},
     KERNEL("setp.eq.and.s32 p|q, 1, 2, !c;")},
    {KERNEL("setp.eq.s32 p | q, 1, 2;"), {{REMOVE, PTX_NODE_SYMBOL, "q"}}, KERNEL("setp.eq.s32 p , 1, 2;")},
    {KERNEL(".reg .f32 f; .reg .b64 t; tex.1d.v4.f32.f32 {f,f,f,f}, [t, {f}];"),
     {{OPERAND, INSTRUCTION, "", "s", PTX_ROLE_B}},
     KERNEL(".reg .f32 f; .reg .b64 t; tex.1d.v4.f32.f32 {f,f,f,f}, [t, s, {f}];")},
    {KERNEL("ret;\n"), {{GUARD, INSTRUCTION, "", "!p"}, {BEFORE, INSTRUCTION, "", "a;"}}, KERNEL("a;\n@!p ret;\n")},
    {KERNEL("@ ! p ret;"), {{GUARD, INSTRUCTION, "", "q"}}, KERNEL("@q ret;")},
    {KERNEL("@!p ret;"), {{REMOVE, PTX_NODE_SYMBOL, ""}}, KERNEL("ret;")},

    /* The header */
    {".version 7.0 // a\n.target sm_70, debug\n.func f;",
     {{FIRST_IN, MODULE, "x"}, {HEADER, MODULE, "sm_90a", PTX_VERSION(8, 1), 64}},
     ".version 8.1 // a\n.target sm_90a, debug\n.address_size 64\nx\n.func f;"},
    {"", {{HEADER, MODULE, "sm_80"}, {HEADER, MODULE, NULL, PTX_VERSION(7, 0)}}, ".version 7.0\n.target sm_80\n"},
};

static const struct batch conflicts[] = {
    {KERNEL("ret;"), {{REPLACE, INSTRUCTION, "", "a;"}, {REMOVE, INSTRUCTION, ""}}},
    {KERNEL("ret;"), {{REMOVE, INSTRUCTION, ""}, {REMOVE, INSTRUCTION, ""}}},
    {KERNEL("ret;"), {{GUARD, INSTRUCTION, "", "p"}, {REPLACE, INSTRUCTION, "", "a;"}}},
    {KERNEL("ret;"), {{GUARD, INSTRUCTION, "", "p"}, {GUARD, INSTRUCTION, "", "q"}}},
    {KERNEL("ret;"), {{AFTER, INSTRUCTION, "", "a;"}, {REMOVE, PTX_NODE_FUNCTION, ""}}},
    {KERNEL("ret;"), {{LAST_IN, MODULE, "a"}, {REPLACE, MODULE, "b"}}},
    {KERNEL("ld.u32 d, [a];"), {{REPLACE, PTX_NODE_SYMBOL, "a", "b"}, {OPERAND, INSTRUCTION, "", "[c]", PTX_ROLE_A}}},
    {KERNEL("ld.u32 d, [a];"),
     {{MODIFIER, INSTRUCTION, "", NULL, PTX_SLOT_SPACE, PTX_MOD_GLOBAL},
      {MODIFIER, INSTRUCTION, "", NULL, PTX_SLOT_SPACE, PTX_MOD_LOCAL}}},
    {MODULE_HEADER, {{HEADER, MODULE, "sm_80"}, {REMOVE, PTX_NODE_DIRECTIVE, ".target"}}},
};

static const struct batch refusals[] = {
    {KERNEL("ret;"), {{REPLACE, INSTRUCTION, "", NULL}}},
    {KERNEL("ret;"), {{REMOVE, MODULE}}},
    {KERNEL("ret;"), {{BEFORE, MODULE, "a"}}},
    {KERNEL("ret;"), {{FIRST_IN, INSTRUCTION, "", "a;"}}},
    {KERNEL("ret;"), {{PARAMETER, INSTRUCTION, "", "a"}}},
    {KERNEL("ret;"), {{GUARD, PTX_NODE_BLOCK, "", "p"}}},
    {KERNEL("ret;"), {{OPERAND, INSTRUCTION, "", "a", PTX_ROLE_D}}},
    {KERNEL("ret;"), {{MODIFIER, INSTRUCTION, "", NULL, PTX_SLOT_TYPE, PTX_MOD_U32}}},
    {KERNEL("ld.u32 d, [a];"), {{MODIFIER, INSTRUCTION, "", NULL, PTX_SLOT_TYPE, PTX_MOD_GLOBAL}}},
    {KERNEL("ld.u32 d, [a+4];"), {{REMOVE, PTX_NODE_INTEGER, "4"}}},
    {".entry k(,) {}", {{PARAMETER, PTX_NODE_FUNCTION, "", "a"}}},
    {MODULE_HEADER, {{HEADER, MODULE, "sm_1"}}},
    {MODULE_HEADER, {{HEADER, MODULE, NULL, 799}}},
    {MODULE_HEADER, {{HEADER, MODULE, NULL, 0, 48}}},
};

static ptx_status make_edit(ptx_editor *editor, ptx_node node, const struct edit *edit)
{
    switch (edit->action) {
    case REPLACE:
        return ptx_edit_replace(editor, node, edit->text);
    case REMOVE:
        return ptx_edit_remove(editor, node);
    case PARAMETER:
        return ptx_edit_add_parameter(editor, node, edit->text);
    case MODIFIER:
        return ptx_edit_set_modifier(editor, node, (ptx_slot)edit->which, (ptx_modifier)edit->value);
    case OPERAND:
        return ptx_edit_set_operand(editor, node, (ptx_role)edit->which, edit->text);
    case GUARD:
        return ptx_edit_set_guard(editor, node, edit->text);
    case HEADER:
        return ptx_edit_set_header(editor, (unsigned)edit->which, edit->text, (unsigned)edit->value);
    default:
        return ptx_edit_insert(editor, (ptx_place)edit->action, node, edit->text);
    }
}

static void check_batch(const struct batch *batch, ptx_status of_edits, ptx_status of_apply)
{
    ptx_module *module = parse_text(batch->input);
    ptx_editor *editor;
    ck_assert_int_eq(ptx_editor_new(module, &editor), PTX_OK);
    for (const struct edit *edit = batch->edits; edit->action; edit++)
        ck_assert_int_eq(make_edit(editor, find_node(module, edit->kind, edit->start), edit), of_edits);
    /* Applying leaves the editor as it was. */
    for (int i = 0; i < 2; i++) {
        ptx_module *result = module;
        ck_assert_int_eq(ptx_edit_apply(editor, &result), of_apply);
        if (batch->output)
            assert_string(ptx_module_text(result), batch->output);
        else
            ck_assert_ptr_null(result);
        ptx_module_free(result);
    }
    assert_string(ptx_module_text(module), batch->input);
    ptx_editor_free(editor);
    ptx_module_free(module);
}

START_TEST(edits)
{
    check_batch(&batches[_i], PTX_OK, PTX_OK);
}
END_TEST

START_TEST(finds_a_conflict)
{
    check_batch(&conflicts[_i], PTX_OK, PTX_CONFLICT);
}
END_TEST

START_TEST(refuses_an_edit)
{
    check_batch(&refusals[_i], PTX_BAD_ARGUMENT, PTX_BAD_ARGUMENT);
}
END_TEST

TEST_SUITE(edit)
{
    ADD_TABLE_TEST(tests, edits, batches);
    ADD_TABLE_TEST(tests, finds_a_conflict, conflicts);
    ADD_TABLE_TEST(tests, refuses_an_edit, refusals);
}
