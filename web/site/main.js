// Fetches the engine and one game, and starts it. `trellis export` writes what the site holds into the page.

import { connect } from "./bridge.js";
import { cover, showProgress, uncover } from "./notices.js";
import { claim, Storage } from "./storage.js";

const LAUNCHER = "launcher";
const site = JSON.parse(document.getElementById("site").textContent);
const query = new URLSearchParams(location.search);
const reload = () => location.reload();

/** Why this browser cannot run the engine, if it cannot. */
function lack() {
  if (typeof WebAssembly !== "object") return "WebAssembly is turned off in this browser. Turn it on, and reload.";
  // The smallest module with one function that returns a SIMD value.
  const simd = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11];
  if (!WebAssembly.Tag || !WebAssembly.validate(Uint8Array.from(simd)) || !Intl.Segmenter) {
    return "This browser lacks WebAssembly's exceptions or SIMD, or Intl.Segmenter. Chrome 96, Firefox 125, Safari 16.4 and all later ones have them.";
  }
  const graphics = document.createElement("canvas").getContext("webgl2");
  graphics?.getExtension("WEBGL_lose_context")?.loseContext();
  return graphics ? undefined : "This browser has no WebGL 2. Turn on its hardware acceleration, or try another.";
}

/** The bytes of each of the site's files, with one bar for them all. */
function fetchAll(paths) {
  const total = paths.reduce((sum, path) => sum + site.sizes[path], 0);
  let received = 0;
  const count = (chunk, stream) => {
    showProgress((received += chunk.length) / total);
    stream.enqueue(chunk);
  };
  const fetchOne = async (path) => {
    const response = await fetch(path);
    if (!response.ok) throw new Error(`${path}: ${response.status}`);
    return new Uint8Array(await new Response(response.body.pipeThrough(new TransformStream({ transform: count }))).arrayBuffer());
  };
  return Promise.all(paths.map(fetchOne));
}

/** Keeps what this game needs for starting offline, and drops what no longer belongs to the site. */
async function keepOffline(fetched) {
  const { scope } = await navigator.serviceWorker.register("offline.js");
  const cache = await caches.open(scope);
  for (const [path, bytes] of Object.entries(fetched)) {
    if (!(await cache.match(path))) await cache.put(path, new Response(bytes));
  }
  await cache.addAll(Object.keys(site.sizes).filter((path) => !path.endsWith(".wasm") && !path.endsWith(".pack")));
  // The page goes in last, so that the one which is kept never names a file that is not.
  const page = await fetch("index.html");
  if (!(await page.clone().text()).includes(JSON.stringify(site.engine))) return;
  await cache.put(scope, page);
  const wanted = new Set([scope, ...Object.keys(site.sizes).map((path) => new URL(path, scope).href)]);
  for (const request of await cache.keys()) {
    if (!wanted.has(request.url)) await cache.delete(request);
  }
}

async function start() {
  const hasLauncher = Object.hasOwn(site.games, LAUNCHER);
  const id = query.get("game") ?? (hasLauncher ? LAUNCHER : Object.keys(site.games)[0]);
  if (!Object.hasOwn(site.games, id)) return cover(`This site has no game called "${id}".`, { "See what it has": () => location.assign("?") });
  document.title = document.querySelector("h1").textContent = site.games[id].title;
  const reason = lack();
  if (reason) return cover(reason);
  if (id !== LAUNCHER && !(await claim(`${site.storage}/${id}`))) {
    return cover("This game is open in another tab, and two would overwrite each other's saves. Close that one first.", { "Try again": reload });
  }

  const module = `${site.engine}/${site.hasEditor && query.has("edit") ? "editor" : "player"}`;
  const paths = [`${module}_bg.wasm`, site.games[id].pack];
  let engine, wasm, pack;
  try {
    [engine, [wasm, pack]] = await Promise.all([import(new URL(`${module}.js`, location.href)), fetchAll(paths)]);
  } catch (error) {
    return cover(`The game could not be fetched. Check your connection.\n\n${error.message}`, { "Try again": reload });
  }

  const storage = await Storage.open(site.storage);
  const [files, game] = [await storage.load([id, "mods"]), id === LAUNCHER ? undefined : id];
  connect({ storage, game, home: game && hasLauncher ? "?" : undefined });
  await engine.default({ module_or_path: wasm });
  // The browser tests reach the engine through this.
  globalThis.trellis = engine;
  try {
    const address = `${location.origin}${location.pathname}?game=${encodeURIComponent(id)}`;
    engine.play(game, pack, files, { ...site, address, invitation: query.get("join") });
  } catch (fault) {
    const mods = files.filter((file) => file.path.startsWith("data/mods/"));
    const removeMods = async () => {
      mods.forEach((file) => trellisPage.download(file.path.split("/").pop(), file.bytes));
      await Promise.all(mods.map((file) => storage.keep(file.path)));
      reload();
    };
    return cover(`The game cannot be opened.\n\n${fault}`, mods.length ? { "Download my mods, and remove them": removeMods } : {});
  }
  uncover();
  requestAnimationFrame(() => document.querySelector("canvas")?.focus());
  keepOffline({ [paths[0]]: wasm, [paths[1]]: pack }).catch((error) => console.log(`It will not start offline: ${error}`));
}

start().catch((error) => cover(`The game could not start.\n\n${error}`, { "Try again": reload }));
