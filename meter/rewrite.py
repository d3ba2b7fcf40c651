"""Rewrites one shader for the driver. Usage: rewrite.py count|reverse|keep CACHE FILE > REWRITTEN"""

import json
import os
import sys
from dataclasses import asdict
from pathlib import Path

from addresses import Logger, Site
from spirv import Instruction, Module, parse

# Workgroups append records at the driver's RECORDS_ADDRESS, after a first one that counts them and the logs.
RECORDS_ADDRESS = 0x2000_0000_0000
FIELDS = ["shader", "workgroups", "threads", "ops", "trips", "barriers", "work", "words", "log"]
# Along the critical path the slowest thread counts. The other two add up over threads.
CLOCKS, TOTALS = ["ops", "trips"], ["work", "words"]
COUNTERS = [*CLOCKS, "barriers", *TOTALS]

FREE = {
    *(
        "OpPhi",
        "OpUndef",
        "OpCopyObject",
        "OpVariable",
        "OpBitcast",
        "OpAccessChain",
        "OpVectorShuffle",
    ),
    *(
        "OpArrayLength",
        "OpCompositeExtract",
        "OpCompositeConstruct",
        "OpCompositeInsert",
        "OpSelectionMerge",
    ),
    *(
        "OpLoopMerge",
        "OpBranch",
        "OpReturn",
        "OpUnreachable",
        "OpControlBarrier",
        "OpMemoryBarrier",
        "OpLogicalNot",
    ),
}
DIVISIONS = {"OpUDiv", "OpUMod", "OpSDiv", "OpSRem", "OpSMod"}
# What some devices run at a fraction of the usual rate.
CLASSES = {
    "products": {"OpIMul"},
    "shifts": {"OpShiftLeftLogical", "OpShiftRightLogical", "OpShiftRightArithmetic"},
    "specials": {
        *(
            "OpBitCount",
            "OpConvertFToU",
            "OpConvertFToS",
            "OpConvertUToF",
            "OpConvertSToF",
            "OpFDiv",
        ),
        *("Exp2", "Log2", "Log", "Fract", "FindUMsb", "FindSMsb", "FindILsb"),
    },
}
BLOCK_ENDS = {"OpSelectionMerge", "OpLoopMerge", "OpBranch", "OpBranchConditional", "OpSwitch"}
BUFFERS = {"StorageBuffer", "Uniform"}
UNIFORM_INPUTS = {"WorkgroupId", "NumWorkgroups", "SubgroupSize", "NumSubgroups"}
# In ordinary instructions, each of which is about four cycles.
DIVISION_OPS, EXCHANGE_OPS, SUBGROUP_SUM_OPS = 20, 6, 20
# Relaxed, and acquire-release on workgroup memory.
SCOPE_DEVICE, SCOPE_WORKGROUP, RELAXED, SHARED = 1, 2, 0, 0x108


