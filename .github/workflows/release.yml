# Builds every package, and keeps them as the run's artifacts. It publishes nothing.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  WEIGHPOINT_SITE_DIR: ${{ github.workspace }}/dist
  MCP_NAME: io.github.${{ github.repository_owner }}/weighpoint

jobs:
  portable:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - uses: actions/cache@v4
        with:
          path: ~/.cache/weighpoint
          key: tools-${{ runner.os }}-${{ hashFiles('scripts/setup', 'Cargo.lock') }}
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: make site
        # The engine is compiled for the page before there is a page to put in it.
        env:
          WEIGHPOINT_SITE_DIR: ""
      - run: npm ci
      - run: scripts/package npm crate server-json
      - uses: actions/upload-artifact@v4
        with:
          name: site
          path: dist
          if-no-files-found: error
      - uses: actions/upload-artifact@v4
        with:
          name: portable
          path: target/archives
          if-no-files-found: error

  platform:
    needs: portable
    strategy:
      fail-fast: false
      matrix:
        include:
          # A binary needs a glibc as new as the one that it was built with, hence an old Ubuntu.
          - { name: linux-x64, runner: ubuntu-22.04 }
          - { name: linux-arm64, runner: ubuntu-22.04-arm }
          - { name: darwin-x64, runner: macos-15-intel }
          - { name: darwin-arm64, runner: macos-15 }
          - { name: win32-x64, runner: windows-2025 }
          - { name: win32-arm64, runner: windows-11-arm }
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.runner }}
    env:
      # Otherwise maturin sets it, and everything is compiled again.
      MACOSX_DEPLOYMENT_TARGET: "11.0"
      # So that the binary needs no Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
      CARGO_TARGET_AARCH64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - name: Keep line endings and links as they are on Windows
        run: git config --global core.autocrlf false && git config --global core.symlinks true
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: site
          path: dist
      - run: rustup update stable --no-self-update
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: npm ci --ignore-scripts && pip install --requirement scripts/python/dist.txt
      - name: Name the server in the wheel's description, where the MCP registry looks for it
        run: |
          printf '\nmcp-name: %s\n' "$MCP_NAME" >>README.md
      - run: cargo build --release --locked --package weighpoint
      - run: scripts/archive && scripts/package wheel npm-binary mcpb
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: |
            target/archives
            !target/archives/*-site.tar.gz
          if-no-files-found: error
