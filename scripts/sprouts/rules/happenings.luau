--!strict
-- The events of a run. They carry enough for a screen to replay a whole resolution after it has happened.
local events = require("@engine/events")

local function define<T>(name: string, doc: string): events.Event<T>
	return events.define(name, doc)
end

--- What a hex holds, as the player sees it.
export type Spot = {
	entity: number,
	q: number,
	r: number,
	kind: "totem" | "tile" | "decay" | "decay_totem",
	id: string?,
	name: string,
	art: string,
	hp: number?,
	max_hp: number?,
	--- Turns until the Decay attacks.
	warning: number?,
	--- The Sprout posted here.
	sprout: number?,
	can_post: boolean,
	has_recipes: boolean,
	converter: boolean,
	paused: boolean,
}

type Event<T> = events.Event<T>
type At = { q: number, r: number }
type Grown = { q: number, r: number, spot: Spot?, tile: string, was: string?, from_q: number?, from_r: number? }
type Rot = { q: number, r: number, spot: Spot?, cause: string?, totem: boolean?, hp: number?, amount: number? }
type Warned = { q: number, r: number, spot: Spot?, turns: number? }
type Gain = { resource: string, amount: number, wasted: number, stock: number, cause: string, q: number?, r: number? }
type Member = { sprout: number, kind: string?, level: number?, amount: number?, item: string?, q: number?, r: number? }
export type Fight = { battle_id: number, kind: string, q: number, r: number, result: string? }
type Act = { side: string, slot: number, attack: string? }
export type Blow = { side: string, slot: number, by_side: string, by_slot: number, amount: number, hp: number }

return table.freeze({
	turn_started = define("turn_started", "A turn has begun.") :: Event<{ turn: number }>,
	step_started = define("step_started", "A step of the resolution begins.") :: Event<{ step: string, name: string }>,
	run_ended = define("run_ended", "The run is won or lost.") :: Event<{ outcome: string, cause: string }>,
	unlocked = define("unlocked", "Later runs gain something.") :: Event<{ kind: string, id: string, name: string }>,

	commune_offered = define("commune_offered", "The Commune has drawn its cards.") :: Event<{ cards: { string } }>,
	card_chosen = define("card_chosen", "A card is now the tile in hand.") :: Event<{ tile: string }>,
	tile_discarded = define("tile_discarded", "The tile in hand had nowhere to go.") :: Event<{ tile: string }>,
	core_changed = define("core_changed", "A tile was pinned or unpinned.") :: Event<{ tile: string, pinned: boolean }>,

	tile_placed = define("tile_placed", "The player placed a tile.") :: Event<Grown>,
	tile_spawned = define("tile_spawned", "An effect grew a tile.") :: Event<Grown>,
	tile_transformed = define("tile_transformed", "A tile became another.") :: Event<Grown>,
	tile_fell = define("tile_fell", "The Decay overtook a Life tile.") :: Event<Grown>,
	artefact_claimed = define("artefact_claimed", "An artefact was found.") :: Event<At & { artefact: string, new: boolean }>,

	decay_spread = define("decay_spread", "The Decay claimed an empty hex.") :: Event<Rot>,
	decay_damaged = define("decay_damaged", "A Decay tile lost HP, and still stands.") :: Event<Rot>,
	decay_removed = define("decay_removed", "A hex was freed of Decay.") :: Event<Rot>,
	decay_surged = define("decay_surged", "The Decay has grown fiercer for good.") :: Event<{ surges: number }>,
	warning_changed = define("warning_changed", "A warning began, drew nearer or ended.") :: Event<Warned>,
	decay_attacked = define("decay_attacked", "A warning ran out.") :: Event<At & { from_q: number, from_r: number }>,

	resource_changed = define("resource_changed", "A stock rose or fell, or a gain was wasted.") :: Event<Gain>,
	item_found = define("item_found", "An item went into the bag.") :: Event<{ item: string, q: number?, r: number? }>,
	recipe_used = define("recipe_used", "A trade was made at a tile.") :: Event<At & { recipe: string }>,
	converter_paused = define("converter_paused", "A converter was paused or resumed.") :: Event<At & { paused: boolean }>,
	tier_raised = define("tier_raised", "The Totem rose a tier.") :: Event<{ tier: number }>,

	sprout_bloomed = define("sprout_bloomed", "A Sprout joined the roster.") :: Event<Member>,
	sprout_levelled = define("sprout_levelled", "A Sprout rose a level.") :: Event<Member>,
	sprout_healed = define("sprout_healed", "A Sprout regained HP at the end of a turn.") :: Event<Member>,
	sprout_died = define("sprout_died", "A Sprout is gone for the run.") :: Event<Member>,
	sprout_moved = define("sprout_moved", "A Sprout took or left a slot or a post.") :: Event<Member>,
	sprout_equipped = define("sprout_equipped", "A Sprout's item changed.") :: Event<Member>,

	battle_started = define("battle_started", "A battle has begun.") :: Event<Fight>,
	battle_resolved = define("battle_resolved", "A battle is decided.") :: Event<Fight>,
	battle_closed = define("battle_closed", "A battle's outcome has reached the map.") :: Event<Fight>,
	fighter_acted = define("fighter_acted", "A fighter uses its attack.") :: Event<Act>,
	fighter_hit = define("fighter_hit", "A fighter took damage.") :: Event<Blow>,
	fighter_healed = define("fighter_healed", "A fighter was healed.") :: Event<Blow>,
	fighter_died = define("fighter_died", "A fighter is out of the battle.") :: Event<Act>,
})
