--!strict
-- The world that scripts see now, and the phase that says what they may do to it. Swapping worlds is cheap, which is
-- how a preview gets a copy and a bot gets none.
local native = require("./native")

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

--- A state with the indexes built over it, each under a key of its owner's. `locked` lists the tables that are
--- read-only for now; a throwaway copy has no list, and is never locked.
export type Instance = { state: State, derived: { [any]: any }, locked: { any }? }

--- What scripts may do now. `vm/phase.rs` decides, and explains each field.
export type Phase = {
	declares_rules: boolean,
	declares_screens: boolean,
	reads_world: boolean,
	writes_world: boolean,
	locks_world: boolean,
	reads_view: boolean,
	drives_run: boolean,
	advice: string,
}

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
	--- The empty world that scripts see when there is no run, or when they may not see it.
	void = void,
	--- The run's world, whether or not scripts can see it.
	attached = void,
	--- The world that scripts see, and its state.
	instance = void,
	state = void.state,
	--- The engine's own modules load before Rust has entered a phase, and they declare components.
	phase = ({ declares_rules = true } :: any) :: Phase,
	--- Whether there is a world and the phase may change it. Hot paths read this one field.
	writable = false,
	--- What the rules have asked for once the current command or tick ends.
	awards = {} :: { Award },
	checkpoint_wanted = nil :: string?,
	rewind_wanted = nil :: string?,
	--- Called whenever scripts begin to see another world.
	on_show = {} :: { (instance: Instance) -> () },
	--- The profile's tables, while they are read-only. They are so from the start of a frame until it is changed.
	locked_profile = {} :: { any },
	--- How many `gfx` groups are open, and what `gfx` needs done around a frame and after an error that was caught.
	open_groups = 0,
	drawing = nil :: { start: () -> (), finish: () -> (), close_groups: (open: number) -> () }?,
	on_despawn = {} :: { (entity: number) -> () },
}

--- Shows or hides the run's world, and locks or unlocks it, as the phase demands.
function live.enter(phase: Phase)
	local attached = live.attached
	local visible = if phase.reads_world then attached else void
	live.phase, live.writable = phase, phase.writes_world and visible ~= void
	if phase.writes_world and phase.drives_run then
		native.unlock(live.locked_profile)
	end
	local locked = attached.locked
	if locked and phase.writes_world and locked[1] then
		native.unlock(locked)
	elseif locked and phase.locks_world and not locked[1] then
		native.lock(locked, attached.state.components, attached.state.resources)
	end
	if live.instance ~= visible or live.state ~= visible.state then
		live.state = visible.state
		for _, hook in live.on_show do
			hook(visible)
		end
		-- This is set last, so that the hooks run again, for whichever world, if one of them has failed.
		live.instance = visible
	end
end

--- Makes an instance the run's world, and forgets what the last step had put off.
function live.attach(instance: Instance)
	live.attached, live.awards, live.checkpoint_wanted, live.rewind_wanted = instance, {}, nil, nil
	live.enter(live.phase)
end

--- Raises the error for reaching the world at the wrong time.
function live.refuse(what: string)
	local is_idle = live.attached == void and live.phase.reads_world
	error(`{what}: {if is_idle then "there is no run; start one with run.start" else live.phase.advice}`, 3)
end

return live
