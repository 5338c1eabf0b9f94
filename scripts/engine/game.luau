--!strict
--- What makes a package a game: how a run starts, ticks and ends, and what a player may see of it.

local random = require("./random")

export type Outcome = "win" | "loss" | "draw"

--- What `trellis sim` records of a run.
export type Report = {
	--- Sampled each time `progress` rises, for curves, and at the end.
	metrics: { [string]: number },
	--- What the run is grouped by, such as its map.
	labels: { [string]: string }?,
	--- For each content kind, the ids that the player has used.
	picks: { [string]: { string } }?,
}

--- What lets two people play a game over a network, as players 1 and 2. Online, the engine sets the `player` argument
--- of each command to whoever sent it, so only a command that declares `player = "integer?"` can be sent. An award is
--- paid to the player that its own `player` argument names, or else to both, and only once both agree on the result.
export type Online = {
	--- What a bot brings to a run, such as a deck.
	entry: (options: { [string]: string }, generator: random.Generator) -> any,
	--- Why an entry is not legal, or nil. It may be anything at all, as it comes from a stranger.
	check: (entry: any) -> string?,
	--- Makes the set-up from the two players' entries.
	setup: (entries: { any }, generator: random.Generator) -> any,
	--- The command by which a player gives up. The engine sends it for one who leaves or stays away.
	concede: string,
}

export type Definition = {
	--- Fills the empty world. `setup` is plain data, copied from the profile by the screens, and is untrusted in a
	--- replay: raise an error that gives the reason if it is illegal.
	start: (setup: any) -> (),
	--- The set-up choices that `trellis sim --option NAME=VALUE` accepts, each with its legal values.
	options: (() -> { [string]: { string } })?,
	--- Builds a set-up for bots from the options given; the rest take defaults or are drawn from `generator`.
	setup: (options: { [string]: string }, generator: random.Generator) -> any,
	--- Whether time passes now. A turn-based game returns false while it waits. The default is always.
	ticking: (() -> boolean)?,
	--- How the run ended for player 1, or nil while it goes on. No tick runs while there is an outcome; commands still may.
	outcome: () -> Outcome?,
	--- What a player can see, as fresh plain data. It is all that a bot knows of the world. Offline it is player 1's.
	view: (player: number) -> any,
	--- Opts in to online play.
	online: Online?,
	--- How far the run has come, in the game's own unit (turn, wave, second).
	progress: (() -> number)?,
	--- The game's metrics.
	report: (() -> Report)?,
}

--- One line of the answer to "why is this stat 37?". `entry` is any table from content; it gives the file and line.
export type Part = { label: string, op: string, amount: number, entry: any?, field: string? }
export type Stat = { name: string, value: number, parts: { Part } }

--- A stored world, as a migration sees it.
export type Stored = { components: { [string]: { [number]: any } }, resources: { [string]: any } }

export type Module = {
	--- Declares the game. The tick rate is in `game.ron`.
	define: (definition: Definition) -> (),
	--- Adds a step to every tick. Steps run in the order added, unless `place` names a neighbour.
	system: (name: string, run: () -> (), place: { before: string?, after: string? }?) -> (),
	--- Tells the editor's inspector the stats of an entity. Return an empty list for entities that are not yours.
	explain: (stats: (entity: number) -> { Stat }) -> (),
	--- Declares a change to stored worlds. It runs once on each save or live run that has its package and not it.
	migration: (name: string, migrate: (stored: Stored) -> ()) -> (),
	--- Declares that a content id has a new name. The references of that kind in saves, profiles and live runs follow
	--- it. `kind` is needed only if more than one kind has the new id.
	rename: (old_id: string, new_id: string, kind: string?) -> (),
	--- Ticks per second.
	tick_rate: () -> number,
}

return (nil :: any) :: Module
