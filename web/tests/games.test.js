import assert from "node:assert/strict";
import test from "node:test";
import { beginSprouts, beginSummoner, beginTowerMerge, saved } from "./openings.js";
import { DESKTOP, PHONE, Player, until } from "./rig.js";

test("Sprouts is played by keys to a save, and goes on after a reload", async (t) => {
  const player = await Player.open(t, DESKTOP, "site/");
  await player.leaveBy("Sprouts");
  await beginSprouts(player);
  await saved(player, "sprouts");
  await player.page.reload();
  await player.see(/^Continue/);
  await player.keys("Space");
  await player.see(/^Turn/);
});

test("Summoner keeps a duel through a reload", async (t) => {
  const player = await Player.open(t, DESKTOP, "site/?game=summoner");
  await beginSummoner(player);
  await player.see("Hold");
  await player.page.reload();
  await player.press("Continue");
  await player.see("Hold");
});

test("a whole duel of Summoner is played by touch", async (t) => {
  const player = await Player.open(t, PHONE, "site/?game=summoner");
  await beginSummoner(player);
  const play = async () => {
    for (const x of [225, 349, 472, 595]) await player.drag([x, 332], [395, 167]);
    return player.find("Continue");
  };
  await play();
  await player.shot("summoner on a phone");
  await until("the duel's end", play, 900_000);
  await player.press("Continue");
  await player.see("Done");
});

test("Tower Merge's first waves are played by touch", async (t) => {
  const player = await Player.open(t, PHONE, "site/?game=tower-merge");
  await beginTowerMerge(player);
  await player.pressAt(276, 200);
  for (const words of ["In-Training Random", "Close", "1×", "1.5×", "Start wave 1"]) await player.press(words);
  await player.shot("tower-merge on a phone");
  await player.see("Start wave 2", 300_000);
  await player.press("Start wave 2");
  await player.see("Start wave 3", 300_000);
  assert.deepEqual((await player.captions()).filter(({ size }) => size > 0 && size < 11.95), []);
});

test("Sprouts shows a pad on a touch screen, and a phone held upright is asked to turn", async (t) => {
  const player = await Player.open(t, PHONE, "site/?game=sprouts");
  await player.pressAt(700, 100);
  await player.see("pad.a");
  await player.page.setViewportSize({ width: 390, height: 844 });
  await player.notice("Turn your phone");
});
