#include "ptxcheck/samples.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#define RED_ERROR "\033[1;31merror:\033[0m"

/* Holds the second file back for longer than a run takes to count as long. */
#define LONG_RUN "mkfifo slow; { sleep 0.7; cat good.ptx; } > slow & ptxcheck good.ptx slow bad.ptx absent"

/* What the command writes to standard error when that is a terminal, which turns \n into \r\n. */
static const char *shown_on_terminal(const char *command)
{
    static char screen[2048];
    int master = posix_openpt(O_RDWR | O_NOCTTY);
    ck_assert(master >= 0 && grantpt(master) == 0 && unlockpt(master) == 0);
    run_command("exec 2> %s; %s", ptsname(master), command);
    size_t length = 0;
    for (ssize_t count = 0; (count = read(master, screen + length, sizeof screen - 1 - length)) > 0;)
        length += (size_t)count;
    screen[length] = '\0';
    close(master);
    return screen;
}

static const struct {
    const char *command;
    int colored;
} colors[] = {
    {"ptxcheck bad.ptx", 1},
    {"ptxcheck --color=auto bad.ptx", 1},
    {"ptxcheck --color=never bad.ptx", 0},
    {"NO_COLOR=1 ptxcheck bad.ptx", 0},
    {"NO_COLOR= ptxcheck bad.ptx", 1},
    {"NO_COLOR=1 ptxcheck --color bad.ptx", 1},
    {"TERM=dumb ptxcheck bad.ptx", 0},
};

START_TEST(a_terminal_gets_color_unless_told_otherwise)
{
    const char *screen = shown_on_terminal(colors[_i].command);
    assert_contains(screen, colors[_i].colored ? RED_ERROR : "bad.ptx:3:1: error: ");
    ck_assert_int_eq(strchr(screen, '\033') != NULL, colors[_i].colored);
}
END_TEST

START_TEST(a_long_run_shows_progress_and_ends_with_a_count)
{
    const char *screen = shown_on_terminal(LONG_RUN " --color=never");
    assert_contains(screen, "\rchecked 2 of 4 files\r\033[Kbad.ptx:3:1");
    assert_contains(screen, "4 files: 2 valid, 1 invalid, 1 not checked\r\n");
}
END_TEST

static const struct example off_terminal[] = {
    {"ptxcheck --color=always bad.ptx", 1, "",
     "\033[1mbad.ptx:3:1: " RED_ERROR
     " \033[1m'#' * [stray-hash]\033[0m\n    3 | # oops\n      | \033[1;32m^\033[0m\n"},
    {LONG_RUN, 2, "", "bad.ptx" BAD_MESSAGE "ptxcheck: error: absent: No such file or directory\n"},
};
EXAMPLES_TEST(a_file_gets_color_only_on_request_and_no_progress, off_terminal)

TEST_SUITE(ptxcheck_terminal)
{
    use_samples(tests);
    ADD_TABLE_TEST(tests, a_terminal_gets_color_unless_told_otherwise, colors);
    tcase_add_test(tests, a_long_run_shows_progress_and_ends_with_a_count);
    ADD_TABLE_TEST(tests, a_file_gets_color_only_on_request_and_no_progress, off_terminal);
}
