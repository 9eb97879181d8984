"""Changes one thing in a valid statement. The result may be valid or not: ptxas decides."""

import random
import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from frame import INDEPENDENT, Case, Header, declared


def words(text: str) -> list[str]:
    return text.split()


REGISTER = r"%(?:p|[us]?c|[us]?h|hf|hh|r|u|s|f|[rusf]d|q)\d+"
INTEGER = r"(?<![\w.%+-])-?(?:0x[0-9a-f]+|\d+)(?![\w.])"
PREFIXES = words("p c uc sc h uh sh hf r u s f hh rd ud sd fd q")

# What may be put in place of an operand, or of an element of one, by kind.
SUBSTITUTES = [
    words("0 1 -1 4 0x20 010 0b101 4U ~0 +1 !1 1<<4 (1+2)*4 (3>2) 0xffffffff 0x100000000 WARP_SZ"),
    words("1.0 -2.0 1e-3 -1.5e10 1.0+2.0 0f3F800000 0f00000000 (0f3F800000) 0d3FF0000000000000"),
    words("""%tid.x %tid %tid.q %ntid.r %laneid %laneid.x %clock %clock64 %envreg3 %envreg32 %pm7_64 %clusterid.y
        %is_explicit_cluster %lanemask_lt %gridid %current_graph_exec"""),
    words("""gvar gword cvar svar lvar kparam pvar gvar+4 garr[1] garr[%r1] garr[%rd1+4] texA surfA callee kernel
        top blist clist proto nosuch %r %r512"""),
    words("""[%rd1] [%r1] [%rd1+16] [%r1+-16] [%rd1+4*4] [%h1] [%c1] [%f1] [%fd1] [%p1] [%q1] [%v2r.x] [%v2rd]
        [%tid.x] [%rd1].unified [%rd1+0x100000000] [%rd1+1.0] [256] [0x100+16] [1.0]"""),
    words("""[gvar] [gword] [cvar] [svar] [sbar] [lvar] [kparam] [pvar] [gvar+16] [svar+-16] [gvar].unified
        [garr[1]] [texA] [surfA] [callee] [top] [nosuch]"""),
    words("%v2r %v4r %v2f %v4f %v2h %v4h %v2rd %v4r.x %v2r.y %v2r.z %v4f.w %v4h.g %v2rd.x %v4r.xy"),
    ["_", "_", "!%p1", "%p1|%p2", "{%r1}", "{%r1, %r2}", "{%f1, %f2, %f3, %f4}", "{0, 1}", "{_, _}", "(%r1)"],
]
MALFORMED = ["", "[]", "{}", "()", "[%rd1-16]", "[16+%rd1]", "[%rd1+%rd2]", "[[%rd1]]", "%r1-4", "4+%r1", "[_]"]
DECORATIONS = words(
    """-@ !@ {@} {@} [@] @+4 @+0 @|%p1 @|_ @|%r1 @.b0 @.h1 @.h10 @.b3210 @.b4 @.h44 @.x @.unified (@) ~@ +@"""
)
GUARDS = ["@%p1", "@%p1", "@!%p2", "@!%p2", "@%r1", "@_", "@1", "@!!%p1", "@%is_explicit_cluster", "@nosuch"]
NUMBERS = [
    *range(-2, 10),
    *(2**bits + step for bits in (4, 5, 6, 7, 8, 9, 10, 16, 20, 24, 31, 32) for step in (-1, 0, 1)),
]
NUMBERS += [24, 48, 96, 248, -(2**31), -(2**31) - 1, 2**63, 2**64 - 1]
FRACTIONS = ["0.0", "1.0", "1.001", "0.001", "-0.5", "2.0", "0f00000000", "0f3F800001"]


@dataclass(frozen=True)
class Statement:
    form: str
    kind: str
    header: Header
    mnemonic: str
    modifiers: list[str]
    operands: list[str]
    bounds: list[int]  # of its constants
    version_edges: list[Header]  # headers next to a change of verdict
    target_edges: list[Header]
    guard: str = ""

    def case(self) -> Case:
        modifiers = [self.guard, self.mnemonic + "".join(self.modifiers), ", ".join(self.operands)]
        return Case(self.form, self.kind, self.header, declared(" ".join(filter(None, modifiers)) + ";"))


