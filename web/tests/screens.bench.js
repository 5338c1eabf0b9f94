// Prints the milliseconds of rules and screens in a frame of each game's busiest screen. It asserts nothing about them.

import test from "node:test";
import { PHONE, Player } from "./rig.js";

for (const game of ["sprouts", "tower-merge", "summoner"]) {
  test(game, async (t) => {
    const player = await Player.open(t, PHONE, "site/?edit");
    const time = async (game) => {
      const { pack } = JSON.parse(document.getElementById("site").textContent).games[game];
      return JSON.parse(trellis.time_screens(game, new Uint8Array(await (await fetch(pack)).arrayBuffer())));
    };
    const shots = (await player.page.evaluate(time, game)).sort(([, first], [, second]) => second - first);
    t.diagnostic(shots.slice(0, 3).map(([name, ms]) => `${name}: ${ms.toFixed(1)} ms`).join(", "));
  });
}
