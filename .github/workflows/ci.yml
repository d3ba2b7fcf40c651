name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  # Copy this job to cross-check your own runtime's GPU path, on a runner with no GPU.
  lavapipe:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    env:
      WGPU_BACKEND: vulkan
      XDG_RUNTIME_DIR: /tmp
    steps:
      - uses: actions/checkout@v4
      - run: sudo apt-get update && sudo apt-get install -y mesa-vulkan-drivers libvulkan1
      - uses: Swatinem/rust-cache@v2
      - run: cargo test --release

  # Metal, and Direct3D 12 on WARP with FXC.
  verify:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: macos-latest, backend: metal }
          - { os: windows-latest, backend: dx12 }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      WGPU_BACKEND: ${{ matrix.backend }}
      # Else wgpu takes any DXC that it finds, and FXC is the stricter.
      WGPU_DX12_COMPILER: fxc
    steps:
      - uses: actions/checkout@v4
      - uses: Swatinem/rust-cache@v2
      - run: cargo run --release --locked -- verify --rows 1000 | tee verify.txt && grep -q fc850c0d1ebb005e verify.txt
        shell: bash

  # The scripts use Debian's packages: Ubuntu's Chromium is a snap, without SwiftShader's manifest.
  everything:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        command:
          - .ci/run
          - scripts/targets --all
          - scripts/drivers
          - scripts/compilers
          - scripts/burn --test
          - scripts/web-rwkv
          - scripts/web --test
          - scripts/package
    container: rust:bookworm
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: git config --global --add safe.directory '*' && rustup component add rustfmt clippy
      - run: bash ${{ matrix.command }}
