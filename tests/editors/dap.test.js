// Drives `trellis dap` through VS Code's own test client. `./dev test-editors` sets TRELLIS.

import { DebugClient } from "@vscode/debugadapter-testsupport";
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import test from "node:test";

const MAIN = "scripts/garden/main.luau";
const MOD = "blight/scripts/main.luau";
/** It writes a bad value at tick 12, over which the game falls 25 ticks later. */
const BLIGHT = `local game, world = require("@engine/game"), require("@engine/world")
local soil = world.resource("soil", { damp = 1, acid = 1 }, {})
local function leach(amount)
	return amount - 3
end
game.system("blight", function()
	local ground = soil()
	ground.damp += 1
	if world.tick() == 12 then
		ground.acid = leach(ground.acid)
	end
	if world.tick() == 37 then
		local depth = ground.acid * 2
		assert(depth > 0, "the roots have no depth")
	end
end)
`;
const CASE = `local run, test = require("@engine/run"), require("@engine/test")
test.case("grows", function()
	test.start()
	test.accept("plant", { id = "fern" })
	run.step(20)
	print(\`hash {run.hash()}\`)
end)
`;
const STARTS = `local rules, run = require("@engine/rules"), require("@engine/run")
rules.wrap("app.frame", function(inner, dt)
	inner(dt)
	if not run.active() then
		run.start({}, 1)
	end
end)
`;

/** A copy of the small game with the mod beside it, and a client of the debugger. */
class Rig {
  output = "";

  constructor(test) {
    this.root = realpathSync(mkdtempSync(join(tmpdir(), "trellis dap ")));
    cpSync(new URL("../fixtures/garden", import.meta.url), this.root, { recursive: true });
    this.write("blight/mod.ron", `(id: "blight", version: "1.0.0", game: "garden")`);
    this.write(MOD, BLIGHT);
    this.write("blight/scripts/app.luau", STARTS);
    this.write("tests/garden/grow_test.luau", CASE);
    this.options = { cwd: this.root, env: { ...process.env, TRELLIS_DATA_DIR: this.path("data"), ALSA_CONFIG_PATH: "/dev/null" } };
    test.after(async () => {
      await this.client?.stop();
      this.display?.kill();
      rmSync(this.root, { recursive: true, maxRetries: 20 });
    });
  }

  path = (path) => join(this.root, path);
  lineOf = (path, words) => readFileSync(this.path(path), "utf8").split("\n").findIndex((line) => line.includes(words)) + 1;

  write(path, text) {
    mkdirSync(dirname(this.path(path)), { recursive: true });
    writeFileSync(this.path(path), text);
  }

  async useDisplay() {
    this.display = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "640x360x24", "-nolisten", "tcp", "-noreset"], { stdio: ["ignore", "pipe", "ignore"] });
    this.options.env.DISPLAY = `:${String(await once(this.display.stdout, "data")).trim()}`;
  }

  setBreakpoints(path, breakpoints) {
    return this.client.setBreakpointsRequest({ source: { path: this.path(path) }, breakpoints });
  }

  /** Launches, and returns the first stop. */
  async launch(configuration, path, breakpoints) {
    this.client = new DebugClient(process.env.TRELLIS, "dap", "trellis", this.options);
    this.client.defaultTimeout = 60_000;
    this.client.on("output", (event) => (this.output += event.body.output));
    await this.client.start();
    const ready = this.client.waitForEvent("initialized");
    await this.client.launch(configuration);
    await ready;
    if (path) await this.setBreakpoints(path, breakpoints);
    return this.until(() => this.client.configurationDoneRequest());
  }

  /** Sends a request, and returns the stop that follows, or null if what was launched ends. */
  async until(request) {
    const ended = new Promise((resolve) => ["stopped", "terminated"].forEach((name) => this.client.once(name, resolve)));
    await (request.call ? request() : this.client.send(request, { threadId: 1 }));
    const { event, body } = await ended;
    if (event === "terminated") return null;
    this.frames = (await this.client.stackTraceRequest({ threadId: 1 })).body.stackFrames;
    return { ...body, line: this.frames[0].line };
  }

  async evaluate(expression) {
    return (await this.client.evaluateRequest({ expression, frameId: this.frames[0].id })).body;
  }

  async scope(name) {
    const { scopes } = (await this.client.scopesRequest({ frameId: this.frames[0].id })).body;
    const { variables } = (await this.client.variablesRequest(scopes.find((scope) => scope.name === name))).body;
    return Object.fromEntries(variables.map((variable) => [variable.name, variable.value]));
  }

  async watch(table, name) {
    const { dataId } = (await this.client.dataBreakpointInfoRequest({ ...(await this.evaluate(table)), name })).body;
    await this.client.setDataBreakpointsRequest({ breakpoints: [{ dataId }] });
  }
}

const TEST = { game: "garden", test: "tests/garden/grow_test.luau" };

