"""Shows what a program's compute kernels would ask of a real GPU. See README.md."""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import workloads
from compilers import compile_all
from direct3d import cell
from model import Dispatch, floor_microseconds
from tracing import HERE, Trace, environment, read_trace

MOST_INSTRUCTIONS = 8000


def show(step: list[Dispatch]) -> None:
    print(
        f"  {'':40} {'workgroups':>12} {'ops':>7} {'trips':>6} {'barriers':>8} {'Mops':>8} {'MB':>8} {'µs':>7}"
    )
    for dispatch in step:
        path, bounds = dispatch.slowest(), dispatch.bounds()
        print(
            f"  {dispatch.name[:40]:40} {len(dispatch.groups):>6} x{path.threads:>4} {path.ops:>7} {path.trips:>6}"
            f" {path.barriers:>8} {dispatch.work() / 1e6:>8.2f} {dispatch.bytes() / 1e6:>8.2f}"
            f" {dispatch.microseconds():>7.1f}  {max(bounds, key=bounds.__getitem__)}"
        )


def run(args: argparse.Namespace, out: Path) -> int:
    return subprocess.call(args.command, env=environment(out, args.rewrite, args.width))


def count(args: argparse.Namespace, out: Path) -> int:
    status = run(args, out)
    submissions = read_trace(out).submissions
    if args.json:
        every = [dispatch for step in submissions for dispatch in step]
        time = sum(dispatch.microseconds() for dispatch in every)
        print(json.dumps({"dispatches": len(every), "model_us": time}))
        return status
    for index, step in enumerate(submissions):
        print(f"submission {index}: {sum(each.microseconds() for each in step):.1f} µs, modelled")
        show(step)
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


def steady_steps(submissions: list[list[Dispatch]], count: int) -> list[list[Dispatch]]:
    """Leaves out the first step, which also sets the sequences up, and joins a batch that was run in parts."""
    if not submissions or len(submissions) % count:
        sys.exit(f"{len(submissions)} submissions for {count} steps: the meter needs one a step")
    return [
        [each for part in submissions[step::count] for each in part] for step in range(1, count)
    ]


def sample(args: argparse.Namespace, out: Path, name: str, batch: int) -> Trace:
    """Runs a workload on the GPU path, and checks its replies against the CPU sampler's."""
    out = Path(tempfile.mkdtemp(dir=out))
    requests = workloads.write(
        out, args.logits, name, batch, args.vocab, args.dtype, step_count(args, batch)
    )
    command = [args.binary, "sample", "--requests", requests, "--json", "--backend"]
    replies = subprocess.check_output([*command, "gpu"], env=environment(out, "count", args.width))
    if replies != subprocess.check_output([*command, "cpu"]):
        sys.exit(f"{name}: the GPU's replies differ from the CPU's")
    return read_trace(out)


def steps(args: argparse.Namespace, out: Path) -> int:
    for name in args.workload.split(","):
        for batch in map(int, args.batch.split(",")):
            steady = steady_steps(
                sample(args, out, name, batch).submissions, step_count(args, batch)
            )
            times = [sum(each.microseconds() for each in step) for step in steady]
            size = batch * args.vocab * (4 if args.dtype == "f32" else 2)
            mean, floor = sum(times) / len(times), floor_microseconds(size)
            reads = sum(each.bytes() for step in steady for each in step) / len(steady) / size
            usual = min(zip(times, steady), key=lambda pair: abs(pair[0] - mean))[1]
            if args.json:
                line = {
                    "workload": name,
                    "batch": batch,
                    "vocab": args.vocab,
                    "dtype": args.dtype,
                    "steps": len(times),
                }
                profile = [
                    [each.name.removeprefix("tokdraw "), each.microseconds()] for each in usual
                ]
                line |= {
                    "model_us": mean,
                    "worst_us": max(times),
                    "floor_us": floor,
                    "reads": reads,
                    "profile": profile,
                }
                print(json.dumps(line), flush=True)
                continue
            print(
                f"{name}, batch {batch}: {mean:.1f} µs modelled, {mean / floor:.2f} floors, {reads:.2f} reads"
            )
            show(usual)
    return 0


def bench(args: argparse.Namespace, out: Path) -> int:
    """For what a request file cannot repeat: trees and the drafter. `bench` checks the tokens."""
    for name in args.workload.split(","):
        for batch in map(int, args.batch.split(",")):
            folder = Path(tempfile.mkdtemp(dir=out))
            flags = f"--workload {name} --batch {batch} --rounds 4 --json".split()
            command = [args.binary, "bench", *flags]
            subprocess.check_output(command, env=environment(folder, "count", args.width))
            ours = [
                step
                for step in read_trace(folder).submissions
                if any(each.name.startswith(("tokdraw scan", "tokdraw find")) for each in step)
            ]
            # The first token's step and two rounds of warming come first.
            steady = ours[3:7]
            time = sum(each.microseconds() for step in steady for each in step) / len(steady)
            profile = [
                [each.name.removeprefix("tokdraw "), each.microseconds()] for each in steady[0]
            ]
            if args.json:
                line = {"workload": name, "batch": batch, "model_us": time, "profile": profile}
                print(json.dumps(line), flush=True)
            else:
                print(f"{name}, batch {batch}: {time:.1f} µs modelled")
                show(steady[0])
    return 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--width", type=int, choices=[4, 8, 16], default=16, help="threads in a subgroup"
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
    sub = verbs.add_parser("bench")
    sub.add_argument("binary")
    sub.add_argument("--workload", default="chat,stops,tree,penalties,tree-penalties,drafter")
    sub.add_argument("--batch", default="1,16")
    sub.add_argument("--json", action="store_true")
    sub.set_defaults(action=bench)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as out:
        return int(args.action(args, Path(out)))


if __name__ == "__main__":
    sys.exit(main())
