"""The rules that set a difference apart must not swallow real faults."""

import unittest
from collections.abc import Sequence

from departures import Comparison, Excuser
from frame import FIRST_LINE, Case, Header
from judges import BUILTIN, Ptxas, Ptxcheck, Verdict, parse_faults
from neighbours import Vocabulary

VALID = Verdict()
REFUSED = Verdict(("refused",))
CRASHED = Verdict(("crashed",), crashed=True)
VOCABULARY = Vocabulary(
    slots={"add": [[".s32"], [".sat"]], "mul.lo": [[".s32"]], "txq": [[".rank"]], "mov": [[".u32"]]}
)
BOTH_ACCEPT = {
    "add.s32 %r1, %r2, 0;",
    "@%p1 mul.lo.s32 %r1, %r2, 0;",
    "mov.u32 %r1, 0;",
    "fabric.try_get %r1, [%r1];",
    "ld %r1, [%r1];",
    "add.s32 %r1, %r2, %r1;",
    "cp.async.bulk.tensor [%rd1, {%r1}];",
}
NO_ADDRESS = "operand 2 of '{}' must be an address in brackets, but it is not"
NO_SCALAR = "operand 3 of 'add.s32' must be a 32-bit integer, but {}"


def judge(cases: Sequence[Case]) -> list[Verdict]:
    return [VALID if case.statement in BOTH_ACCEPT else REFUSED for case in cases]


class MockPtxas(Ptxas):
    def judge(self, cases: Sequence[Case], batch_size: int = 1) -> list[Verdict]:
        return judge(cases)


class MockPtxcheck(Ptxcheck):
    def judge(self, cases: Sequence[Case]) -> list[Verdict]:
        return judge(cases)


def said(*errors: str) -> Verdict:
    return Verdict(errors)


# The statement, the verdicts of ptxas and ptxcheck, and a word of the excuse.
ROWS = [
    ("add.s32 %r1;", CRASHED, REFUSED, "crashes"),
    ("add.s32 %r1;", CRASHED, CRASHED, ""),
    ("wmma.load.a %r1;", said("Arguments mismatch for instruction 'mov'"), VALID, "expansion"),
    ("wmma.load.a %r1;", said("Arguments mismatch for instruction 'mov'", "Illegal vector size"), VALID, ""),
    ("wmma.load.a %r1;", said("Arguments mismatch for instruction 'wmma.load.a'"), VALID, ""),
    ("multimem.st %r1;", said("Unexpected instruction types specified for 'cvt'"), VALID, "expansion"),
    ("multimem.st %r1;", said("Unexpected instruction types specified for 'multimem.st'"), VALID, ""),
    ("multimem.red %r1;", said("Vector is not expected for instruction 'red'"), VALID, ""),
    ("mma.sp %r1;", said("Illegal shape for instruction 'Sparse mma'"), VALID, ""),
    ("add.s32.rank %r1, %r2, 0;", VALID, REFUSED, "ignores"),
    ("@%p1 mul.lo.sat.s32 %r1, %r2, 0;", VALID, REFUSED, "ignores"),
    ("add.s32.rank %r1, %r2, 0;", REFUSED, VALID, ""),
    ("add.s32.rank %r1, %r2, 1.0;", VALID, REFUSED, ""),
    ("add.s32.sat %r1, %r2, 0;", VALID, REFUSED, ""),
    ("add.s32.unheard %r1, %r2, 0;", VALID, REFUSED, ""),
    ("add.s32 %r1, %r2, callee;", VALID, REFUSED, "function"),
    ("add.s32 %r1, 1.0, callee;", VALID, REFUSED, ""),
    ("fabric.try_get %r1, %p1;", VALID, said(NO_ADDRESS.format("fabric.try_get")), "address"),
    ("fabric.try_get %r1, %p1;", VALID, REFUSED, ""),
    ("fabric.try_get %r1, garr[1];", VALID, said(NO_ADDRESS.format("fabric.try_get")), ""),
    ("ld %r1, %p1;", VALID, said(NO_ADDRESS.format("ld")), ""),
    ("cp.async.bulk.tensor [%p2, {%r1}];", VALID, said("'tensor_map' in operand 1 of 'it' is wrong"), "address"),
    ("add.s32 %r1, %r2, %p1;", VALID, said(NO_SCALAR.format("'%p1' is .pred")), "predicate"),
    ("add.s32 %r1, %p2, %p1;", VALID, said(NO_SCALAR.format("'%p1' is .pred")), ""),
    ("add.s32 %r1, %r2, {%r3, %r4};", VALID, said(NO_SCALAR.format("it is a vector of 2")), "vector"),
    ("add.s32 %r1, %r2, %v2r;", VALID, said(NO_SCALAR.format("'%v2r' is .v2 .b32")), "vector"),
    ("add.s32 %r1, %r2, {%r3};", VALID, said(NO_SCALAR.format("it is a vector of 1")), ""),
    ("vsub %r1;", said(BUILTIN + "syntax error"), VALID, "expansion"),
    ("vsub %r1;", said("syntax error"), VALID, ""),
    ("mov.u32 %r1, callee;", VALID, REFUSED, ""),
]


class DeparturesTest(unittest.TestCase):
    def test_excuses(self) -> None:
        excuser = Excuser(VOCABULARY, MockPtxas("", 1), MockPtxcheck(""), None)
        for statement, theirs, ours, word in ROWS:
            with self.subTest(statement, theirs=str(theirs)):
                result = Comparison(Case("", "", Header("9.0", "sm_90"), statement), theirs, ours)
                excuser.excuse([result])
                self.assertIn(word, result.excuse)
                self.assertEqual(bool(word), bool(result.excuse))

    def test_lines_of_an_expansion_are_not_ours(self) -> None:
        output = "".join(f"ptxas {file}, line {FIRST_LINE + 3}; error   : bad\n" for file in ("<builtin>", "a.ptx"))
        self.assertEqual([fault.index for fault in parse_faults(output)], [-1, 3])


if __name__ == "__main__":
    unittest.main()
