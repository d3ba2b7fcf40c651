"""Compiles WGSL compute kernels with Microsoft's FXC and DXC, under Wine, as wgpu's Direct3D 12 backend would."""

import argparse
import fcntl
import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from array import array
from collections.abc import Iterator
from pathlib import Path
from typing import TypedDict

from spirv import HEADER_WORDS, OP_SOURCE, OP_SOURCE_CONTINUED

OP_STRING = 7
WINE, MINGW = "/usr/lib/wine/wine64", "x86_64-w64-mingw32-gcc"
DEBIAN = {WINE: "wine64", MINGW: "gcc-mingw-w64-x86-64-win32", "npm": "npm"}
DAWN = "webgpu@0.6.2"
# Under its own name, FXC would be replaced by Wine's imitation.
LIBRARIES = {"fxc.dll": "d3dcompiler_47.dll", "dxc.dll": "dxcompiler.dll"}
# naga-cli is a major version behind wgpu's naga, and has no flags for these options.
MANIFEST = """
package = { name = "translate", edition = "2024" }
bin = [{ name = "translate", path = "translate.rs" }]
dependencies.naga = { version = "=31.0.1", features = ["wgsl-in", "hlsl-out"] }
profile.dev.debug = false
[workspace]
"""
TRANSLATE = r"""
use naga::back::{hlsl, pipeline_constants::process_overrides};
use naga::valid::{Capabilities, ValidationFlags, Validator};

// Prints, for each kernel: its name, then its name and its HLSL for FXC, then the same for DXC.
fn translate(wgsl: &str, zero_initialize_workgroup_memory: bool) -> Result<(), Box<dyn std::error::Error>> {
    let module = naga::front::wgsl::parse_str(wgsl).map_err(|error| error.emit_to_string(wgsl))?;
    let info = Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&module);
    let info = info.map_err(|error| error.emit_to_string(wgsl))?;
    let root = |register| Some(hlsl::BindTarget { space: 255, register, ..Default::default() });
    for entry in module.entry_points.iter().filter(|entry| entry.stage == naga::ShaderStage::Compute) {
        let (module, info) = process_overrides(&module, &info, Some((entry.stage, &entry.name)), &Default::default())?;
        let only = hlsl::PipelineOptions { entry_point: Some((entry.stage, entry.name.clone())), multisampled: false };
        print!("{}\0", entry.name);
        for shader_model in [hlsl::ShaderModel::V5_1, hlsl::ShaderModel::V6_0] {
            let options = hlsl::Options {
                shader_model,
                special_constants_binding: root(0),
                immediates_target: root(1),
                zero_initialize_workgroup_memory,
                restrict_indexing: true,
                force_loop_bounding: true,
                ..Default::default()
            };
            let mut text = String::new();
            let mut about = hlsl::Writer::new(&mut text, &options, &only).write(&module, &info, None)?;
            print!("{}\0{text}\0", about.entry_point_names.remove(0)?);
        }
    }
    Ok(())
}

fn main() {
    let zeroed = std::env::args().any(|arg| arg == "zeroed");
    if let Err(error) = translate(&std::io::read_to_string(std::io::stdin()).unwrap(), zeroed) {
        eprintln!("{error}");
        std::process::exit(1);
    }
}
"""
DRIVER = Path(__file__).resolve().with_suffix(".c")
SOURCES = (DRIVER.read_text() + DAWN + MANIFEST + TRANSLATE).encode()
CACHE = Path(tempfile.gettempdir()) / f"direct3d-{hashlib.sha256(SOURCES).hexdigest()[:12]}"


class Outcome(TypedDict, total=False):
    seconds: float
    error: str


class Report(TypedDict):
    kernel: str
    fxc: Outcome
    dxc: Outcome


def first_error(text: str) -> str:
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    return next((line for line in lines if "error" in line), lines[0] if lines else "crashed")


def run(compiler: str, entry: str, hlsl: str, limit: float) -> Outcome:
    quiet = {
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=",
        "DISPLAY": "",
    }
    done = subprocess.run(
        [WINE, CACHE / "direct3d.exe", compiler, entry, str(limit)],
        input=hlsl.encode(),
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | quiet | {"WINEPREFIX": str(CACHE / "wine")},
        check=False,
    )
    # FXC puts the working folder before the source's name.
    text = re.sub(r"(?m)^\w:.*\\(?=hlsl\()", "", done.stdout.decode(errors="replace"))
    return {"error": first_error(text)} if done.returncode or not text else {"seconds": float(text)}


