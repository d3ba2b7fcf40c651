"""A step's counts and modelled times, as text."""

import argparse
from functools import partial

from devices import DEVICES, Device
from model import Dispatch, step_bytes
from warps import Profile

COLUMNS = [
    "requests",
    "sectors",
    "lines",
    "fetched",
    "footprint",
    "passes",
    "conflicts",
    "queued",
    "far_queued",
]


def show_times(step: list[Dispatch], device: Device) -> None:
    for dispatch in step:
        bounds = dispatch.bounds(device, step_bytes(step))
        print(
            f"    {dispatch.name[:38]:38} {dispatch.microseconds(device, step_bytes(step)):>7.1f} µs ",
            end="",
        )
        print(
            *(
                f"{name} {bounds[name]:.1f}"
                for name in sorted(bounds, key=bounds.__getitem__, reverse=True)
            ),
            sep=", ",
        )


def show_sites(dispatch: Dispatch) -> None:
    """The accesses to each variable, with the means for one request."""
    kinds: dict[tuple[str, str, int], list[int]] = {}
    for number, site in enumerate(dispatch.shader.sites):
        if site.storage:
            kinds.setdefault((site.variable, site.kind, site.words), []).append(number)
    for (variable, kind, words), numbers in sorted(kinds.items()):
        counts = dispatch.estimate(partial(Profile.of_sites, numbers=numbers))
        if visits := counts["visits"]:
            means = (
                f"{name} {counts[name] / visits:.1f}"
                for name in ["lanes", *COLUMNS[1:]]
                if counts[name]
            )
            rate = visits / len(dispatch.groups)
            print(
                f"      {variable[-28:]:28} {kind:11} {4 * words:>3} bytes {rate:>7.1f} a workgroup:",
                *means,
            )


def show(step: list[Dispatch], args: argparse.Namespace) -> None:
    heads = ["ops", "trips", "barriers", "shared", "Mops", "lanes", *COLUMNS]
    print(f"  {'':28} {'workgroups':>12}", *(f"{head:>9}" for head in heads))
    for dispatch in step:
        path, counts = dispatch.slowest(), dispatch.counts
        cells = [
            path.ops,
            path.trips,
            path.barriers,
            dispatch.shader.workgroup_bytes,
            f"{dispatch.work() / 1e6:.2f}",
        ]
        cells += [
            f"{dispatch.work() / max(counts['ops'], 1):.1f}",
            *(counts[name] for name in COLUMNS),
        ]
        print(
            f"  {dispatch.name[:28]:28} {len(dispatch.groups):>6} x{path.threads:>4}",
            *(f"{cell:>9}" for cell in cells),
        )
        if args.sites:
            show_sites(dispatch)
    for name in args.device:
        print(f"  {name}")
        show_times(step, DEVICES[name])
