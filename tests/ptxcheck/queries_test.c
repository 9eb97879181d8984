#include "ptxcheck/samples.h"

#define KERNEL "echo '.version 8.0 .target sm_90 .entry k(.param .u8 a, .param .u32 b) .reqnctapercluster 2 {}' | "

static const struct example examples[] = {
    {KERNEL "ptxcheck --requires --format=json -", 0,
     "*\"version\":\"7.8\",*\"cuda\":\"11.8\",\"targets\":[\"sm_90\",\"sm_90a\",*\"feature\":\"'.reqnctapercluster'\"*",
     ""},
    {KERNEL "ptxcheck --requires --target=sm_80 -", 1, "*none will do on sm_80*targets  sm_90 and later*",
     "*[needs-target]*"},
    {KERNEL "ptxcheck --info --format=json -", 0,
     "*{\"name\":\"b\",\"type\":\".u32\",\"offset\":4,\"size\":4,\"alignment\":4}*\"reqnctapercluster\":[2,1,1]*", ""},
    {KERNEL "ptxcheck -arch=sm_80 -", 1, "*no other header would do, because of '.reqnctapercluster'*", ""},
    {"ptxcheck -arch sm_80 --gpu-name=compute_90,sm_80 good.ptx", 0,
     "good.ptx loads:\n  on sm_80    yes\n  on sm_90    yes\n", ""},
    {"ptxcheck --cuda=11.0 --format=json good.ptx", 1,
     "*\"cause\":\"newer-version\",*\"remedy\":{\"version\":\"7.0\",\"target\":\"sm_80\"}*\"loads\":false}\n", ""},
    {"ptxcheck --requires --info --cuda=13.0 --format=json - </dev/null", 1, "*\"version\":null*\"kernels\":[]*", ""},
    {"ptxcheck -arch=sm_80,sm_81 good.ptx", 2, "", "*sm_81*sm_86*"},
    {"ptxcheck --cuda=11.9 good.ptx", 2, "", "*11.9*11.8*12.6*"},
    {"ptxcheck --cuda=11.8 --cuda=12.0 good.ptx", 2, "", "*given twice*"},
    {"ptxcheck --forms mul", 0, "*\nmul.wide*", ""},
    {"ptxcheck --forms=popc --format=json", 0, "{\"forms\":[{\"form\":\"popc\",*\"values\":[\".b32\",\".b64\"]*]}\n",
     ""},
    {"ptxcheck --forms wmma.load.a", 0, "*vec registers*where *registers = *where *$k16_shapes = {.m16n16k16 *", ""},
    {"ptxcheck --forms mu", 2, "", "*mul.lo*"},
};

EXAMPLES_TEST(answers_questions, examples)

TEST_SUITE(queries)
{
    use_samples(tests);
    ADD_TABLE_TEST(tests, answers_questions, examples);
}
