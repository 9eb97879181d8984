#include "support/command.h"

#include <ftw.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static char scratch_folder[4096];
static char *last_out;
static char *last_err;

static void enter_scratch_folder(void)
{
    const char *parent = getenv("TMPDIR");
    snprintf(scratch_folder, sizeof scratch_folder, "%s/libptx-test-XXXXXX", parent ? parent : "/tmp");
    ck_assert_ptr_nonnull(mkdtemp(scratch_folder));
    ck_assert_int_eq(chdir(scratch_folder), 0);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *position)
{
    (void)status, (void)type, (void)position;
    return remove(path);
}

static void leave_scratch_folder(void)
{
    ck_assert_int_eq(chdir(TEST_BUILD_DIR), 0);
    ck_assert_int_eq(nftw(scratch_folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS), 0);
}

void use_scratch_folder(TCase *tests)
{
    tcase_add_checked_fixture(tests, enter_scratch_folder, leave_scratch_folder);
}

static char *read_and_close(FILE *file, size_t *length)
{
    ck_assert_int_eq(fseek(file, 0, SEEK_END), 0);
    size_t size = (size_t)ftell(file);
    rewind(file);
    char *data = calloc(size + 1, 1);
    ck_assert_ptr_nonnull(data);
    ck_assert_uint_eq(fread(data, 1, size, file), size);
    fclose(file);
    if (length)
        *length = size;
    return data;
}

char *read_file(const char *path, size_t *length)
{
    FILE *file = fopen(path, "rb");
    ck_assert_msg(file, "cannot read %s", path);
    return read_and_close(file, length);
}

void write_file(const char *path, const char *data, size_t length)
{
    FILE *file = fopen(path, "wb");
    ck_assert_msg(file, "cannot write %s", path);
    ck_assert_uint_eq(fwrite(data, 1, length, file), length);
    ck_assert_int_eq(fclose(file), 0);
}

static void execute(const char *command, FILE *out, FILE *err)
{
    setenv("BUILD", TEST_BUILD_DIR, 1);
    setenv("SOURCE", TEST_SOURCE_DIR, 1);
    setenv("TERM", "xterm", 1);
    unsetenv("NO_COLOR");
    if (freopen("/dev/null", "r", stdin) && dup2(fileno(out), STDOUT_FILENO) >= 0 &&
        dup2(fileno(err), STDERR_FILENO) >= 0)
        execlp("sh", "sh", "-c", "PATH=$BUILD:$PATH; eval \"$1\"", "sh", command, (char *)NULL);
    _exit(127);
}

struct outcome run_command(const char *format, ...)
{
    char command[4096];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(command, sizeof command, format, arguments);
    va_end(arguments);
    ck_assert_int_lt(length, sizeof command);

    FILE *out = tmpfile();
    FILE *err = tmpfile();
    ck_assert(out && err);
    pid_t child = fork();
    ck_assert_int_ge(child, 0);
    if (child == 0)
        execute(command, out, err);
    int status = 0;
    ck_assert_int_eq(waitpid(child, &status, 0), child);

    free(last_out);
    free(last_err);
    last_out = read_and_close(out, NULL);
    last_err = read_and_close(err, NULL);
    return (struct outcome){WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), last_out, last_err};
}
