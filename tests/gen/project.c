#include "gen/project.h"

void write_text(const char *path, const char *text)
{
    write_file(path, text, strlen(text));
}

void write_project(const char *family)
{
    ck_assert_int_eq(run_command("mkdir -p grammar/isa grammar/diagnostics").status, 0);
    write_text("grammar/isa/common.def", "type .pred predicate 1\n"
                                         "type .u32 unsigned 32\n"
                                         "type .s32 signed 32\n"
                                         "type .f32 float 32\n"
                                         "set ints {.u32 .s32}\n"
                                         "ordered {.global .shared}\n");
    write_text("grammar/isa/targets.def", "version 7.0 cuda 11.0\n"
                                          "version 8.0 cuda 12.0\n"
                                          "version 9.0 cuda 13.0\n"
                                          "target sm_70 7.0\n"
                                          "target sm_90 8.0\n"
                                          "target sm_90a 8.0\n"
                                          "target sm_100 9.0 family 100\n"
                                          "target sm_100f 9.0 family 100\n"
                                          "target sm_103a 9.0 family 100\n"
                                          "target sm_120f 9.0 family 120\n");
    write_text("grammar/isa/family.def", family);
    write_text("grammar/diagnostics/codes.def", "error syntax\n  Bad text.\n");
    write_text("grammar/parser.y.in", "/* @FORM_TOKENS@ */\n%%\n/* @FORM_PRODUCTIONS@ */\n%%\n");
    write_text("grammar/numbers.txt", "");
}

struct outcome generate(void)
{
    return run_command("%s grammar out", PTXGEN);
}

const char *generated(const char *path)
{
    struct outcome outcome = generate();
    ck_assert_str_eq(outcome.err, "");
    ck_assert_int_eq(outcome.status, 0);
    outcome = run_command("cat out/%s", path);
    ck_assert_int_eq(outcome.status, 0);
    return outcome.out;
}
