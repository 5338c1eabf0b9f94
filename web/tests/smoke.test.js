import assert from "node:assert/strict";
import test from "node:test";
import { beginTowerMerge, saved } from "./openings.js";
import { fetched, PHONE, Player } from "./rig.js";

test("the launcher opens one game, which saves and goes on after a reload", async (t) => {
  const player = await Player.open(t, PHONE, "site/");
  await player.shot("launcher");
  await player.go("site/?game=tower-merge");
  await beginTowerMerge(player);
  await saved(player, "tower-merge");
  await player.page.reload();
  await player.press(/^Continue/);
  await player.see("Start wave 1");
  assert.deepEqual(fetched.filter((path) => /^(sprouts|summoner)-|editor_bg/.test(path)), []);
});
