name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

jobs:
  # Each archive holds every system's player, so those are built first.
  players:
    strategy:
      matrix:
        include:
          - { system: linux, os: ubuntu-latest, container: "rust:bookworm" }
          - { system: windows, os: ubuntu-latest, container: "rust:bookworm" }
          - { system: web, os: ubuntu-latest, container: "rust:bookworm" }
          - { system: macos, os: macos-latest }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    steps:
      - uses: actions/checkout@v4
      - run: ./dev package --target ${{ matrix.system }}
      - uses: actions/upload-artifact@v4
        with: { name: "player-${{ matrix.system }}", path: target/release/players }

  archives:
    needs: players
    strategy:
      matrix:
        include:
          - { system: linux, os: ubuntu-latest, container: "rust:bookworm" }
          - { system: windows, os: ubuntu-latest, container: "rust:bookworm" }
          - { system: web, os: ubuntu-latest, container: "rust:bookworm" }
          - { system: macos, os: macos-latest }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with: { pattern: "player-*", merge-multiple: true, path: target/release/players }
      - run: ./dev package --target ${{ matrix.system }}
      - uses: actions/upload-artifact@v4
        with: { name: "archive-${{ matrix.system }}", path: "dist/trellis-*" }

  # A draft, as the archives hold all three games, and handing those out is the owner's choice.
  draft:
    if: github.ref_type == 'tag'
    needs: archives
    runs-on: ubuntu-latest
    permissions: { contents: write }
    steps:
      - uses: actions/download-artifact@v4
        with: { pattern: "archive-*", merge-multiple: true }
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft trellis-*
        env: { GH_TOKEN: "${{ github.token }}" }
