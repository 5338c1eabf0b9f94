"""Prints the licences of the crates that go into the program, on any platform."""

import json
import pathlib
import subprocess

TARGETS = ["x86_64-unknown-linux-gnu", "aarch64-apple-darwin", "x86_64-pc-windows-gnu", "wasm32-unknown-unknown"]
NAMES = ("licen", "copying", "notice", "ofl", "ufl", "unlicense")


def linked_crates():
    platforms = [f"--filter-platform={target}" for target in TARGETS]
    metadata = json.loads(subprocess.check_output(["cargo", "metadata", "--locked", "--format-version=1", *platforms]))
    nodes = {node["id"]: node for node in metadata["resolve"]["nodes"]}
    linked, queue = set(), [metadata["resolve"]["root"]]
    while queue:
        for dependency in nodes[queue.pop()]["deps"]:
            # Build dependencies count too: Luau's sources arrive as one.
            if dependency["pkg"] not in linked and any(kind["kind"] != "dev" for kind in dependency["dep_kinds"]):
                linked.add(dependency["pkg"])
                queue.append(dependency["pkg"])
    crates = (crate for crate in metadata["packages"] if crate["id"] in linked and crate["source"])
    return sorted(crates, key=lambda crate: (crate["name"], crate["version"]))


def licence_texts(crate):
    folder = pathlib.Path(crate["manifest_path"]).parent
    paths = [path for depth in ("*", "*/*", "*/*/*") for path in sorted(folder.glob(depth)) if path.is_file()]
    paths = [path for path in paths if any(name in path.name.lower() for name in NAMES) and path.suffix != ".rs"]
    # Where the crate offers a choice that includes MIT, that is the one taken.
    if " AND " not in (crate["license"] or "") and any("mit" in path.name.lower() for path in paths):
        paths = [path for path in paths if "apache" not in path.name.lower()]
    return [path.read_text(errors="replace").strip() for path in paths]


def main():
    crates, texts = linked_crates(), {}
    print("Trellis is built with these crates. Their sources are on crates.io.\n")
    for crate in crates:
        print(f"{crate['name']} {crate['version']}: {crate['license']}")
        for text in licence_texts(crate):
            texts.setdefault(" ".join(text.split()), (text, []))[1].append(crate["name"])
    for text, users in texts.values():
        print(f"\n{'=' * 100}\n{', '.join(dict.fromkeys(users))}\n\n{text}")


main()