class Costs:
    """What straight-line runs of an inlined shader cost one thread."""

    def __init__(self, module: Module, body: list[Instruction]) -> None:
        self.module = module
        self.per_thread = {v for v, name in module.builtins.items() if name not in UNIFORM_INPUTS}
        count = -1
        while count != len(self.per_thread):
            count = len(self.per_thread)
            self.per_thread.update(each.result for each in body if self.is_per_thread(each))
            self.per_thread.discard("")

    def storage(self, each: Instruction) -> str:
        """Where the instruction loads or stores, if it does."""
        if each.op not in ("OpLoad", "OpStore") and not each.op.startswith("OpAtomic"):
            return ""
        return self.module.type_of(each.args[1 if each.result else 0]).args[0]

    def pointer(self, each: Instruction) -> str:
        return each.args[1 if each.result else 0]

    def is_per_thread(self, each: Instruction) -> bool:
        is_own = each.op.startswith(("OpAtomic", "OpGroupNonUniform"))
        is_own |= self.storage(each) in ("Function", "Private")
        return is_own or not self.per_thread.isdisjoint(each.args)

    def is_constant(self, value: str) -> bool:
        source = self.module.defined[value]
        if source.op == "OpAccessChain":
            return all(map(self.is_constant, source.args[1:]))
        return source.op.startswith("OpConstant") or source.op == "OpVariable"

    def ops(self, each: Instruction) -> int:
        storage = self.storage(each)
        if each.op in FREE or storage in ("Function", "Private", "Input"):
            return 0
        if storage:
            return EXCHANGE_OPS if storage == "Workgroup" and each.result else 1
        words = self.module.words(self.module.type_of(each.result)) if each.result else 1
        if each.op.startswith("OpGroupNonUniform"):
            is_sum = any(arg.endswith(("Reduce", "Scan")) for arg in each.args)
            return SUBGROUP_SUM_OPS + 5 * words if is_sum else EXCHANGE_OPS + words
        if each.op in DIVISIONS and not self.is_constant(each.args[2]):
            return DIVISION_OPS * words
        return words

    def depths(self, run: list[Instruction]) -> dict[str, int]:
        """The trips before each value. Loads that do not depend on each other share a trip, and those
        from a constant address are taken to be cached."""
        depth: dict[str, int] = {}
        for each in run:
            depth[each.result] = max((depth.get(arg, 0) for arg in each.args), default=0)
            if self.storage(each) in BUFFERS and each.result:
                depth[each.result] += not (
                    each.op == "OpLoad" and self.is_constant(self.pointer(each))
                )
        return depth

    def of(self, run: list[Instruction]) -> dict[str, int]:
        """Only a thread's own addresses add to the words moved."""
        pointers = [self.pointer(each) for each in run if self.storage(each) in BUFFERS]
        words = sum(
            self.module.words(self.module.pointee(each))
            for each in pointers
            if each in self.per_thread
        )
        ops = sum(map(self.ops, run))
        return {
            "ops": ops,
            "trips": max(self.depths(run).values(), default=0),
            "work": ops,
            "words": words,
        }

    def is_cheap_product(self, each: Instruction) -> bool:
        """By a power of two, which a compiler makes part of an address or an addition."""
        factors = [self.module.defined[arg] for arg in each.args[1:] if each.op == "OpIMul"]
        factors = [
            self.module.defined[f.args[1]] if f.op == "OpConstantComposite" else f for f in factors
        ]
        return any(f.op == "OpConstant" and int(f.args[1]).bit_count() == 1 for f in factors)

    def of_warp(self, run: list[Instruction]) -> dict[str, int]:
        """A load from workgroup memory is waited for like several instructions, but is issued as one."""
        costs = {name: self.of(run)[name] for name in CLOCKS}
        costs["issued"] = sum(
            min(self.ops(each), 1) if self.storage(each) else self.ops(each) for each in run
        )
        for name, ops in CLASSES.items():
            found = [
                each for each in run if (each.args[2] if each.op == "OpExtInst" else each.op) in ops
            ]
            costs[name] = sum(self.ops(each) for each in found if not self.is_cheap_product(each))
        return costs

    def log(self, run: list[Instruction], logger: Logger) -> None:
        costs, depths, first = self.of_warp(run), self.depths(run), len(logger.sites)
        accesses = [each for each in run if self.storage(each) in (*BUFFERS, "Workgroup")]
        for each in accesses:
            kind = {
                "OpLoad": "load",
                "OpAtomicLoad": "atomic load",
                "OpStore": "store",
                "OpAtomicStore": "store",
            }
            trip = depths[each.result] if each.result else 0
            logger.event(
                Site(kind.get(each.op, "update"), self.storage(each), run=first, trip=trip),
                self.pointer(each),
            )
        if costs["ops"] and not accesses:
            logger.event(Site(run=first))
        if costs["ops"]:
            logger.sites[first].costs = costs


