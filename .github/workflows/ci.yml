name: CI

on:
  push:
    branches: [main]
  pull_request:

jobs:
  linux:
    runs-on: ubuntu-latest
    # The packages that `./dev` installs are Debian's.
    container: rust:bookworm
    steps:
      - uses: actions/checkout@v4
      - run: rustup component add clippy rustfmt
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cache/trellis
            /usr/local/cargo/registry
          key: linux-${{ hashFiles('Cargo.lock', 'dev') }}
      - run: bash .ci/run

  # The tests that drive a real window need X11, and are compiled only on Linux.
  others:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable && rustup default stable
      - uses: actions/cache@v4
        with:
          path: |
            target
            ~/.cargo/registry
          key: ${{ matrix.os }}-${{ hashFiles('Cargo.lock') }}
      - run: cargo test --release --locked
