"""Running a program on the meter's driver, and reading what it recorded."""

import hashlib
import json
import os
import shlex
import struct
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from model import Dispatch, Workgroup
from warps import Profile, Shader, profile, read_log, read_shader

HERE = Path(__file__).resolve().parent
DRIVERS = Path("/usr/share/vulkan/icd.d")
RECORD = struct.Struct("<9I")
SOURCES = b"".join(
    (HERE / name).read_bytes()
    for name in ("driver.c", "amd.c", "addresses.py", "rewrite.py", "spirv.py")
)
BUILD = Path(tempfile.gettempdir()) / f"meter-{hashlib.sha256(SOURCES).hexdigest()[:12]}"


def built(source: str, *flags: str) -> Path:
    target = BUILD / Path(source).stem
    if not target.exists():
        BUILD.mkdir(exist_ok=True)
        if subprocess.call(["cc", "-O1", HERE / source, "-o", target, *flags]):
            sys.exit("meter needs: apt-get install mesa-vulkan-drivers libvulkan-dev spirv-tools")
    return target


def environment(out: Path, rewrite: str, width: int) -> dict[str, str]:
    driver = built("driver.c", "-shared", "-fPIC", "-Wl,-z,nodelete", "-ldl")
    about = {"library_path": str(driver), "api_version": "1.3.0"}
    (out / "driver.json").write_text(json.dumps({"file_format_version": "1.0.0", "ICD": about}))
    lavapipe = json.loads(next(DRIVERS.glob("lvp_icd*")).read_text())["ICD"]["library_path"]
    return {"XDG_RUNTIME_DIR": str(out), "METER_LAVAPIPE": lavapipe, **os.environ} | {
        "VK_ICD_FILENAMES": str(out / "driver.json"),
        "WGPU_BACKEND": "vulkan",
        "WGPU_DEBUG": "1",
        "LP_NATIVE_VECTOR_WIDTH": str(32 * width),
        "METER_OUT": str(out),
        "METER_REWRITE": shlex.join(
            [sys.executable, "-B", str(HERE / "rewrite.py"), rewrite, str(BUILD)]
        ),
    }


@dataclass
class Trace:
    names: dict[int, str] = field(default_factory=dict)
    compiled: list[int] = field(default_factory=list)
    submissions: list[list[Dispatch]] = field(default_factory=list)


def read_trace(out: Path) -> Trace:
    trace, done = Trace(), 0
    with open(out / "records", "rb") as records:
        records.seek(RECORD.size)
        for line in (out / "events").read_text().splitlines():
            kind, number, *name = line.split(" ", 2)
            if kind == "name":
                trace.names[int(number)] = name[0]
            elif kind == "compile":
                trace.compiled.append(int(number))
            elif int(number) > done:
                data, done = records.read((int(number) - done) * RECORD.size), int(number)
                groups = [Workgroup(*words) for words in RECORD.iter_unpack(data)]
                trace.submissions.append(list(dispatches(groups, trace.names, out)))
    return trace


def read_profile(out: Path, shader: Shader, log: int) -> Profile:
    return profile(read_log(out / "logs", log, shader.threads), shader)


def dispatches(groups: list[Workgroup], names: dict[int, str], out: Path) -> Iterator[Dispatch]:
    start = 0
    while start < len(groups):
        first = groups[start]
        name, shader = (
            names.get(first.shader, str(first.shader)),
            read_shader(BUILD / f"{first.shader}.json"),
        )
        yield Dispatch(
            name,
            groups[start : start + first.workgroups],
            shader,
            partial(read_profile, out, shader),
        )
        start += first.workgroups