class Counter:
    """Emits the code that counts."""

    def __init__(self, module: Module) -> None:
        self.module, self.uint = module, module.uint
        self.code: list[Instruction] = []
        self.own = {name: module.fresh() for name in COUNTERS}
        # Clocks have two cells and use them in turn, which spares a second barrier.
        cells = module.declare(f"OpTypeArray {self.uint} {module.constant(2)}")
        self.shared = {
            name: module.variable("Workgroup", cells) for name in [*CLOCKS, *TOTALS, "log"]
        }
        self.scope = f"{module.constant(SCOPE_WORKGROUP)} {module.constant(RELAXED)}"
        self.device_scope = f"{module.constant(SCOPE_DEVICE)} {module.constant(RELAXED)}"

    def emit(self, text: str) -> None:
        self.code += parse(text)

    def value(self, op: str, kind: str, *args: str) -> str:
        self.code.append(Instruction(self.module.fresh(), op, [kind, *" ".join(args).split()]))
        return self.code[-1].result

    def load(self, pointer: str) -> str:
        return self.value("OpLoad", self.uint, pointer)

    def cell(self, name: str, index: str) -> str:
        pointer = self.module.declare(f"OpTypePointer Workgroup {self.uint}")
        return self.value("OpAccessChain", pointer, self.shared[name], index)

    def add(self, costs: dict[str, int]) -> None:
        for name, cost in costs.items():
            if cost:
                total = self.value(
                    "OpIAdd", self.uint, self.load(self.own[name]), self.module.constant(cost)
                )
                self.emit(f"OpStore {self.own[name]} {total}")

    def barrier(self) -> None:
        scope = self.module.constant(SCOPE_WORKGROUP)
        self.emit(f"OpControlBarrier {scope} {scope} {self.module.constant(SHARED)}")

    def start(self, variables: list[str]) -> None:
        zero, pointer = (
            self.module.constant(0),
            self.module.declare(f"OpTypePointer Function {self.uint}"),
        )
        self.emit(
            "\n".join(
                f"{own} = OpVariable {pointer} Function {zero}"
                for own in [*self.own.values(), *variables]
            )
        )
        for name in self.shared:
            for index in (0, 1):
                self.emit(f"OpStore {self.cell(name, self.module.constant(index))} {zero}")
        self.barrier()

    def meet(self, barrier: Instruction | None) -> None:
        """At a barrier every thread's clocks become the slowest thread's."""
        side = self.value(
            "OpBitwiseAnd", self.uint, self.load(self.own["barriers"]), self.module.constant(1)
        )
        for name in CLOCKS:
            self.value(
                "OpAtomicUMax",
                self.uint,
                self.cell(name, side),
                self.scope,
                self.load(self.own[name]),
            )
        if barrier:
            self.code.append(barrier)
            self.add({"barriers": 1})
        else:
            self.barrier()
        for name in CLOCKS:
            slowest = self.value("OpAtomicLoad", self.uint, self.cell(name, side), self.scope)
            self.emit(f"OpStore {self.own[name]} {slowest}")

    def record_word(self, offset: str) -> str:
        pair = self.module.declare(f"OpTypeVector {self.uint} 2")
        address = self.value(
            "OpCompositeConstruct", pair, offset, self.module.constant(RECORDS_ADDRESS >> 32)
        )
        pointer = self.module.declare(f"OpTypePointer PhysicalStorageBuffer {self.uint}")
        return self.value("OpBitcast", pointer, address)

    def end(self, shader: int, log: str) -> None:
        module, uint, zero = self.module, self.uint, self.module.constant(0)
        for name in TOTALS:
            self.value(
                "OpAtomicIAdd", uint, self.cell(name, zero), self.scope, self.load(self.own[name])
            )
        self.meet(None)
        thread = self.load(module.builtin("LocalInvocationIndex", uint))
        is_first = self.value("OpIEqual", module.declare("OpTypeBool"), thread, zero)
        writes, done = module.fresh(), module.fresh()
        self.emit(
            f"OpSelectionMerge {done} None\nOpBranchConditional {is_first} {writes} {done}\n{writes} = OpLabel"
        )
        grid = self.value("OpLoad", module.uvec3, module.builtin("NumWorkgroups", module.uvec3))
        x, y, z = (self.value("OpCompositeExtract", uint, grid, str(axis)) for axis in range(3))
        fields = {
            "shader": module.constant(shader),
            "workgroups": self.value("OpIMul", uint, self.value("OpIMul", uint, x, y), z),
            "threads": module.constant(module.threads),
            **{name: self.load(self.own[name]) for name in [*CLOCKS, "barriers"]},
            **{name: self.load(self.cell(name, zero)) for name in TOTALS},
            "log": log,
        }
        index = self.value(
            "OpAtomicIAdd", uint, self.record_word(zero), self.device_scope, module.constant(1)
        )
        start = self.value("OpIMul", uint, index, module.constant(4 * len(FIELDS)))
        for position, name in enumerate(FIELDS, len(FIELDS)):
            word = self.record_word(
                self.value("OpIAdd", uint, start, module.constant(4 * position))
            )
            self.emit(f"OpStore {word} {fields[name]} Aligned 4")
        self.emit(f"OpBranch {done}\n{done} = OpLabel")


