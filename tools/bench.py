"""Measures Trellis beside its peers. The sides take turns, and each figure is the median of its rounds."""

import json
import os
import pathlib
import shutil
import statistics
import subprocess
import sys
import tempfile
import time

ROUNDS = 5
GAMES = "sprouts", "tower-merge", "summoner"
SCREEN = [] if "DISPLAY" in os.environ or not shutil.which("xvfb-run") else ["xvfb-run", "-a"]
PROGRAM, PEERS = str(pathlib.Path(sys.argv[1]).resolve()), pathlib.Path("benches/peers").resolve()


def figures(*command):
    output = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    return json.loads(output.strip().splitlines()[-1])


def bench(name, count=None):
    return lambda: figures(PROGRAM, "bench", name, "--json", *(["--count", str(count)] if count else []))


def luajit(style, count):
    return lambda: figures("luajit", PEERS / f"skirmish_{style}.lua", str(count))


def timed(*arguments):
    def run():
        started = time.perf_counter()
        child = subprocess.Popen([PROGRAM, *arguments], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        assert status == 0, arguments
        return {"seconds": time.perf_counter() - started, "memory": usage.ru_maxrss}

    return run


def in_turns(*sides, rounds=ROUNDS):
    results = [[side() for side in sides] for _ in range(rounds)]
    return [{key: statistics.median(run[key] for run in own) for key in own[0]} for own in zip(*results)]


def ratio(what, first, second, key):
    print(f"{what}: {first[key]:.3f} / {second[key]:.3f} {key} = {first[key] / second[key]:.2f}")


def ten_times(folder):
    """Writes a mod that gives Tower Merge ten times its entries, by adding creatures."""
    (folder / "content").mkdir()
    (folder / "mod.ron").write_text('(id: "tenfold", version: "1.0.0", game: "tower-merge")')
    counts = figures(PROGRAM, "check", "tower-merge", "--json")["content"]
    original = next(pathlib.Path("content/tower-merge/creatures").glob("*.ron")).read_text().split('"')[1]
    copies = "".join(f'"copy-{n}": Derive("{original}", ()),\n' for n in range(9 * sum(counts.values())))
    (folder / "content/creatures.ron").write_text(f"{{\n{copies}}}\n")


def skirmish():
    sides = bench("skirmish", 10_000), luajit("tuned", 10_000), luajit("plain", 10_000), bench("skirmish", 100_000)
    ours, tuned, plain, large = in_turns(*sides)
    assert abs(ours["hits"] / tuned["hits"] - 1) <= 0.01, "the skirmish did other work than its peer"
    ratio("skirmish 10,000, tuned LuaJIT / Trellis", tuned, ours, "ms_per_tick")
    ratio("skirmish 10,000, plain LuaJIT / Trellis", plain, ours, "ms_per_tick")
    ratio("skirmish, 100,000 / 10,000", large, ours, "ms_per_tick")


def summoner():
    ours, plain, small = in_turns(bench("summoner", 1000), luajit("plain", 1000), bench("summoner", 100))
    ratio("summoner 1,000 / plain LuaJIT skirmish 1,000", ours, plain, "ms_per_tick")
    ratio("summoner, 1,000 / 100", ours, small, "ms_per_tick")


def sprites():
    for scene, count in ("sprites", 10_000), ("styled", 10_000), ("rectangles", 10_000), ("labels", 1000):
        peer = *SCREEN, "love", PEERS / "sprites", scene, str(count)
        ours, love = in_turns(bench(scene, count), lambda: figures(*peer), rounds=3)
        for key in "submit_ms", "frame_ms":
            ratio(f"{scene} {count:,}, LÖVE / Trellis", love, ours, key)


def reload():
    print("reload:", bench("reload")())


def tower_merge():
    board = in_turns(bench("tower-merge"), rounds=3)[0]
    print("tower-merge:", board, f"slowest frame / median: {board['slowest_frame_ms'] / board['median_frame_ms']:.1f}")


def sim():
    one, two = in_turns(*(timed("sim", "summoner", "--runs", "24", "--jobs", jobs) for jobs in "12"), rounds=3)
    ratio("sim, 1 job / 2 jobs", one, two, "seconds")


def check():
    with tempfile.TemporaryDirectory() as folder:
        ten_times(pathlib.Path(folder))
        large, shipped = in_turns(timed("check", "tower-merge", "--mod", folder), timed("check", "tower-merge"), rounds=3)
    ratio("check, ten times the entries / shipped", large, shipped, "seconds")
    ratio("check, ten times the entries / shipped", large, shipped, "memory")


def screens():
    sides = (lambda game=game: figures(PROGRAM, "bench", "screens", game, "--json")[game]["ms"] for game in GAMES)
    for game, shots in zip(GAMES, in_turns(*sides, rounds=3)):
        busiest = max(shots, key=shots.get)
        print(f"{game}, busiest screen: {busiest}, {shots[busiest]:.2f} ms")


def memory():
    for game in GAMES:
        print("memory:", figures(PROGRAM, "bench", "memory", game, "--json"))


def window():
    """Each game's first screen, left alone with the focus and then without it. It reads /proc, so it needs Linux."""
    if SCREEN:
        subprocess.run([*SCREEN, "-s", "-screen 0 1280x720x24", sys.executable, *sys.argv[:2], "window"], check=True)
        return
    for game in GAMES:
        with tempfile.TemporaryDirectory() as data:
            settings = {**os.environ, "TRELLIS_DATA_DIR": data}
            child = subprocess.Popen([PROGRAM, "play", game], env=settings, stderr=subprocess.DEVNULL)
            try:
                print(f"{game}:", watch_window(child.pid))
            finally:
                child.kill()
                child.wait()


def watch_window(process):
    def seconds_used(path):
        fields = pathlib.Path(f"/proc/{path}/stat").read_text().split()
        return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")

    def share_of_a_core(settling):
        paths = {"main_thread": f"{process}/task/{process}", "with_driver": process}
        time.sleep(settling)
        before = {name: seconds_used(path) for name, path in paths.items()}
        time.sleep(4)
        return {name: round((seconds_used(path) - before[name]) / 4, 2) for name, path in paths.items()}

    own = ["xdotool", "search", "--sync", "--onlyvisible", "--all", "--pid", str(process), "--name", "."]
    subprocess.run([*own, "windowfocus", "--sync"], check=True)
    idle = share_of_a_core(11)
    subprocess.run(["xdotool", "search", "--maxdepth", "0", "--name", "", "windowfocus"], check=True)
    unfocused = share_of_a_core(1)
    peak = pathlib.Path(f"/proc/{process}/status").read_text().split("VmHWM:")[1].split()[0]
    return {"idle": idle, "unfocused": unfocused, "peak_mib_with_driver": int(peak) // 1024}


PARTS = skirmish, summoner, sprites, reload, tower_merge, sim, check, screens, memory, window
NAMES = {part.__name__.replace("_", "-"): part for part in PARTS}

sys.stdout.reconfigure(line_buffering=True)
if unknown := set(sys.argv[2:]) - set(NAMES):
    sys.exit(f"there is no part {unknown.pop()}; choose from {', '.join(NAMES)}")
for name in sys.argv[2:] or NAMES:
    NAMES[name]()
