#include "ptxcheck/samples.h"

#define PRINTED "*.version 8.0\n*// two\n*redux.sync.add.s32*%r0, %r1, -1;\n}\n"
#define BIG "{ cat good.ptx; seq -f '.global .u32 v%.0f;' 20000; } > big.ptx; "
/* Runs the command, then shows the file `out` and any temporary file, and keeps the command's status. */
#define THEN_SHOW(command) command "; status=$?; cat out; find . -name '.ptxcheck*'; exit $status"
#define SPARING_OUT(command) "echo old > out; " THEN_SHOW(command)

static const struct example dumps[] = {
    {"ptxcheck --dump=ptx good.ptx", 0, PRINTED, ""},
    {"ptxcheck --dump=tree good.ptx", 0, "* module\n* redux *\n* d=register %r0*", ""},
    {"ptxcheck --dump=compact good.ptx", 0, "* redux * d=%r0 *", ""},
    {"ptxcheck --dump=json good.ptx unsound.ptx", 1, "{*redux*}\n{*mov*}\n", "unsound.ptx:6:9: error: *"},
    {"ptxcheck --dump=tokens good.ptx", 0, "*redux*\n*.sync*\n*", ""},
    {"for kind in ptx tree compact json tokens; do ptxcheck --dump=$kind good.ptx | cksum; done | sort -u | grep -c .",
     0, "5\n", ""},
    {"ptxcheck --dump=ptx bad.ptx", 1, "", "bad.ptx" BAD_MESSAGE},
    {"ptxcheck --dump=ptx --syntax-only unsound.ptx", 0, "*mov.b32*%r2, 0;*", ""},
};
EXAMPLES_TEST(dumps_each_kind, dumps)

static const struct example writes[] = {
    {THEN_SHOW("ptxcheck --dump=ptx -o out good.ptx"), 0, PRINTED, ""},
    {THEN_SHOW("cp good.ptx out; ptxcheck --dump=ptx --output=out out"), 0, PRINTED, ""},
    {THEN_SHOW("ptxcheck --format=json -oout absent"), 2, "{\"file\":\"absent\",*}\n", "*"},
    {THEN_SHOW("ptxcheck --dump=ptx -o out warned.ptx 2>&-"), 0, ".version 8.0\n.target sm_80\n", ""},
    {"ptxcheck --dump=ptx -o - good.ptx", 0, PRINTED, ""},
    {"{ echo first; ptxcheck --dump=ptx -o /dev/stdout good.ptx; echo last; } > out; cat out", 0,
     "first\n" PRINTED "last\n", ""},
    {"mkfifo pipe; cat pipe & ptxcheck --dump=ptx -o pipe good.ptx; wait; test -p pipe", 0, PRINTED, ""},
    {THEN_SHOW("mkdir d; ln -s ../out d/link; ptxcheck --dump=ptx -o d/link good.ptx; test -L d/link"), 0, PRINTED, ""},
    {SPARING_OUT("ln -s out link; ptxcheck --dump=ptx -o link good.ptx; test -L link"), 0, PRINTED, ""},
    {"chmod 604 good.ptx; ptxcheck --dump=ptx -o good.ptx good.ptx; ls -l good.ptx", 0, "-rw----r--*", ""},
    {"umask 027; ptxcheck --dump=ptx -o out good.ptx; ls -l out", 0, "-rw-r-----*", ""},
};
EXAMPLES_TEST(writes_the_file, writes)

static const struct example failures[] = {
    {SPARING_OUT("ptxcheck --dump=ptx -o out good.ptx bad.ptx"), 1, "old\n", "bad.ptx" BAD_MESSAGE},
    {SPARING_OUT("ptxcheck --dump=json -o out good.ptx absent"), 2, "old\n", "ptxcheck: error: absent: *"},
    {SPARING_OUT(BIG "(ulimit -f 8; ptxcheck --dump=ptx -o out big.ptx)"), 2, "old\n",
     "ptxcheck: error: cannot write out: File too large\n"},
    /* Opening the pipe shows that ptxcheck is under way. */
    {SPARING_OUT("mkfifo pipe; ptxcheck --dump=ptx -o out pipe & exec 3> pipe; kill $!; wait $!"), 143, "old\n", "*"},
    {"ptxcheck --dump=ptx -o absent/out good.ptx", 2, "", "ptxcheck: error: cannot write absent/out: No such *"},
    {"ptxcheck --dump=ptx -o . good.ptx", 2, "", "ptxcheck: error: cannot write .: Is a directory\n"},
    {"ptxcheck --dump=ptx good.ptx > /dev/full", 2, "",
     "ptxcheck: error: cannot write standard output: No space left on device\n"},
    {"ptxcheck --help > /dev/full", 2, "", "ptxcheck: error: cannot write standard output: *"},
    {"ptxcheck --format=json good.ptx >&-", 2, "", "ptxcheck: error: cannot write standard output: *"},
    {"ptxcheck good.ptx >&-", 0, "", ""},
    {"ptxcheck bad.ptx 2> /dev/full", 1, "", ""},
    {BIG "{ ptxcheck --dump=json big.ptx bad.ptx; echo $? >&2; } | head -c 1", 0, "{", "2\n"},
};
EXAMPLES_TEST(a_failed_write_does_no_harm, failures)

TEST_SUITE(ptxcheck_output)
{
    use_samples(tests);
    ADD_TABLE_TEST(tests, dumps_each_kind, dumps);
    ADD_TABLE_TEST(tests, writes_the_file, writes);
    ADD_TABLE_TEST(tests, a_failed_write_does_no_harm, failures);
}