def count(path: Path, cache: Path) -> bytes:
    """Also leaves in the cache what the shader's logs refer to."""
    module = Module(path.read_bytes(), "-O", "--merge-return")
    at = module.code.index(module.first("OpLabel")) + 1
    body, module.code = module.code[at:], module.code[:at]
    if sum(each.op in ("OpReturn", "OpFunctionCall") for each in body) != 1:
        sys.exit("the shader was not inlined into one function with one return")
    about: dict[str, object] = {
        "threads": module.threads,
        "workgroup_bytes": module.workgroup_bytes(),
    }
    costs, counter = Costs(module, body), Counter(module)
    logger = Logger(counter, body)
    counter.code += [each for each in body if each.op == "OpVariable"]
    counter.start(logger.variables())
    logger.start()
    run: list[Instruction] = []
    label = ""
    for each in (each for each in body if each.op != "OpVariable"):
        is_barrier = each.op == "OpControlBarrier"
        if each.op == "OpLabel":
            label = each.result
        elif each.op != "OpPhi" and label:
            if label in logger.loops:
                logger.leave(label)
            label = ""
        if run and (is_barrier or each.op in BLOCK_ENDS or each.op == "OpReturn"):
            counter.add(costs.of(run))
            costs.log(run, logger)
            run = []
        if each.op == "OpLoopMerge":
            logger.turn(each.args[0])
        if is_barrier and module.defined[each.args[0]].args[1] == str(SCOPE_WORKGROUP):
            logger.event(Site("barrier"))
            counter.meet(each)
            continue
        if each.op == "OpReturn":
            counter.end(int(path.stem), logger.log)
        if each.op not in BLOCK_ENDS and each.op not in ("OpLabel", "OpPhi", "OpFunctionEnd"):
            run.append(each)
        counter.code.append(each)
    module.code += counter.code
    module.insert("OpCapability", "OpCapability PhysicalStorageBufferAddresses")
    module.insert("OpCapability", "OpCapability Int64")
    (cache / f"{path.stem}.json").write_text(
        json.dumps(about | {"sites": [asdict(site) for site in logger.sites]})
    )
    module.first("OpMemoryModel").args[0] = "PhysicalStorageBuffer64"
    return module.binary()


def reverse(path: Path) -> bytes:
    """Numbers workgroups, and the subgroups within each, from the other end. Lavapipe runs both in
    order, which hides a race whose writer has the lower number."""
    module = Module(path.read_bytes())
    width = int(os.environ["LP_NATIVE_VECTOR_WIDTH"]) // 32
    is_plain = module.threads == module.size[0] and module.threads.bit_count() == 1
    flip = (module.threads - 1) & -width if is_plain else 0

    def vector(*values: int) -> str:
        return module.declare(
            f"OpConstantComposite {module.uvec3} " + " ".join(map(module.constant, values))
        )

    uint, uvec3, size = module.uint, module.uvec3, vector(*module.size)
    grid = f"%grid_@ = OpLoad {uvec3} {module.builtin('NumWorkgroups', uvec3)}"
    last = f"{grid}\n%last_@ = OpISub {uvec3} %grid_@ {vector(1, 1, 1)}"
    rules = {
        "LocalInvocationIndex": f"%@ = OpBitwiseXor {uint} %raw_@ {module.constant(flip)}",
        "LocalInvocationId": f"%@ = OpBitwiseXor {uvec3} %raw_@ {vector(flip, 0, 0)}",
        "SubgroupId": f"%@ = OpBitwiseXor {uint} %raw_@ {module.constant(flip // width)}",
        "WorkgroupId": f"{last}\n%@ = OpISub {uvec3} %last_@ %raw_@",
        "GlobalInvocationId": f"""{last}
            %group_@ = OpUDiv {uvec3} %raw_@ {size}
            %local_@ = OpUMod {uvec3} %raw_@ {size}
            %other_@ = OpISub {uvec3} %last_@ %group_@
            %start_@ = OpIMul {uvec3} %other_@ {size}
            %flipped_@ = OpBitwiseXor {uvec3} %local_@ {vector(flip, 0, 0)}
            %@ = OpIAdd {uvec3} %start_@ %flipped_@""",
    }
    code = []
    for each in module.code:
        code.append(each)
        if rule := each.op == "OpLoad" and rules.get(module.builtins.get(each.args[1], "")):
            code += parse(rule.replace("@", each.result[1:]))
            each.result = f"%raw_{each.result[1:]}"
    module.code = code
    return module.binary()


if __name__ == "__main__":
    verb, cache, source = sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])
    cached = cache / f"{verb}-{os.environ['LP_NATIVE_VECTOR_WIDTH']}-{source.name}"
    if not cached.exists():
        how = {"reverse": reverse, "keep": Path.read_bytes}.get(verb)
        partial = cached.with_suffix(f".{os.getpid()}")
        partial.write_bytes(how(source) if how else count(source, cache))
        partial.replace(cached)
    sys.stdout.buffer.write(cached.read_bytes())
