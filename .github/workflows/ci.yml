name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: ~/.cache/flagfall/target
          key: check-${{ hashFiles('Cargo.lock', 'Cargo.toml') }}
      - name: Use the Rust that Cargo.toml names
        run: |
          version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
          rustup toolchain install "$version" --profile minimal --component rustfmt,clippy
          rustup default "$version"
      - run: .ci/run

  build:
    if: startsWith(github.ref, 'refs/tags/')
    needs: check
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: linux, runner: ubuntu-22.04 }
          - { system: macos, runner: macos-14 }
          - { system: windows, runner: windows-2022 }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 120
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - name: Build
        env:
          CARGO_TARGET_DIR: target
        run: |
          # shellcheck source=/dev/null
          source scripts/setup.sh
          need_packages "${TO_BUILD[@]}"
          need_rust
          cargo build --locked --release
      - name: Try it away from the checkout, and pack it
        env:
          NAME: flagfall-${{ matrix.system }}
        run: |
          mkdir -p "$RUNNER_TEMP/$NAME"
          cp -r README.md LICENSE-* docs "$RUNNER_TEMP/$NAME"
          find target/release -maxdepth 1 \( -name flagfall -o -name flagfall.exe \) -exec cp {} "$RUNNER_TEMP/$NAME" \;
          (cd "$RUNNER_TEMP/$NAME" && ./flagfall check --strict && ./flagfall simulate crossing)
          (cd "$RUNNER_TEMP" && tar -czf - "$NAME") > "$NAME.tar.gz"
      - uses: actions/upload-artifact@v4
        with:
          name: flagfall-${{ matrix.system }}
          path: flagfall-${{ matrix.system }}.tar.gz

  release:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" ./*.tar.gz --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
