--!strict
--- Playing with one other person over a network, for screens. The game opts in with `online` in `game.define`, and
--- `@lib/lobby` is a whole screen made of these calls.
---
--- Nothing connects until the player agrees to a question that the engine itself draws, which shows the address. Once
--- both players are ready the engine starts the run. `run.send` then only posts a command, which lands a moment later
--- on both machines, and is checked again there.

--- - `asking`: the engine's question is showing.
--- - `connecting`: the relay has not answered yet.
--- - `waiting`: nobody else is in the room.
--- - `lobby`: both are there, with the same rules.
--- - `playing`: the run is under way, or its result is being agreed.
--- - `over`: it has ended, and `ready` asks for another.
--- - `failed`: `message` says why, and only `leave` is left.
export type Stage = "asking" | "connecting" | "waiting" | "lobby" | "playing" | "over" | "failed"

export type Status = {
	stage: Stage,
	--- The room's code, and the link that lets a friend in.
	code: string,
	link: string,
	--- Whether the other player is connected.
	is_together: boolean,
	--- Who has called `ready` for the next run.
	is_ready: boolean,
	is_other_ready: boolean,
	--- While the run waits for the other player or the relay, how long it will still wait.
	seconds_left: number?,
	--- The seconds from sending a command to its landing, and the round trip that this follows.
	delay: number,
	round_trip: number,
	--- When it is over: whether it was played out, given up, or counts for neither player.
	ending: ("finished" | "conceded" | "void")?,
	--- What the player should be told.
	message: string?,
}

export type Posted = { name: string, args: { [string]: any } }

export type Module = {
	--- The relay that this site, export or command line names, and whether this machine can be a relay itself.
	places: () -> { relay: string?, can_host_here: boolean },
	--- Opens a new room on a relay, or with nil on this machine, for its own network. Returns true, or false and why.
	host: (relay: string?) -> (boolean, string?),
	--- Enters a friend's room by its link, or by its code if a relay is named. Returns true, or false and why.
	join: (link: string) -> (boolean, string?),
	--- The link of a run that was cut short a moment ago. `join` takes it up again.
	interrupted: () -> string?,
	--- Enters for the next run with plain data, such as a deck. The other player sees it only once they are ready too.
	--- Returns true, or false and why.
	ready: (entry: any) -> (boolean, string?),
	--- Gives up the run that is under way, and stays in the room.
	concede: () -> (),
	--- Leaves the room, which gives up any run that is under way. That run stays to be looked at until it is stopped.
	leave: () -> (),
	--- How things stand, or nil outside a room.
	status: () -> Status?,
	--- This player's commands that have not landed yet, oldest first, so that screens can answer at once.
	posted: () -> { Posted },
	--- Takes the reasons for which this player's commands were refused as they landed.
	refusals: () -> { string },
}

return (nil :: any) :: Module
