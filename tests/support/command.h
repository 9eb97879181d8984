/* Files and shell commands for tests. Any failure of these helpers fails the test. */
#ifndef TESTS_SUPPORT_COMMAND_H
#define TESTS_SUPPORT_COMMAND_H

#include <check.h>
#include <stddef.h>
#include <string.h>

struct outcome {
    int status; /* the exit status, or 128 + the signal */
    const char *out;
    const char *err;
};

/* Runs each test of the case in an empty folder of its own, which the two functions that write files need. */
void use_scratch_folder(TCase *tests);

/* Runs a shell command with this build's programs first on PATH, and with the source tree in $SOURCE. The outcome's
 * strings last until the next command. */
struct outcome run_command(const char *format, ...) __attribute__((format(printf, 1, 2)));

void write_file(const char *path, const char *data, size_t length);

/* The whole file with a NUL added, for the caller to free. `length` may be NULL. */
char *read_file(const char *path, size_t *length);

#define assert_contains(text, part) ck_assert_msg(strstr(text, part), "no \"%s\" in:\n%.4000s", part, text)
#define assert_lacks(text, part) ck_assert_msg(!strstr(text, part), "\"%s\" in:\n%.4000s", part, text)

#endif