@dataclass
class Vocabulary:
    headers: list[Header] = field(default_factory=list)
    slots: dict[str, list[list[str]]] = field(default_factory=lambda: defaultdict(list))  # by mnemonic

    def modifiers_of(self, mnemonic: str) -> set[str]:
        return {word for slot in self.slots.get(mnemonic, []) for word in slot}


def split_modifiers(text: str) -> list[str]:
    return re.findall(r"\.[^.]+", text)


def split_operands(text: str) -> list[str]:
    """Splits at the commas outside brackets."""
    operands = [""]
    depth = 0
    for piece in re.split(r"(, )", text):
        if piece == ", " and depth == 0:
            operands.append("")
        else:
            operands[-1] += piece
            depth += len(re.findall(r"[\[{(]", piece)) - len(re.findall(r"[\]})]", piece))
    return operands if text else []


def spliced(items: list[str], start: int, removed: int, *added: str) -> list[str]:
    return [*items[:start], *added, *items[start + removed :]]


class Mutator:
    def __init__(self, vocabulary: Vocabulary, seed: int) -> None:
        self.vocabulary = vocabulary
        self.random = random.Random(seed)
        self.all_slots = [slot for slots in vocabulary.slots.values() for slot in slots]
        self.all_words = sorted({word for slot in self.all_slots for word in slot})
        self.changes: dict[str, tuple[int, Callable[[Statement], Statement]]] = {
            "modifier": (22, self.change_modifier),
            "order": (9, self.change_order),
            "operand": (38, self.change_operand),
            "arity": (8, self.change_arity),
            "range": (7, self.change_range),
            "version": (8, self.change_version),
            "target": (8, self.change_target),
        }

    def neighbour(self, statement: Statement) -> Statement:
        (kind,) = self.random.choices(list(self.changes), [weight for weight, _ in self.changes.values()])
        return replace(self.changes[kind][1](statement), kind=kind)

    def chance(self, percent: int) -> bool:
        return self.random.randrange(100) < percent

    def some_modifier(self, statement: Statement, rival: str = "") -> str:
        """One of the same instruction, of a related one, one that shares a slot with `rival` anywhere, or any."""
        opcode = statement.mnemonic.split(".")[0]
        related = [name for name in self.vocabulary.slots if name.split(".")[0] == opcode] or [opcode]
        pools = [
            self.vocabulary.slots.get(statement.mnemonic),
            self.vocabulary.slots.get(self.random.choice(related)),
            [slot for slot in self.all_slots if rival in slot and len(slot) > 1],
            self.all_slots,
            [self.all_words],
        ]
        (slots,) = self.random.choices(pools, [20, 12, 40 if rival else 0, 18, 10])
        return self.random.choice(self.random.choice(slots or self.all_slots))

    def change_modifier(self, statement: Statement) -> Statement:
        modifiers = statement.modifiers
        if not modifiers or self.chance(35):
            place = self.random.randint(0, len(modifiers))
            return replace(statement, modifiers=spliced(modifiers, place, 0, self.some_modifier(statement)))
        place = self.random.randrange(len(modifiers))
        word, other = modifiers[place], self.some_modifier(statement, modifiers[place])
        choices = [[], [other], [word, word], [word, other], [word.swapcase()], [word.split("::")[0] + "::cta"]]
        (added,) = self.random.choices(choices, [25, 50, 12, 10, 1, 2])
        return replace(statement, modifiers=spliced(modifiers, place, 1, *added))

    def change_order(self, statement: Statement) -> Statement:
        """Sometimes the dotted parts of the mnemonic move too."""
        mnemonic, modifiers = statement.mnemonic, list(statement.modifiers)
        if self.chance(15):
            mnemonic, modifiers = mnemonic.split(".")[0], split_modifiers(mnemonic) + modifiers
        if self.chance(30):
            self.random.shuffle(modifiers)
        elif modifiers:
            word = modifiers.pop(self.random.randrange(len(modifiers)))
            modifiers.insert(self.random.randint(0, len(modifiers)), word)
        return replace(statement, mnemonic=mnemonic, modifiers=modifiers)

    def some_register(self) -> str:
        return f"%{self.random.choice(PREFIXES)}{self.random.randrange(8)}"

    def some_operand(self) -> str:
        return self.some_register() if self.chance(40) else self.random.choice(self.random.choice(SUBSTITUTES))

    def altered(self, text: str) -> str:
        if self.chance(2):
            return self.random.choice(MALFORMED)
        return self.random.choice(DECORATIONS).replace("@", text) if self.chance(20) else self.some_operand()

    def with_match_changed(self, text: str, pattern: str, change: Callable[[str], str]) -> str:
        matches = list(re.finditer(pattern, text))
        if not matches:
            return text
        match = self.random.choice(matches)
        return text[: match.start()] + change(match[0]) + text[match.end() :]

    def some_element(self, old: str) -> str:
        """Brackets within brackets are nearly all the same syntax error."""
        new = self.altered(old)
        return self.some_register() if re.search(r"[\[{|]", new) and self.chance(85) else new

    def changed_operand(self, text: str) -> str:
        if re.search(REGISTER, text) and self.chance(25):
            prefix = self.random.choice(PREFIXES)
            return re.sub(REGISTER, lambda found: re.sub("[a-z]+", prefix, found[0]), text)
        if "{" in text and self.chance(20):
            resized = self.random.choice([r"{\1, \1}", r"{\1, \2}", r"{\2}", r"\2"])
            return self.with_match_changed(
                text, r"\{[^{}]+\}", lambda vector: re.sub(r"\{((?:.*, )?(.*))\}", resized, vector)
            )
        if re.search(r"[\[{(|]", text) and self.chance(55):
            return self.with_match_changed(text, r"(?<![\w.%])[%\w][\w.]*", self.some_element)
        return self.altered(text)

    def change_operand(self, statement: Statement) -> Statement:
        operands = statement.operands
        if not operands or self.chance(3):
            return replace(statement, guard=self.random.choice(GUARDS))
        place = self.random.randrange(len(operands))
        if place > 0 and self.chance(3):
            return replace(statement, operands=spliced(operands, place - 1, 2, operands[place], operands[place - 1]))
        return replace(statement, operands=spliced(operands, place, 1, self.changed_operand(operands[place])))

    def change_arity(self, statement: Statement) -> Statement:
        operands = statement.operands
        if operands and self.chance(45):
            place = len(operands) - 1 if self.chance(60) else self.random.randrange(len(operands))
            return replace(statement, operands=spliced(operands, place, 1))
        extra = self.random.choice([*operands[-1:], "%r1", "%rd1", "%p1", "0", "1", self.some_operand()])
        place = len(operands) if self.chance(80) else self.random.randint(0, len(operands))
        return replace(statement, operands=spliced(operands, place, 0, extra))

    def some_number(self, statement: Statement) -> str:
        if statement.bounds and self.chance(55):
            return str(self.random.choice(statement.bounds) + self.random.choice([-8, -1, -1, 0, 1, 1, 2, 8, 32]))
        return str(self.random.choice(NUMBERS))

    def change_range(self, statement: Statement) -> Statement:
        """Changes a constant, or makes one of a source register."""
        text = ", ".join(statement.operands)
        fraction = r"\b(?:0[fd][0-9A-F]+|\d+\.\d+)\b"
        if re.search(fraction, text) and self.chance(50):
            text = self.with_match_changed(text, fraction, lambda _: self.random.choice(FRACTIONS))
        else:
            source = rf"(?<=, ){REGISTER}(?=,|$)" if len(statement.operands) > 1 else f"^{REGISTER}$"
            pattern = INTEGER if re.search(INTEGER, text) and self.chance(80) else source
            text = self.with_match_changed(text, pattern, lambda _: self.some_number(statement))
        return replace(statement, operands=split_operands(text))

    def with_header(self, statement: Statement, edges: list[Header], same: Callable[[Header], bool]) -> Statement:
        header = self.random.choice(edges if edges and self.chance(70) else list(filter(same, self.vocabulary.headers)))
        _, comma, options = statement.header.target.partition(",")
        return replace(statement, header=Header(header.version, header.target + comma + options))

    def change_version(self, statement: Statement) -> Statement:
        target = statement.header.target.partition(",")[0]
        return self.with_header(statement, statement.version_edges, lambda header: header.target == target)

    def change_target(self, statement: Statement) -> Statement:
        version, target = statement.header.version, statement.header.target
        if re.search("texA|surfA|sampA", "".join(statement.operands)) and self.chance(20):
            other_mode = target.removesuffix(INDEPENDENT) if INDEPENDENT in target else target + INDEPENDENT
            return replace(statement, header=Header(version, other_mode))
        return self.with_header(statement, statement.target_edges, lambda header: header.version == version)
