"""Makes a few workgroups of each dispatch log what every thread runs, and the addresses that it touches."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from spirv import Instruction

if TYPE_CHECKING:
    from rewrite import Counter

# A log has a row for each event and a column for each thread. Log 0 takes what nobody will read.
LOGS_ADDRESS, LOG_BYTES, EVENT_BYTES = 0x3000_0000_0000, 1 << 26, 8
LOGGED_WORKGROUPS = 32
# An event is a tag and a byte offset. The tag has the site, from 1, under a hash of the turns of the loops around it.
SITE_BITS, GOLDEN_RATIO = 12, 0x9E3779B1


@dataclass
class Site:
    """A place in the code. The first one of a straight-line run has the run's costs."""

    kind: str = "mark"
    storage: str = ""
    variable: str = ""
    words: int = 0
    # The first site of its run, and which of that run's trips waits for it.
    run: int = 0
    trip: int = 0
    costs: dict[str, int] = field(default_factory=dict)


class Logger:
    """Emits the code that logs. It adds no branch, which would move the labels that phis name."""

    def __init__(self, counter: "Counter", body: list[Instruction]) -> None:
        self.counter, self.module, self.uint = counter, counter.module, counter.uint
        self.ulong = self.module.declare("OpTypeInt 64 0")
        self.sites = [Site()]
        self.cursor, self.turns = self.module.fresh(), self.module.fresh()
        # For each loop's merge block, its share of `turns`.
        self.loops = {
            each.args[0]: self.module.fresh() for each in body if each.op == "OpLoopMerge"
        }
        self.log = self.page = self.last = ""

    def variables(self) -> list[str]:
        return [self.cursor, self.turns, *self.loops.values()]

    def integer(self, op: str, *args: str | int) -> str:
        ids = (self.module.constant(arg) if isinstance(arg, int) else arg for arg in args)
        return self.counter.value(op, self.uint, *ids)

    def axes(self, builtin: str) -> list[str]:
        vector = self.counter.value(
            "OpLoad", self.module.uvec3, self.module.builtin(builtin, self.module.uvec3)
        )
        return [
            self.counter.value("OpCompositeExtract", self.uint, vector, str(axis))
            for axis in range(3)
        ]

    def start(self) -> None:
        """Logs workgroups that the golden ratio spreads. An even spacing can miss whole columns of the grid."""
        counter, module, boolean = self.counter, self.module, self.module.declare("OpTypeBool")
        (x, y, z), (width, height, depth) = self.axes("WorkgroupId"), self.axes("NumWorkgroups")
        line = self.integer("OpIAdd", y, self.integer("OpIMul", z, height))
        index = self.integer("OpIAdd", x, self.integer("OpIMul", line, width))
        total = self.integer("OpIMul", self.integer("OpIMul", width, height), depth)
        gap = self.integer("OpBitwiseOr", self.integer("OpUDiv", total, LOGGED_WORKGROUPS), 1)
        turn = self.integer("OpIMul", index, GOLDEN_RATIO)
        arc = self.integer("OpUDiv", turn, self.integer("OpUDiv", (1 << 32) - 1, gap))
        thread = counter.load(module.builtin("LocalInvocationIndex", self.uint))
        either = self.integer("OpBitwiseOr", arc, thread)
        takes = self.integer(
            "OpSelect", counter.value("OpIEqual", boolean, either, module.constant(0)), 1, 0
        )
        taken = self.integer(
            "OpAtomicIAdd", counter.record_word(module.constant(4)), counter.device_scope, takes
        )
        cell = counter.cell("log", module.constant(0))
        self.integer(
            "OpAtomicUMax",
            cell,
            counter.scope,
            self.integer("OpIMul", self.integer("OpIAdd", taken, 1), takes),
        )
        counter.barrier()
        self.log = self.integer("OpAtomicLoad", cell, counter.scope)
        self.page = self.integer(
            "OpIAdd", self.integer("OpUDiv", self.log, (1 << 32) // LOG_BYTES), LOGS_ADDRESS >> 32
        )
        first = self.integer(
            "OpIAdd",
            self.integer("OpIMul", self.log, LOG_BYTES),
            self.integer("OpIMul", thread, EVENT_BYTES),
        )
        row = EVENT_BYTES * module.threads
        self.last = self.integer("OpIAdd", first, (LOG_BYTES // row - 1) * row)
        counter.emit(f"OpStore {self.cursor} {first}")

    def change(self, variable: str, op: str, amount: str | int) -> None:
        self.counter.emit(
            f"OpStore {variable} {self.integer(op, self.counter.load(variable), amount)}"
        )

    def turn(self, merge: str) -> None:
        number = 1 + list(self.loops).index(merge)
        weight = (pow(GOLDEN_RATIO, number, 1 << 32) >> SITE_BITS | 1) << SITE_BITS
        for variable in (self.turns, self.loops[merge]):
            self.change(variable, "OpIAdd", weight)

    def leave(self, merge: str) -> None:
        self.change(self.turns, "OpISub", self.counter.load(self.loops[merge]))
        self.counter.emit(f"OpStore {self.loops[merge]} {self.module.constant(0)}")

    def offset(self, pointer: str) -> tuple[str, str]:
        """The variable that a pointer leads into, and how many bytes."""
        module, chain = self.module, self.module.defined[pointer]
        if chain.op == "OpCopyObject":
            return self.offset(chain.args[1])
        if chain.op != "OpAccessChain":
            return pointer, module.constant(0)
        variable, offset = self.offset(chain.args[1])
        kind = module.pointee(chain.args[1])
        for index in chain.args[2:]:
            if kind.op == "OpTypeStruct":
                member = int(module.defined[index].args[1])
                step, kind = (
                    module.constant(module.member_offset(kind, member)),
                    module.defined[kind.args[member]],
                )
            else:
                step, kind = (
                    self.integer("OpIMul", index, module.stride(kind)),
                    module.defined[kind.args[0]],
                )
            offset = self.integer("OpIAdd", offset, step)
        return variable, offset

    def event(self, site: Site, pointer: str = "") -> None:
        counter, module, offset = self.counter, self.module, self.module.constant(0)
        if pointer:
            variable, offset = self.offset(pointer)
            site.variable, site.words = (
                module.names.get(variable, variable),
                module.words(module.pointee(pointer)),
            )
        if len(self.sites) >> SITE_BITS:
            raise OverflowError("the shader has more sites than a tag can name")
        tag = self.integer("OpIAdd", counter.load(self.turns), len(self.sites))
        self.sites.append(site)
        pair, cursor = module.declare(f"OpTypeVector {self.uint} 2"), counter.load(self.cursor)
        address = counter.value("OpCompositeConstruct", pair, cursor, self.page)
        target = counter.value(
            "OpBitcast",
            module.declare(f"OpTypePointer PhysicalStorageBuffer {self.ulong}"),
            address,
        )
        event = counter.value(
            "OpBitcast", self.ulong, counter.value("OpCompositeConstruct", pair, tag, offset)
        )
        counter.emit(f"OpStore {target} {event} Aligned {EVENT_BYTES}")
        following = self.integer("OpIAdd", cursor, EVENT_BYTES * module.threads)
        is_full = counter.value("OpIEqual", module.declare("OpTypeBool"), cursor, self.last)
        counter.emit(
            f"OpStore {self.cursor} {self.integer('OpSelect', is_full, cursor, following)}"
        )