test("an error's replay opens on its line, and runs back to the line that wrote the bad value", async (t) => {
  const rig = new Rig(t);
  await rig.useDisplay();
  const player = spawn(process.env.TRELLIS, ["play", "garden", "--mod", "blight"], rig.options);
  for await (const line of player.stderr) if (String(line).includes("last-error")) break;
  player.kill("SIGKILL");

  let stop = await rig.launch({ replay: "data/garden/last-error.replay.json", mods: ["blight"] });
  assert.deepEqual([stop.reason, stop.line, rig.frames[0].source.path], ["exception", rig.lineOf(MOD, "assert"), rig.path(MOD)]);
  assert.match(stop.description, /Tick 37\. the roots have no depth/);
  assert.match(rig.frames[0].name, /\(blight\)/);
  assert.equal((await rig.scope("Locals")).depth, "-4");

  stop = await rig.until(() => rig.evaluate("who ground.acid"));
  assert.equal(stop.line, rig.lineOf(MOD, "ground.acid = leach"));
  assert.match(stop.description, /Tick 12\..*resources\.soil\.acid/);
  assert.equal((await rig.evaluate("ground.acid")).result, "1");
  assert.equal((await rig.until("continue")).reason, "exception");
});

test("stepping goes in, over, out and back, and leaves the hash as it was", async (t) => {
  const rig = new Rig(t);
  const line = rig.lineOf(MAIN, "plant.height +=");
  let stop = await rig.launch(TEST, MAIN, [{ line, condition: "world.tick() == 9" }]);
  assert.deepEqual([stop.reason, stop.line, rig.frames.at(-1).source.name], ["breakpoint", line, "tests/grow_test.luau"]);
  const height = (await rig.evaluate("plant.height")).result;
  assert.match((await rig.scope("World")).tick, /^9$/);
  assert.ok((await rig.scope("Upvalues")).Plant);
  assert.match((await rig.evaluate("weather().rain")).result, /^\d+$/);

  assert.equal((await rig.until("stepIn")).line, rig.lineOf(MAIN, "return plants[id].growth"));
  assert.equal((await rig.scope("Locals")).id, '"fern"');
  await rig.until("stepOut");
  assert.equal(rig.frames.length, 2);
  assert.equal((await rig.until("stepBack")).line, line);
  assert.equal((await rig.evaluate("plant.height")).result, height);
  assert.equal((await rig.until("stepBack")).line, line - 1);

  await rig.setBreakpoints(MAIN, [{ line, condition: "world.tick() == 3" }]);
  assert.match((await rig.until("reverseContinue")).description, /Tick 3, in the past/);
  assert.match((await rig.until("continue")).description, /Tick 9\. Back in the present/);
  assert.equal(await rig.until("continue"), null);
  const plain = execFileSync("sh", ["-c", '"$TRELLIS" test garden 2>&1'], rig.options).toString();
  assert.ok(rig.output.includes(plain.match(/hash \w+/)[0]) && rig.output.includes("grows: passed"), rig.output);
});

test("an expression cannot change the run, and a log message does not stop it", async (t) => {
  const rig = new Rig(t);
  const [line, logged] = [rig.lineOf(MAIN, "plant.height +="), rig.lineOf(MAIN, "weather().rain +=")];
  await rig.launch(TEST, MAIN, [{ line, condition: "world.tick() == 2" }, { line: logged, logMessage: "at {world.tick()}." }]);
  for (const change of ["rawset(plant, 'height', 99)", "world.spawn()", "random.between('weather', 1, 2)", "run.step(1)", "(function() plant.id = 1 end)()"]) {
    await assert.rejects(rig.evaluate(change), undefined, change);
  }
  await assert.rejects(rig.evaluate("(function() while true do end end)()"), /2 seconds/);
  assert.equal(await rig.until("continue"), null);
  assert.match(rig.output, /at 1\.\n[^]*at 20\.\n[^]*grows: passed/);
});

test("a watched field stops a run forwards and backwards", async (t) => {
  const rig = new Rig(t);
  await rig.launch({ ...TEST, mods: ["blight"] }, MOD, [{ line: rig.lineOf(MOD, "ground.damp +=") }]);
  assert.match((await rig.until(() => rig.evaluate("who ground.acid"))).description, /No step before this line has changed/);
  await rig.watch("ground", "acid");
  await rig.setBreakpoints(MOD, []);
  const line = rig.lineOf(MOD, "ground.acid = leach");
  assert.match((await rig.until("continue")).description, new RegExp(`Tick 12\\..*has changed, in line ${line}`));
  assert.equal((await rig.until("reverseContinue")).line, line);
});

test("in a window, a breakpoint outlasts the watchdog and a reload, and leaving saves the run", async (t) => {
  const rig = new Rig(t);
  await rig.useDisplay();
  rig.write(MOD, BLIGHT.replace("== 37", "== -1"));
  await rig.launch({ game: "garden", mods: ["blight"] }, MOD, [{ line: rig.lineOf(MOD, "ground.damp +=") }]);
  rig.write(MOD, BLIGHT.replace("== 37", "== -1").replace("damp += 1", "damp += 1000"));
  await new Promise((resolve) => setTimeout(resolve, 2500));
  for (let stops = 0; Number((await rig.evaluate("ground.damp")).result) < 1000; stops++) {
    assert.ok(stops < 150);
    assert.equal((await rig.until("continue")).reason, "breakpoint");
  }
  assert.match(rig.output, /reloaded/);
  const exit = once(rig.client._adapterProcess, "exit", { signal: AbortSignal.timeout(60_000) });
  assert.equal(await rig.until(() => rig.client.disconnectRequest({})), null);
  assert.deepEqual(await exit, [0, null]);
  rig.client = undefined;
  assert.ok(readFileSync(rig.path("data/garden/saves/last-run.json")).length);
});
