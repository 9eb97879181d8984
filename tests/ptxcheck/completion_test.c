#include "ptxcheck/samples.h"

/* Completes the last of the words, which are split as bash splits them. */
#define COMPLETE(words)                                                                                                \
    "bash -c '. \"$SOURCE\"/src/ptxcheck/completion.bash; COMP_WORDS=(ptxcheck " words "); "                           \
    "COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _ptxcheck; printf \"%s\\n\" \"${COMPREPLY[@]}\" | LC_ALL=C sort'"

static const struct example completions[] = {
    {COMPLETE("--sy"), 0, "--syntax-only\n", ""},
    {COMPLETE("--du"), 0, "--dump=\n", ""},
    {COMPLETE("-We"), 0, "-Werror\n", ""},
    {COMPLETE("-Wno-final"), 0, "-Wno-final-nul\n", ""},
    {COMPLETE("--dump = t"), 0, "tokens\ntree\n", ""},
    {COMPLETE("--format ="), 0, "json\nsarif\ntext\n", ""},
    {COMPLETE("--color = al"), 0, "always\n", ""},
    {COMPLETE("--color g"), 0, "good.ptx\n", ""},
    {COMPLETE("--target sm_90"), 0, "sm_90\nsm_90a\n", ""},
    {COMPLETE("--ptx-version = 5"), 0, "5.0\n5.1\n", ""},
    {COMPLETE("--explain stray-h"), 0, "stray-hash\n", ""},
    {"touch 'go on.ptx' gone.txt; mkdir goal; " COMPLETE("-w go"), 0, "go on.ptx\ngoal\ngood.ptx\n", ""},
    {"touch log.sarif; " COMPLETE("-o l"), 0, "log.sarif\n", ""},
};
EXAMPLES_TEST(completes, completions)

TEST_SUITE(ptxcheck_completion)
{
    use_samples(tests);
    ADD_TABLE_TEST(tests, completes, completions);
}
