#include "support/command.h"
#include "support/suite.h"

START_TEST(the_manual_shows_what_its_commands_print)
{
    struct outcome outcome =
        run_command("page=$SOURCE/doc/ptxcheck.md; cat \"$SOURCE\"/doc/examples/saxpy.ptx > saxpy.ptx; "
                    "sh \"$SOURCE\"/tests/ptxcheck/manual.sh \"$page\" > page.md && "
                    "if [ \"$UPDATE_MESSAGES\" ]; then cp page.md \"$page\"; fi && "
                    "diff -u \"$page\" page.md");
    ck_assert_msg(outcome.status == 0, "'make update-messages' would change:\n%.4000s%.4000s", outcome.out,
                  outcome.err);
}
END_TEST

TEST_SUITE(manual)
{
    use_scratch_folder(tests);
    tcase_add_test(tests, the_manual_shows_what_its_commands_print);
}
