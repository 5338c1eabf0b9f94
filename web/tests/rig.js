// Serves the site from a subfolder with no special headers, and plays it in headless Chromium by real input.
// `./dev test-web` sets SITE and TRELLIS. With PICTURES set to a folder, each `shot` is saved there.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
const PATIENCE = 60_000;
export const DESKTOP = { viewport: { width: 1280, height: 720 } };
export const PHONE = { viewport: { width: 844, height: 390 }, hasTouch: true, isMobile: true };

export const scratch = mkdtempSync(join(tmpdir(), "trellis-web-"));
/** The folders that are served, by the first part of their address. */
export const sites = { site: process.env.SITE };
export const fetched = [];

const server = createServer((request, response) => {
  const [, site, ...rest] = new URL(request.url, "http://localhost").pathname.split("/");
  const path = rest.join("/") || "index.html";
  try {
    const bytes = readFileSync(join(sites[site], path));
    fetched.push(path);
    response.writeHead(200, { "content-type": TYPES[extname(path)] ?? "application/octet-stream" }).end(bytes);
  } catch {
    response.writeHead(404).end();
  }
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
export const origin = `http://127.0.0.1:${server.address().port}`;
export const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
});

after(async () => {
  await browser.close();
  server.close();
  rmSync(scratch, { recursive: true });
});

/** Runs the desktop program, and returns what it printed. */
export function trellis(...words) {
  return execFileSync(process.env.TRELLIS, words, { cwd: scratch, env: { ...process.env, TRELLIS_DATA_DIR: scratch }, stdio: "pipe" }).toString();
}

export async function until(what, holds, patience = PATIENCE) {
  for (const deadline = Date.now() + patience; Date.now() < deadline; await sleep(100)) {
    const found = await holds();
    if (found) return found;
  }
  throw new Error(`never came: ${await (what.call?.() ?? what)}`);
}

/** One player's browser. It is closed when the test ends, which fails if the page has logged an error. */
export class Player {
  log = [];

  static async open(test, device, address) {
    const player = new Player();
    player.context = await browser.newContext(device);
    player.isTouch = Boolean(device.hasTouch);
    player.page = await player.context.newPage();
    player.page.setDefaultTimeout(PATIENCE);
    player.page.on("console", (message) => player.log.push(message.text()));
    player.page.on("pageerror", (error) => player.log.push(`error: ${error}`));
    test.after(async () => {
      await player.shot(`end of ${test.name}`).catch(() => {});
      await player.context.close();
      const errors = player.log.filter((line) => /error:|panicked/.test(line));
      if (errors.length && !player.expectsErrors) throw new Error(errors.join("\n"));
    });
    if (address) await player.go(address);
    return player;
  }

  async go(address) {
    await this.page.goto(`${origin}/${address}`);
    await this.started();
  }

  async started() {
    await until(() => this.page.innerText("body"), async () => (await this.captions()).length);
  }

  /** The texts on screen, with their boxes in CSS pixels. */
  captions() {
    const read = () => {
      const shrink = (own) => Object.fromEntries(Object.entries(own).map(([key, value]) => [key, key === "text" ? value : value / devicePixelRatio]));
      return JSON.parse(globalThis.trellis?.captions() ?? "[]").map(shrink);
    };
    return this.page.evaluate(read).catch(() => []);
  }

  async find(words) {
    const fits = ({ text }) => (words instanceof RegExp ? words.test(text) : text === words);
    return (await this.captions()).findLast(fits);
  }

  see(words, patience) {
    const shown = async () => `${words}, among: ${(await this.captions()).map((own) => own.text).join(" | ")}`;
    return until(shown, () => this.find(words), patience);
  }

  /** Waits until input so far has been handled and drawn. */
  frames(count = 3) {
    return this.page.evaluate(async (count) => {
      while (count--) await new Promise(requestAnimationFrame);
    }, count);
  }

  async pressAt(x, y) {
    if (this.isTouch) {
      await this.page.touchscreen.tap(x, y);
    } else {
      await this.page.mouse.move(x, y);
      await this.frames(1);
      await this.page.mouse.click(x, y);
    }
    await this.frames();
  }

  /** Clicks or taps some words, once they have stopped moving. */
  async press(words) {
    let before;
    const { x, y, width, height } = await until(`${words} at rest`, async () => {
      const [was, now] = [before, (before = await this.see(words))];
      await this.frames(2);
      return was?.x === now.x && was?.y === now.y && now;
    });
    await this.pressAt(x + width / 2, y + height / 2);
  }

  /** Presses some words that lead to another page, which cuts the press's own wait short. */
  async leaveBy(words) {
    await Promise.all([this.page.waitForEvent("load"), this.press(words).catch(() => {})]);
  }

  async keys(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.frames(4);
    }
  }

  async drag([fromX, fromY], [toX, toY]) {
    this.touches ??= await this.context.newCDPSession(this.page);
    const steps = [["touchStart", fromX, fromY], ["touchMove", (fromX + toX) / 2, (fromY + toY) / 2], ["touchMove", toX, toY], ["touchEnd"]];
    for (const [type, x, y] of steps) {
      await this.touches.send("Input.dispatchTouchEvent", { type, touchPoints: x === undefined ? [] : [{ x, y }] });
      await this.frames(2);
    }
  }

  /** Drops a file on the page. */
  async drop(name, bytes) {
    const drop = ([name, base64]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    };
    await this.page.evaluate(drop, [name, bytes.toString("base64")]);
  }

  /** The paths of the files in IndexedDB. */
  stored() {
    return this.page.evaluate(async () => {
      const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await result(indexedDB.open((await indexedDB.databases())[0].name));
      return result(database.transaction("files").objectStore("files").getAllKeys());
    });
  }

  notice(words) {
    return this.page.getByText(words).waitFor();
  }

  async shot(name) {
    if (process.env.PICTURES) await this.page.screenshot({ path: join(process.env.PICTURES, `${name}.png`) });
  }
}
