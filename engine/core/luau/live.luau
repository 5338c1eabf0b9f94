--!strict
-- The world that scripts see now, and what they may do to it. Swapping worlds is cheap, which is how a preview gets a
-- copy and a bot gets none.

export type Timer = { tick: number, name: string, data: any }

--- The hashed and saved part of a world.
export type State = {
	seed: number,
	tick: number,
	next_entity: number,
	entities: { [number]: boolean },
	components: { [string]: { [number]: any } },
	resources: { [string]: any },
	streams: { [string]: { number } },
	timers: { Timer },
	bodies: buffer,
	sprites: { string },
	migrations: { [string]: boolean },
	checkpoints: { [string]: buffer },
}

--- A state with the indexes built over it, each under a key of its owner's.
export type Instance = { state: State, derived: { [any]: any } }

export type Phase = "loading" | "screens" | "rules" | "check" | "bot" | "test"

export type Award = { key: string, name: string, args: any }

local function empty_state(seed: number): State
	return {
		seed = seed,
		tick = 0,
		next_entity = 1,
		entities = {},
		components = {},
		resources = {},
		streams = {},
		timers = {},
		bodies = buffer.create(0),
		sprites = {},
		migrations = {},
		checkpoints = {},
	}
end

local void: Instance = { state = empty_state(0), derived = {} }

local live = {
	empty_state = empty_state,
	--- What is attached when there is no run, and while a bot thinks.
	void = void,
	instance = void,
	state = void.state,
	phase = "loading" :: Phase,
	writable = false,
	--- Whether the code running is the run's own, which must not depend on the profile or the view.
	in_run = false,
	--- Whether events are kept for the screens.
	listening = false,
	--- What the rules have asked for once the current command or tick ends.
	awards = {} :: { Award },
	checkpoint_wanted = nil :: string?,
	rewind_wanted = nil :: string?,
	on_attach = {} :: { (instance: Instance) -> () },
	on_despawn = {} :: { (entity: number) -> () },
}

function live.enter(phase: Phase)
	live.phase = phase
	live.in_run = phase == "rules" or phase == "check" or phase == "bot"
	live.writable = (phase == "rules" or phase == "test") and live.instance ~= void
end

function live.attach(instance: Instance)
	live.instance, live.state = instance, instance.state
	live.enter(live.phase)
	for _, hook in live.on_attach do
		hook(instance)
	end
end

local REFUSALS = {
	loading = "there is no world while scripts load; do this in `start`, a command or a system",
	screens = "screens cannot change the world; send a command with run.send",
	check = "a check, view or report cannot change the world; do this in `apply` or a system",
	bot = "a bot knows only the game's view, and acts only through turn.send",
}

--- Raises the error for reaching the world at the wrong time.
function live.refuse(what: string)
	local idle = live.instance == void and live.phase ~= "loading" and live.phase ~= "bot"
	error(`{what}: {if idle then "there is no run; start one with run.start" else REFUSALS[live.phase]}`, 3)
end

return live
