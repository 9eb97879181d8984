#include "support/command.h"
#include "support/suite.h"

START_TEST(a_command_gives_its_status_and_both_streams)
{
    write_file("greeting", "hello", 5);
    struct outcome outcome = run_command("cat %s; echo oops >&2; exit 3", "greeting");
    ck_assert_int_eq(outcome.status, 3);
    ck_assert_str_eq(outcome.out, "hello");
    ck_assert_str_eq(outcome.err, "oops\n");
}
END_TEST

TEST_SUITE(support)
{
    use_scratch_folder(tests);
    tcase_add_test(tests, a_command_gives_its_status_and_both_streams);
}
