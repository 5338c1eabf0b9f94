import assert from "node:assert/strict";
import test from "node:test";
import { DESKTOP, fetched, Player, until } from "./rig.js";

test("F1 fetches the editor", async (t) => {
  const player = await Player.open(t, DESKTOP, "site/?game=tower-merge");
  await player.page.keyboard.press("F1");
  await until("the editor's module", () => fetched.some((path) => path.endsWith("editor_bg.wasm")));
  await player.page.waitForURL(/edit/);
  await player.started();
  await player.frames(5);
  assert.ok((await player.see("New Game")).x > 200);
});