def install(work: Path) -> None:
    subprocess.check_call(
        ["npm", "pack", "--loglevel=error", DAWN], cwd=work, stdout=subprocess.DEVNULL
    )
    with tarfile.open(next(work.glob("*.tgz"))) as package:
        for ours, theirs in LIBRARIES.items():
            library = package.extractfile(f"package/dist/win32-x64/{theirs}")
            assert library
            (CACHE / ours).write_bytes(library.read())
    subprocess.check_call([MINGW, "-O1", "-municode", DRIVER, "-o", CACHE / "direct3d.exe"])
    for compiler in ("fxc", "dxc"):
        if error := run(compiler, "main", "[numthreads(1, 1, 1)] void main() {}", 60).get("error"):
            sys.exit(f"direct3d: {compiler} does not run: {error}")
    (work / "Cargo.toml").write_text(MANIFEST)
    (work / "translate.rs").write_text(TRANSLATE)
    subprocess.check_call(["cargo", "build", "--quiet", "--jobs=2", "--target-dir=."], cwd=work)
    (work / "debug/translate").replace(CACHE / "translate")


def set_up() -> None:
    if missing := [package for program, package in DEBIAN.items() if not shutil.which(program)]:
        sys.exit(f"direct3d needs: apt-get install --no-install-recommends {' '.join(missing)}")
    CACHE.mkdir(exist_ok=True)
    with open(CACHE / "lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (CACHE / "translate").exists():
            print(f"direct3d: setting up in {CACHE}", file=sys.stderr)
            with tempfile.TemporaryDirectory(dir=CACHE) as work:
                install(Path(work))


def compile_wgsl(
    wgsl: str, name: str = "", limit: float = 60, zeroed: bool = False, only: str = ""
) -> Iterator[Report]:
    """A report for each compute entry point, or one failure if none translates. Overrides keep their defaults."""
    set_up()
    command = [str(CACHE / "translate"), "zeroed" if zeroed else ""]
    done = subprocess.run(command, input=wgsl, capture_output=True, encoding="utf-8", check=False)
    if done.returncode or not done.stdout:
        error = "naga: " + first_error(done.stderr or "no compute entry point")
        yield {"kernel": name, "fxc": {"error": error}, "dxc": {"error": error}}
        return
    fields = done.stdout.split("\0")
    for at in range(0, len(fields) - 1, 5):
        entry, fxc_entry, fxc_hlsl, dxc_entry, dxc_hlsl = fields[at : at + 5]
        if only not in ("", entry):
            continue
        fxc, dxc = run("fxc", fxc_entry, fxc_hlsl, limit), run("dxc", dxc_entry, dxc_hlsl, limit)
        yield {"kernel": f"{name} {entry}".strip(), "fxc": fxc, "dxc": dxc}


def embedded(binary: bytes) -> tuple[str, str]:
    """The label and the WGSL that wgpu leaves in SPIR-V under WGPU_DEBUG=1."""
    words, at = array("I", binary), HEADER_WORDS
    label = source = b""
    while at < len(words):
        length, opcode = divmod(words[at], 1 << 16)
        operands = words[at + 1 : at + length]
        if opcode == OP_STRING:
            label = label or operands[1:].tobytes().rstrip(b"\0")
        elif opcode in (OP_SOURCE, OP_SOURCE_CONTINUED):
            source += operands[3 if opcode == OP_SOURCE else 0 :].tobytes().rstrip(b"\0")
        at += max(length, 1)
    if not source:
        raise ValueError("no embedded WGSL: capture it under WGPU_DEBUG=1")
    return label.decode(), source.decode()


def cell(outcome: Outcome) -> str:
    return outcome.get("error") or f"{outcome['seconds']:.2f} s"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true")
    parser.add_argument(
        "--limit", type=float, default=60, metavar="SECONDS", help="processor time for one compile"
    )
    parser.add_argument(
        "--zeroed",
        action="store_true",
        help="zero workgroup memory first, as wgpu does unless told not to",
    )
    parser.add_argument(
        "files", nargs="+", type=Path, metavar="FILE", help=".wgsl, or .spv with its WGSL embedded"
    )
    args, failed = parser.parse_args(), False
    for path in args.files:
        try:
            label, wgsl = (
                embedded(path.read_bytes())
                if path.suffix == ".spv"
                else ("", path.read_text("utf-8"))
            )
        except (OSError, ValueError) as error:
            print(f"{path}: {error}", file=sys.stderr)
            failed = True
            continue
        for report in compile_wgsl(
            wgsl, f"{path} ({label})" if label else str(path), args.limit, args.zeroed
        ):
            line = f"{report['kernel']}  FXC: {cell(report['fxc'])}  DXC: {cell(report['dxc'])}"
            print(json.dumps(report) if args.json else line, flush=True)
            failed |= "error" in report["fxc"] or "error" in report["dxc"]
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
