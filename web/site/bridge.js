// What the engine asks of the page. src/page.rs declares each function that it calls.

import { cover, tell } from "./notices.js";
import { Connection } from "./socket.js";

const MOST_FILE_BYTES = 256 << 20;

/** A browser starts sound only after a press, and a hidden tab should make none. */
function mindSound() {
  const contexts = [];
  const Native = globalThis.AudioContext;
  if (!Native) return;
  globalThis.AudioContext = class extends Native {
    constructor(...settings) {
      super(...settings);
      contexts.push(this);
    }
  };
  const follow = () => contexts.forEach((context) => (document.hidden ? context.suspend() : context.resume()).catch(() => {}));
  for (const event of ["pointerup", "keydown", "visibilitychange"]) addEventListener(event, follow, true);
}

/** `home` is the address to go to when the game quits, if there is one. */
export function connect({ storage, game, home }) {
  const files = [];
  let text, destination, hasLostDevice;

  async function offer(chosen) {
    for (const file of chosen) {
      try {
        if (file.size > MOST_FILE_BYTES) throw new Error("it is over 256 MiB");
        files.push({ path: file.name, bytes: new Uint8Array(await file.arrayBuffer()) });
      } catch (error) {
        tell(`${file.name} cannot be read: ${error.message}. Give a mod as a zip, and a save or a replay as its file.`, 12);
      }
    }
  }

  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    offer([...event.dataTransfer.files]);
  });
  // These do not bubble. Only a loss that is cancelled is ever made good.
  addEventListener("webglcontextlost", (event) => event.preventDefault(), true);
  addEventListener("webglcontextrestored", () => (hasLostDevice = true), true);
  // A page that comes back from the browser's history has closed its game, or holds files that are out of date.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  mindSound();

  globalThis.trellisPage = {
    log: (line) => console.log(line),
    tell: (message) => tell(message, 12),
    crashed(why) {
      console.error(why);
      cover(`The game has stopped on a fault of its engine. What it had saved is safe.\n\n${why}`, { Reload: () => location.reload() });
    },
    keep(path, bytes, written) {
      storage.keep(path, bytes, written);
    },
    browse() {
      const input = Object.assign(document.createElement("input"), { type: "file", accept: ".json,.zip" });
      input.onchange = () => offer([...input.files]);
      input.click();
    },
    download(name, bytes) {
      const href = URL.createObjectURL(new Blob([bytes]));
      Object.assign(document.createElement("a"), { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    },
    connect: (url) => new Connection(url),
    words: (text) => Array.from(new Intl.Segmenter(undefined, { granularity: "word" }).segment(text), (word) => word.segment),
    launch: (id) => (destination = `?game=${encodeURIComponent(id)}`),
    openEditor: () => (destination = game && `?game=${encodeURIComponent(game)}&edit`),
    copy(words) {
      // Without a secure address there is no clipboard, and the player can still copy it by hand.
      Promise.resolve().then(() => navigator.clipboard.writeText(words)).catch(() => prompt("Copy this:", words));
    },
    paste() {
      Promise.resolve().then(() => navigator.clipboard.readText()).catch(() => prompt("Paste here:")).then((words) => (text = words));
    },
    prompt: () => setTimeout(() => (text = prompt("Type here:"))),
    takeText: () => [text, (text = undefined)][0],
    takeFile: () => files.shift(),
    takeLostDevice: () => [Boolean(hasLostDevice), (hasLostDevice = false)][0],
    isLeaving: () => Boolean(destination),
    async closed(why) {
      const leave = () => location.assign(destination ?? home ?? location.href);
      if (why) return cover(`The game cannot draw in this browser.\n\n${why}`);
      if (!(await storage.flush())) return cover("Your progress is not saved yet.", { "Leave without it": leave });
      if (destination ?? home) leave();
      else cover("Thank you for playing.", { "Play again": leave });
    },
  };
}
