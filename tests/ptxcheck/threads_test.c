/* CI also runs this suite under ThreadSanitizer. */
#include "ptxcheck/samples.h"

/* More files than the threads may run ahead by, behind one that takes long. */
#define MANY_FILES                                                                                                     \
    "{ cat bad.ptx; seq -f '.global .u32 v%.0f;' 20000; } > big.ptx; "                                                 \
    "files=\"big.ptx $(yes 'good.ptx bad.ptx warned.ptx absent unsound.ptx' | head -n 220) big.ptx\"; "
#define SAME_AS_ONE_THREAD(options, threads)                                                                           \
    MANY_FILES "ptxcheck -j1 " options " $files > one 2>&1; ptxcheck " threads " " options " $files > many 2>&1; "     \
               "echo $?; cmp one many && grep -c 'ptxcheck: error: absent' many"

static const struct example runs[] = {
    {SAME_AS_ONE_THREAD("", ""), 0, "2\n220\n", ""},
    {SAME_AS_ONE_THREAD("", "-j 2"), 0, "2\n220\n", ""},
    {SAME_AS_ONE_THREAD("--dump=json", "--jobs=16"), 0, "2\n220\n", ""},
    {SAME_AS_ONE_THREAD("--format=json", "-j4"), 0, "2\n220\n", ""},
    {SAME_AS_ONE_THREAD("--format=sarif", "-j4"), 0, "2\n220\n", ""},
    {MANY_FILES "ptxcheck -j4 --format=json $files > /dev/full", 2, "", "ptxcheck: error: cannot write *"},
    /* The first pipe is fed only after the second has been read, which one thread could not do. */
    {"mkfifo a b; { cat bad.ptx > b; cat bad.ptx > a; } & ptxcheck -j2 a b", 1, "", "a" BAD_MESSAGE "b" BAD_MESSAGE},
};
EXAMPLES_TEST(threads_do_not_change_the_output, runs)

TEST_SUITE(ptxcheck_threads)
{
    use_samples(tests);
    ADD_TABLE_TEST(tests, threads_do_not_change_the_output, runs);
}
