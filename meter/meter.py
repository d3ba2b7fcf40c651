"""Shows what a program's compute kernels would ask of a real GPU. See README.md."""

import argparse
import json
import subprocess
import sys
import tempfile
from itertools import product
from pathlib import Path
from statistics import fmean
from typing import Any

import workloads
from compilers import compile_all
from devices import DEVICES
from direct3d import cell
from model import Dispatch, floor_microseconds, step_bytes, step_microseconds
from tables import show
from tracing import HERE, environment, read_trace

Steps = list[list[Dispatch]]

MOST_INSTRUCTIONS = 8000


def run(args: argparse.Namespace, out: Path) -> int:
    return subprocess.call(args.command, env=environment(out, args.rewrite, args.width))


def count(args: argparse.Namespace, out: Path) -> int:
    status = run(args, out)
    for index, step in enumerate(read_trace(out).submissions):
        times = {name: step_microseconds(step, DEVICES[name]) for name in args.device}
        if args.json:
            print(json.dumps({"first": step[0].name, "dispatches": len(step), "model_us": times}))
        else:
            print(
                f"submission {index}, modelled:",
                *(f"{time:.1f} µs on {name}" for name, time in times.items()),
            )
            show(step, args)
    return status


def compilers(args: argparse.Namespace, out: Path) -> int:
    """Fails on a kernel that a compiler refuses or that is too large. Times are only shown."""
    status, passed = run(args, out), []
    for line in compile_all(out, read_trace(out), "tokdraw "):
        amd = line["amd"]
        is_refused = "error" in line["fxc"] | line["dxc"]
        passed.append(not is_refused and amd["instructions"] <= MOST_INSTRUCTIONS)
        text = (
            f"{line['kernel']:32} AMD: {amd['instructions']:5} instructions, {amd['registers']:3} registers,"
            f" {amd['spills']} spills  FXC: {cell(line['fxc'])}  DXC: {cell(line['dxc'])}"
        )
        print(
            json.dumps(line) if args.json else text + ("" if passed[-1] else "  FAILED"), flush=True
        )
    return status or int(not passed or not all(passed))


def step_count(args: argparse.Namespace, batch: int) -> int:
    return 1 + int(args.steps or max(2, 16 // batch))


def steady_steps(submissions: Steps, count: int) -> Steps:
    """Leaves out the first step, which also sets the sequences up, and joins a batch that was run in parts."""
    if not submissions or len(submissions) % count:
        sys.exit(f"{len(submissions)} submissions for {count} steps: the meter needs one a step")
    return [
        [each for part in submissions[step::count] for each in part] for step in range(1, count)
    ]


def metered(args: argparse.Namespace, command: list[Any], folder: Path) -> bytes:
    kind = {"METER_INTEGRATED": "1"} if DEVICES[args.device[0]].is_integrated else {}
    return subprocess.check_output(command, env=environment(folder, "count", args.width) | kind)


def sample(args: argparse.Namespace, folder: Path, name: str, batch: int) -> Steps:
    """Runs a workload on the GPU path, and checks its replies against the CPU sampler's."""
    count = step_count(args, batch)
    requests = workloads.write(folder, args.logits, name, batch, args.vocab, args.dtype, count)
    command = [args.binary, "sample", "--requests", requests, "--json", "--backend"]
    if metered(args, [*command, "gpu"], folder) != subprocess.check_output([*command, "cpu"]):
        sys.exit(f"{name}: the GPU's replies differ from the CPU's")
    return steady_steps(read_trace(folder).submissions, count)


def bench(args: argparse.Namespace, folder: Path, name: str, batch: int) -> Steps:
    """For what a request file cannot repeat. `tokdraw bench` checks the tokens."""
    flags = f"--workload {name} --batch {batch} --vocab {args.vocab} --dtype {args.dtype} --rounds 2 --json"
    metered(args, [args.binary, "bench", *flags.split()], folder)
    ours = [
        step
        for step in read_trace(folder).submissions
        if any(each.name.startswith(("tokdraw scan", "tokdraw find")) for each in step)
    ]
    # The first token's step and two rounds of warming come first.
    return ours[3:5]


def describe(args: argparse.Namespace, name: str, batch: int, steady: Steps) -> None:
    size = batch * args.vocab * (4 if args.dtype == "f32" else 2)
    reads = fmean(sum(each.bytes() for each in step) for step in steady) / size
    for device_name in args.device:
        device = DEVICES[device_name]
        times = [step_microseconds(step, device) for step in steady]
        mean, floor = fmean(times), floor_microseconds(size, device)
        usual = min(zip(times, steady), key=lambda pair: abs(pair[0] - mean))[1]
        if args.json:
            profile = [
                [each.name.removeprefix("tokdraw "), each.microseconds(device, step_bytes(usual))]
                for each in usual
            ]
            line = {
                "workload": name,
                "batch": batch,
                "vocab": args.vocab,
                "dtype": args.dtype,
                "device": device_name,
            }
            line |= {
                "model_us": mean,
                "worst_us": max(times),
                "floor_us": floor,
                "reads": reads,
                "profile": profile,
            }
            print(json.dumps(line), flush=True)
        else:
            print(
                f"{name}, batch {batch}: {mean:.1f} µs modelled on {device_name}, {mean / floor:.2f} floors"
            )
    if not args.json:
        show(usual, args)


def steps(args: argparse.Namespace, out: Path) -> int:
    """A sampler splits its work by the kind of its device, so each kind has a run of its own."""
    kinds = [
        [name for name in args.device if DEVICES[name].is_integrated == kind]
        for kind in (False, True)
    ]
    for name, batch, devices in product(
        args.workload.split(","), map(int, args.batch.split(",")), filter(None, kinds)
    ):
        own = argparse.Namespace(**vars(args) | {"device": devices})
        with tempfile.TemporaryDirectory(dir=out) as folder:
            describe(
                own,
                name,
                batch,
                (sample if name in workloads.PARAMS else bench)(own, Path(folder), name, batch),
            )
    return 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--width", type=int, choices=[4, 8, 16], default=16, help="threads in a subgroup"
    )
    parser.add_argument(
        "--device",
        action="append",
        choices=DEVICES,
        help="what to model, once or more [default: h100]",
    )
    parser.add_argument(
        "--sites", action="store_true", help="also show the accesses to each variable"
    )
    verbs = parser.add_subparsers(required=True)
    for verb, action, rewrite in [
        ("count", count, "count"),
        ("compilers", compilers, "keep"),
        ("reverse", run, "reverse"),
        ("as-gpu", run, "keep"),
    ]:
        sub = verbs.add_parser(verb)
        sub.add_argument("--json", action="store_true")
        sub.add_argument("command", nargs=argparse.REMAINDER)
        sub.set_defaults(action=action, rewrite=rewrite)
    sub = verbs.add_parser("steps")
    sub.add_argument("binary")
    sub.add_argument("--workload", default=",".join(workloads.USUAL))
    sub.add_argument("--batch", default="1,128")
    sub.add_argument("--steps", type=int, help="steady steps [default: 16 rows, and at least 2]")
    sub.add_argument("--vocab", type=int, default=128_256)
    sub.add_argument("--dtype", choices=["f32", "f16", "bf16"], default="f32")
    sub.add_argument("--logits", type=Path, default=HERE.parent / "data/smollm2.npy")
    sub.add_argument("--json", action="store_true")
    sub.set_defaults(action=steps)
    args = parser.parse_args()
    args.device = args.device or ["h100"]
    with tempfile.TemporaryDirectory() as out:
        return int(args.action(args, Path(out)))


if __name__ == "__main__":
    sys.exit(main())
