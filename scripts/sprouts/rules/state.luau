--!strict
-- Everything that a run remembers.
local engine_content = require("@engine/content")
local world = require("@engine/world")

type Entity = world.Entity

export type Hex = { q: number, r: number }
export type Counts = { [string]: number }
export type Phase = "commune" | "player" | "resolving" | "defence" | "battle" | "battle_over" | "over"
export type Side = "sprouts" | "smogs"
export type Result = "win" | "loss"

--- A Life tile. The Totem is one too, and its `id` is then a Totem's.
export type Tile = {
	id: string,
	--- The first turn in whose resolution its effects run.
	active_from: number,
	paused: boolean,
	--- The turn on which each recipe was last used here.
	recipes_used: Counts,
}

export type Decay = { hp: number, totem: boolean }
export type Smog = { kind: string, level: number, slot: number, hp: number }

export type Sprout = {
	kind: string,
	level: number,
	hp: number,
	dead: boolean,
	--- What is left over from Soul Seeds.
	credit: number,
	slot: number?,
	post: Entity?,
	item: string?,
}

--- A Sprout or a Smog as it stands in a battle.
export type Fighter = {
	side: Side,
	slot: number,
	kind: string,
	level: number,
	hp: number,
	max_hp: number,
	--- What its HP was multiplied by on the way in.
	hp_factor: number,
	attack: number,
	attack_pct: number,
	heal_pct: number,
	defense: number,
	--- What rounding has taken from its blows so far, which the next one adds.
	carry: number,
	--- Ticks between its acts, and the battle tick of the next.
	wait: number,
	ready_at: number,
	sprout: Entity?,
	item: string?,
}

--- One column of the map, from row `low` to row `high`.
export type Column = { q: number, low: number, high: number }

export type Land = {
	columns: { Column },
	--- Where the Totem stands, or stood.
	home: Hex,
	--- The terrain on each hex that has any, by key.
	terrain: { [number]: string },
	--- Keys of the hexes that have ever held a Life tile.
	trodden: { number },
	--- Keys of the hexes freed of Decay this turn.
	freed: { number },
	--- Keys of the hexes that have changed since `on_adjacency_change` last fired.
	stirred: { number },
}

export type Run = {
	map: string,
	totem: string,
	tier: number,
	--- The step of difficulty, from 0.
	difficulty: number,
	--- Whether the Decay was drawn to have stronger guards and grow faster in this run.
	ravenous: boolean,
	--- The kinds of Sprout that bloom, in order.
	kinds: { string },
	turn: number,
	phase: Phase,
	--- The step of the resolution that is under way.
	step: string?,
	attacked: boolean,
	--- How often the Decay has attacked in this turn.
	assaults: number,
	outcome: Result?,
	cause: string?,
}

--- Stocks are in hundredths.
export type Stores = { stock: Counts, bag: Counts }

export type Commune = {
	--- The lifetime counts that the run began with. They decide which tiles it is offered.
	deeds: Counts,
	core: { string },
	cards: { string },
	picked: Counts,
	--- How often each tile has been on offer. Only a balance run that asks for it keeps this count.
	offered: Counts?,
	--- The tiles that this run is never offered.
	banned: { string }?,
	last_picked: string?,
	hand: string?,
}

--- Who fights over what: `foe` is the Decay, and `tile` the Life tile under attack in a defence.
export type Contest = { foe: Entity, tile: Entity? }

export type Battle = {
	id: number,
	ticks: number,
	--- In the order that they act.
	fighters: { Entity },
	contest: Contest?,
	result: Result?,
}

export type Unlock = { kind: string, id: string }

--- Who guards a Decay Totem: an id of the kind `guards`, and the kind of Smog in each slot, by the slot's name.
export type Guard = { id: string, smogs: { [string]: string } }

--- What a hex came to hold on a turn: a Life tile, Decay or nothing.
export type Change = { turn: number, key: number, tile: string?, decay: ("tile" | "totem")? }

export type Tally = {
	--- This run's counts, by name.
	counts: Counts,
	--- The profile's lifetime counts, with this run's added.
	deeds: Counts,
	unlocks: { Unlock },
	--- The company that guards the first Decay Totem, which balance runs are grouped by.
	first_guard: string?,
}

local run: Run = {
	map = "",
	totem = "",
	tier = 1,
	difficulty = 0,
	ravenous = false,
	kinds = {},
	turn = 0,
	phase = "commune",
	attacked = false,
	assaults = 0,
}
local land: Land = { columns = {}, home = { q = 0, r = 0 }, terrain = {}, trodden = {}, freed = {}, stirred = {} }
local stores: Stores = { stock = {}, bag = {} }
local commune: Commune = { deeds = {}, core = {}, cards = {}, picked = {} }
local battle: Battle = { id = 0, ticks = 0, fighters = {} }
local tally: Tally = { counts = {}, deeds = {}, unlocks = {} }
local chronicle: { changes: { Change } } = { changes = {} }

local tile: Tile = { id = "", active_from = 0, paused = false, recipes_used = {} }
local sprout: Sprout = { kind = "", level = 1, hp = 1, dead = false, credit = 0 }
local guard: Guard = { id = "", smogs = {} }
local squad: { smogs: { Smog } } = { smogs = {} }
local fighter: Fighter = {
	side = "sprouts",
	slot = 1,
	kind = "",
	level = 1,
	hp = 1,
	max_hp = 1,
	hp_factor = 1,
	attack = 0,
	attack_pct = 0,
	heal_pct = 0,
	defense = 0,
	carry = 0,
	wait = 1,
	ready_at = 1,
}

local keyed_by = engine_content.map

-- The copies of the lifetime counts are declared as plain. They name every map and artefact that the player has ever
-- won or found, and a run must not need a mod for that alone.
local commune_ids = {
	core = { "tiles" },
	cards = { "tiles" },
	picked = keyed_by("tiles"),
	last_picked = "tiles",
	hand = "tiles",
	offered = keyed_by("tiles"),
	banned = { "tiles" },
}
local tally_ids = {
	counts = keyed_by("maps|artefacts|difficulties"),
	unlocks = { { id = "maps|totems|tiles|sprouts|difficulties" } },
	first_guard = "guards",
}

return table.freeze({
	run = world.resource("run", run, { map = "maps", totem = "totems", kinds = { "sprouts" } }),
	land = world.resource("land", land, { terrain = keyed_by(nil, "terrains") }),
	stores = world.resource("stores", stores, { stock = keyed_by("resources"), bag = keyed_by("items") }),
	commune = world.resource("commune", commune, commune_ids),
	battle = world.resource("battle", battle, {}),
	tally = world.resource("tally", tally, tally_ids),
	chronicle = world.resource("chronicle", chronicle, { changes = { { tile = "tiles|totems" } } }),

	Hex = world.component("Hex", { q = 0, r = 0 }, {}),
	Tile = world.component("Tile", tile, { id = "tiles|totems", recipes_used = keyed_by("recipes") }),
	Decay = world.component("Decay", { hp = 1, totem = false }, {}),
	Warning = world.component("Warning", { turns = 0 }, {}),
	Guard = world.component("Guard", guard, { id = "guards", smogs = keyed_by(nil, "smogs") }),
	Squad = world.component("Squad", squad, { smogs = { { kind = "smogs" } } }),
	Artefact = world.component("Artefact", { id = "", q = 0, r = 0 }, { id = "artefacts" }),
	Sprout = world.component("Sprout", sprout, { kind = "sprouts", item = "items" }),
	Fighter = world.component("Fighter", fighter, { kind = "sprouts|smogs", item = "items" }),
})
