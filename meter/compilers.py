"""Each kernel that a program compiled, through AMD's compiler in Mesa and Microsoft's FXC and DXC."""

import json
import os
import subprocess
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from direct3d import compile_wgsl, embedded, set_up
from spirv import Module
from tracing import DRIVERS, Trace, built

Line = dict[str, Any]

# Far above the targets, so that only a kernel that would never compile fails on a slow machine.
PATIENCE_SECONDS = 180


def for_amd(path: Path, entry: str) -> Line:
    """RDNA 2, which Mesa can compile for with no GPU."""
    variables = {
        "VK_ICD_FILENAMES": str(next(DRIVERS.glob("radeon_icd*"))),
        "RADV_FORCE_FAMILY": "navi21",
        "MESA_SHADER_CACHE_DISABLE": "true",
        "RADV_DEBUG": "nocache",
    }
    command = [str(built("amd.c", "-lvulkan")), str(path), entry]
    found = json.loads(subprocess.check_output(command, env=os.environ | variables))
    return {
        "instructions": found["Instructions"],
        "registers": found["VGPRs"],
        "spills": found["Spilled SGPRs"] + found["Spilled VGPRs"],
        "seconds": found["seconds"],
    }


def compile_one(path: Path, name: str) -> Line:
    binary = path.read_bytes()
    entry = Module(binary).entry.args[2].strip('"')
    report = next(compile_wgsl(embedded(binary)[1], limit=PATIENCE_SECONDS, only=entry))
    return {"kernel": name, "amd": for_amd(path, entry), "fxc": report["fxc"], "dxc": report["dxc"]}


def compile_all(out: Path, trace: Trace, prefix: str) -> Iterator[Line]:
    """The kernels whose labels start with the prefix, which their names then lack."""
    set_up()
    built("amd.c", "-lvulkan")
    labels = {shader: trace.names.get(shader, "") for shader in trace.compiled}
    shaders = [shader for shader, label in labels.items() if label.startswith(prefix)]
    paths = [out / f"{shader}.spv" for shader in shaders]
    names = [labels[shader].removeprefix(prefix) for shader in shaders]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        yield from pool.map(compile_one, paths, names)
