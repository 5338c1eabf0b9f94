import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Player, scratch, trellis, until } from "./rig.js";

const ROOM = "K7M2Q9XWPD4H";
/** The window and the page are one size, so that what the page shows tells where to click in the window. */
const [WIDTH, HEIGHT] = [960, 540];

test("a browser and a desktop window finish a duel, each by real input", async (t) => {
  const env = { ...process.env, TRELLIS_DATA_DIR: scratch, ALSA_CONFIG_PATH: "/dev/null" };
  const start = (program, ...words) => {
    const child = spawn(program, words, { env, cwd: scratch });
    t.after(() => child.kill());
    return child;
  };
  const screen = start("Xvfb", "-displayfd", "1", "-screen", "0", `${WIDTH}x${HEIGHT}x24`, "-nolisten", "tcp", "-noreset");
  env.DISPLAY = `:${String(await once(screen.stdout, "data")).trim()}`;
  const url = await new Promise((resolve) => {
    let log = "";
    start(process.env.TRELLIS, "relay", "--listen", "127.0.0.1:0").stderr.on("data", (more) => (log += more).endsWith("\n") && resolve(log.match(/ws:\S+/)[0]));
  });
  const desktop = start(process.env.TRELLIS, "join", "summoner", url, ROOM, "--record", "desktop.replay.json");
  const xdotool = (words) => execFileSync("xdotool", words.split(" "), { env });
  xdotool("search --sync --onlyvisible --name . windowfocus --sync");
  const click = async (x, y) => {
    for (const words of [`mousemove ${Math.round(x)} ${Math.round(y)}`, "mousedown 1", "mouseup 1"]) await sleep(250, xdotool(words));
  };

  const player = await Player.open(t, { viewport: { width: WIDTH, height: HEIGHT } }, `site/?game=summoner&join=${url}/${ROOM}`);
  await player.frames(30);
  await player.shot("the question");
  await player.keys("Enter");
  const pressOnBoth = async (words) => {
    await player.see(words);
    await sleep(1500);
    const { x, y, width, height } = await player.see(words);
    await click(x + width / 2, y + height / 2);
    await player.press(words);
  };
  await pressOnBoth("I am ready");

  await player.see("slot 1");
  const play = async () => {
    for (const slot of [1, 2, 3, 4]) {
      const card = await player.find(`slot ${slot}`);
      for (const [x, y] of card ? [[card.x + card.width / 2, card.y + card.height / 2], [WIDTH * 0.4, HEIGHT * 0.42]] : []) {
        await Promise.all([click(x, y), player.pressAt(x, y)]);
      }
    }
    return player.find("Continue");
  };
  await play();
  await player.shot("an online duel");
  await until("the duel's end", play, 1_500_000);
  await until("the page's replay", async () => (await player.stored()).some((path) => path.includes("/replays/")));
  assert.ok(!(await player.find(/neither|given up|been away/)));

  desktop.kill();
  await once(desktop, "exit");
  const verified = JSON.parse(trellis("replay", "desktop.replay.json", "--verify", "--json"));
  assert.ok(verified.outcome && verified.commands > 10, JSON.stringify(verified));
  t.diagnostic(JSON.stringify(verified));
});
