# shellcheck shell=bash
# What the scripts share. Sourcing it moves to the repository's root.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# Mesa complains without this.
export XDG_RUNTIME_DIR=${XDG_RUNTIME_DIR:-${TMPDIR:-/tmp}}
TARGET=${CARGO_TARGET_DIR:-$PWD/target}
# Toolchains, drivers and tools that the scripts fetch.
TOOLS=$TARGET/tools

say() { printf '%s\n' "$*" >&2; }
die() { say "error: $*"; exit 2; }
has() { command -v "$1" >/dev/null; }

has cargo || die "cargo was not found. Install Rust: https://rustup.rs"

need_packages() {
    has apt-get || die "without apt-get, install your system's versions of these yourself: $*"
    local missing=() package sudo=()
    for package; do
        [[ $(dpkg-query -W -f '${Status}' "$package" 2>/dev/null) == *"ok installed" ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    say "Installing ${missing[*]}"
    ((EUID == 0)) || sudo=(sudo)
    "${sudo[@]}" apt-get update -qq >&2
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

need_linker() { has cc || need_packages build-essential; }

# Installs lavapipe unless the release binary finds a GPU or a software Vulkan driver.
need_adapter() {
    local chosen
    chosen=$("$TARGET/release/tokdraw" info 2>/dev/null | grep 'would be used' || true)
    [[ -z $chosen || $chosen == *software* ]] || return 0
    say "No GPU was found, so the kernels will run on lavapipe, a software Vulkan driver."
    if [[ -z $chosen ]] || has apt-get; then
        need_packages mesa-vulkan-drivers libvulkan1
    fi
}

# For programs that do not build the binary, which could look for a GPU.
need_driver() {
    if has apt-get && [[ ! -e /dev/dri && ! -e /dev/nvidia0 ]]; then
        need_packages mesa-vulkan-drivers libvulkan1
    fi
}

# Built beside the tests, so that both share one build of wgpu.
need_binary() {
    need_linker
    cargo build --release --locked --bins --examples >&2
    need_adapter
}

# need_conda NAME SPEC...: packages from conda-forge, in $TOOLS/NAME.
need_conda() {
    local prefix=$TOOLS/$1 manager turn=(env)
    shift
    [[ -f $prefix/.complete ]] && return 0
    manager=$(command -v micromamba || command -v mamba || command -v conda) ||
        die "micromamba, mamba or conda is needed to install these from conda-forge: $*"
    say "Installing $* from conda-forge"
    rm -rf "$prefix"
    # CI's steps may get here together, and share the manager's cache.
    has flock && turn=(flock "${TMPDIR:-/tmp}/tokdraw-conda.lock")
    "${turn[@]}" "$manager" create -q -y -p "$prefix" --override-channels -c conda-forge "$@" >&2
    touch "$prefix/.complete"
}

# A newer lavapipe than Debian's. LAVAPIPE_26 is the file that selects it.
need_lavapipe_26() {
    need_conda lavapipe mesa-lavapipe=26.2.3
    LAVAPIPE_26=$(find "$TOOLS/lavapipe/" -name 'lvp_icd*.json')
    export LAVAPIPE_26
}

# need_crate BINARY CRATE VERSION [CARGO'S FLAG...]: a tool from crates.io, on the path.
need_crate() {
    local root=$TOOLS/$2-$3
    [[ -x $root/bin/$1 ]] ||
        CARGO_PROFILE_DEV_DEBUG=false cargo install --quiet --debug --root "$root" --bin "$1" --version "$3" "$2" "${@:4}"
    PATH=$root/bin:$PATH
}

# need_python PACKAGE...: a virtual environment with these, on the path.
need_python() {
    if [[ ! -x $TOOLS/python/bin/pip ]]; then
        python3 -c 'import ensurepip' 2>/dev/null || need_packages python3-venv
        python3 -m venv "$TOOLS/python"
    fi
    "$TOOLS/python/bin/pip" install --quiet "$@"
    PATH=$TOOLS/python/bin:$PATH
}

# need_onnx SIZE WEIGHTS: that SmolLM2 as ONNX with f32 or int8 weights, in $TOOLS/smollm2-SIZE-WEIGHTS.
need_onnx() {
    [[ ! -f $TOOLS/smollm2-$1-$2/onnx/model.onnx ]] || return 0
    say "Exporting SmolLM2-$1 to ONNX"
    need_python 'onnx>=1.19' ml_dtypes safetensors huggingface_hub
    python integrations/web/model/export.py "$TOOLS/smollm2-$1-$2" "HuggingFaceTB/SmolLM2-$1-Instruct" "$2"
}

# with_rust NAME COMMAND...: runs a command with a toolchain from conda-forge.
with_rust() {
    local bin=$TOOLS/$1/bin
    shift
    RUSTC=$bin/rustc RUSTDOC=$bin/rustdoc PATH=$bin:$PATH "$@"
}

# cross COMMAND...: runs a command with a toolchain that has wasm32, aarch64 and the library's source.
cross() {
    local targets=(wasm32-unknown-unknown aarch64-unknown-linux-gnu)
    if [[ ! -f $TOOLS/cross/.complete ]] &&
        { rustup target add "${targets[@]}" && rustup component add rust-src clippy; } &>/dev/null; then
        "$@"
    else
        need_conda cross rust=1.94.0 rust-src "${targets[@]/#/rust-std-}"
        with_rust cross "$@"
    fi
}
