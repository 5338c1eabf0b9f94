import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { brotliCompressSync, constants } from "node:zlib";
import { beginTowerMerge, saved } from "./openings.js";
import { DESKTOP, origin, PHONE, Player, scratch, sites, trellis, until } from "./rig.js";

const GAMES = ["sprouts", "tower-merge", "summoner"];
const filesIn = (folder) => readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile()).map((entry) => join(entry.path, entry.name));

test("a replay of each game that was recorded on the desktop verifies", async (t) => {
  const player = await Player.open(t, PHONE, "site/");
  for (const game of GAMES) {
    trellis("sim", game, "--runs", "1", "--record", game, ...(game === "tower-merge" ? ["--bot", "random"] : []));
    const [path] = filesIn(join(scratch, game)).filter((own) => own.endsWith(".replay.json"));
    const verified = await player.page.evaluate((text) => trellis.verify(new TextEncoder().encode(text)), readFileSync(path, "utf8"));
    assert.deepEqual(JSON.parse(verified), JSON.parse(trellis("replay", path, "--verify", "--json")));
  }
});

test("a dropped mod is installed, and a broken one is named", async (t) => {
  const player = await Player.open(t, PHONE, "site/?game=tower-merge");
  execFileSync("zip", ["-qr", join(scratch, "meteor.zip"), "tower-merge-meteor"], { cwd: new URL("../../examples/mods", import.meta.url) });
  await player.drop("broken.zip", Buffer.from("not a zip"));
  await player.notice("broken.zip was not installed");
  await player.drop("meteor.zip", readFileSync(join(scratch, "meteor.zip")));
  await player.notice("is installed and on");
  await until("the mod in storage", async () => (await player.stored()).includes("data/mods/tower-merge-meteor.zip"));
  await player.page.reload();
  await beginTowerMerge(player);
  await player.see(/Meteor/);
});

test("it starts offline, outlives a lost context, and refuses a second tab", async (t) => {
  const player = await Player.open(t, PHONE, "site/?game=tower-merge");
  await beginTowerMerge(player);
  await saved(player, "tower-merge");
  const second = await player.context.newPage();
  await second.goto(`${origin}/site/?game=tower-merge`);
  await second.getByText("open in another tab").waitFor();
  await second.close();

  const lose = async () => {
    const context = document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context");
    context.loseContext();
    await new Promise((resolve) => setTimeout(resolve, 500));
    context.restoreContext();
  };
  await player.page.evaluate(lose);
  await until("a new device", () => player.log.filter((line) => line.startsWith("drawing with")).length > 1);
  await player.frames(10);
  await player.shot("after a lost context");
  assert.ok((await player.page.screenshot()).length > 30_000, "a blank page packs smaller");

  await until("the cache", () => player.page.evaluate(() => caches.match(new URL(".", location.href)).then(Boolean)));
  const folder = sites.site;
  delete sites.site;
  t.after(() => (sites.site = folder));
  await player.context.setOffline(true);
  await player.page.reload();
  await player.see(/^Continue/);
});

test("full storage, and a browser with no WebGL, are told of", async (t) => {
  const player = await Player.open(t, PHONE, "site/?game=tower-merge");
  await player.page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await beginTowerMerge(player);
  await player.notice("storage is full");
  await player.page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await player.page.reload();
  await player.notice("no WebGL 2");
});

test("the starter's export plays, and holds no word of the three games", async (t) => {
  trellis("new", "game", "glow");
  trellis("export", "glow", "glow-site", "--target", "web", "--root", "glow");
  sites.glow = join(scratch, "glow-site");
  await Player.open(t, PHONE, "glow/");
  assert.deepEqual(filesIn(sites.glow).filter((path) => /digimon|tower.merge|sprouts|summoner/i.test(readFileSync(path, "latin1"))), []);
});

test("the launcher's pack holds each game's cover as its own art", () => {
  const pack = filesIn(sites.site).find((path) => /launcher-\w+\.pack$/.test(path));
  for (const game of GAMES) assert.ok(readFileSync(pack, "latin1").includes(`content/launcher/art/covers/${game}.svg`), game);
});

test("an export downloads, and the player is told so", async (t) => {
  const player = await Player.open(t, PHONE, "site/?game=tower-merge");
  await beginTowerMerge(player);
  await saved(player, "tower-merge");
  await player.page.reload();
  await player.press("Saved Games");
  const slot = await until("the first slot", async () => (await player.captions()).find(({ text }) => text === "Export"));
  await player.frames(30);
  const [download] = await Promise.all([player.page.waitForEvent("download"), player.pressAt(slot.x + slot.width / 2, slot.y + slot.height / 2)]);
  assert.match(download.suggestedFilename(), /\.save\.json$/);
  await player.see(/among your browser's downloads/);
});

test("a line of Thai breaks between words", async (t) => {
  trellis("new", "game", "thai");
  // The room is that of one word and a half, so breaks between letters would need fewer lines than there are words.
  const app = `local gfx = require("@engine/gfx")
    require("@engine/app").define(function()
      local width, line = gfx.measure("ภาษา")
      local _, height = gfx.measure(string.rep("ภาษา", 6), { width = width * 1.6 })
      gfx.text(math.round(height / line) .. " lines", 0, 0)
    end)`;
  writeFileSync(join(scratch, "thai/scripts/thai/app.luau"), app);
  trellis("export", "thai", "thai-site", "--target", "web", "--root", "thai");
  sites.thai = join(scratch, "thai-site");
  await (await Player.open(t, PHONE, "thai/")).see("6 lines");
});

test("the engine and one game are at most 4 MB with brotli", (t) => {
  const params = { [constants.BROTLI_PARAM_LGWIN]: 24 };
  const sizes = (pattern) => filesIn(sites.site).filter((path) => pattern.test(path)).map((path) => brotliCompressSync(readFileSync(path), { params }).length);
  const bytes = sizes(/engine-\w+\/(?!editor)/).reduce((sum, size) => sum + size) + Math.max(...sizes(/\.pack$/));
  t.diagnostic(`${bytes} bytes`);
  assert.ok(bytes <= 4_000_000);
});
