"""Measures online play, with all traffic on this machine: `./dev online [duels] [delay] [load]`."""

import asyncio
import json
import os
import pathlib
import random
import sys
import tempfile
import time

DUELS = 100
# Each message passes the proxy twice on its way, so a round trip is four passes: 150 ms, give or take 30.
PASS_SECONDS, JITTER_SECONDS = 0.150 / 4, 0.030 / 4
PROGRAM = sys.argv[1]


async def output(*arguments):
    process = await asyncio.create_subprocess_exec(*arguments, stdout=-1, stderr=-1)
    printed, log = await process.communicate()
    if process.returncode:
        sys.exit(f"{' '.join(arguments)} failed:\n{log.decode()}")
    return printed.decode()


async def duel(url, number, *flags):
    """Both players' results, once they are known to agree with each other and with their replays."""
    join = (PROGRAM, "join", "summoner", url, f"{number:012}", "--bot", "careful", "--json", *flags)
    results = [json.loads(printed) for printed in await asyncio.gather(output(*join), output(*join))]
    checks = (output(PROGRAM, "replay", result["replay"], "--verify", "--json") for result in results)
    hashes = {result["hash"] for result in results + [json.loads(printed) for printed in await asyncio.gather(*checks)]}
    if len(hashes) > 1 or any(result["concession"] for result in results):
        sys.exit(f"duel {number} did not end in agreement: {results}")
    return results


async def duels(url, _):
    wins = 0
    for number in range(DUELS):
        wins += (await duel(url, number))[0]["outcome"] == "win"
    print(f"{DUELS} duels ended with equal hashes, and their replays verify. Player 1 won {wins}.")


async def carry(reader, writer):
    """Passes bytes on late, and in order."""
    loop, due = asyncio.get_running_loop(), 0
    while data := await reader.read(65536):
        due = max(due + 1e-6, time.monotonic() + PASS_SECONDS + random.uniform(-JITTER_SECONDS, JITTER_SECONDS))
        loop.call_at(due, writer.write, data)
    loop.call_at(due + 1e-6, writer.close)


async def delay(url, _):
    async def serve(reader, writer):
        relay_reader, relay_writer = await asyncio.open_connection("127.0.0.1", int(url.rsplit(":", 1)[1]))
        await asyncio.gather(carry(reader, relay_writer), carry(relay_reader, writer), return_exceptions=True)

    proxy = await asyncio.start_server(serve, "127.0.0.1", 0)
    for result in await duel(f"ws://127.0.0.1:{proxy.sockets[0].getsockname()[1]}", DUELS, "--real-time"):
        print(f"player {result['player']}: {result['stalls']} stalls in {result['ticks']} ticks,",
              f"and the slowest command landed in {result['slowest_landing_ms']} ms")


async def load(url, relay):
    print(await output(str(pathlib.Path(PROGRAM).with_name("examples") / "relay_load"), url), end="")
    status = pathlib.Path(f"/proc/{relay.pid}/status").read_text().splitlines()
    print("the relay's peak memory:", next(line.split(":")[1].strip() for line in status if line.startswith("VmHWM")))


async def main():
    parts = {"duels": duels, "delay": delay, "load": load}
    relay = await asyncio.create_subprocess_exec(PROGRAM, "relay", "--listen", "127.0.0.1:0", stderr=-1)
    try:
        url = (await relay.stderr.readline()).decode().split()[-1]
        for name in sys.argv[2:] or parts:
            await parts[name](url, relay)
    finally:
        relay.kill()
        await relay.wait()


with tempfile.TemporaryDirectory() as data:
    os.environ["TRELLIS_DATA_DIR"] = data
    asyncio.run(main())
