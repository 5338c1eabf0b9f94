--!strict
--- All that a mod of Tower Merge may rely on, beside `@tower-merge/content`, `@engine` and `@lib`. Rules, screens and
--- tests can all require it, and get the `Module` at the end. Places are cells, with the `x` and `y` of the map: the
--- first is (1, 1), and a whole number is a cell's middle. Distances are in cells too. A second is 60 ticks.
---
--- A tick's systems, for the `before` and `after` of `game.system`, are in order: clock, spawns, abilities, pulses,
--- healing, movement, expiry, attacks, fates (deaths, then leaks) and wave_end.
local commands = require("@engine/commands")
local effects = require("@engine/effects")
local events = require("@engine/events")
local random = require("@engine/random")
local rules = require("@engine/rules")
local space = require("@engine/space")
local statuses = require("@engine/statuses")
local world = require("@engine/world")

local afflictions = require("./rules/afflictions")
local atlas = require("./rules/atlas")
local attacks = require("./rules/attacks")
local awards = require("./rules/awards")
local board = require("./queries/board")
local bosses = require("./rules/bosses")
local changes = require("./rules/changes")
local content = require("./content")
local course = require("./rules/course")
local crowd = require("./rules/crowd")
local damage = require("./rules/damage")
local describe = require("./queries/describe")
local enemies = require("./rules/enemies")
local evolution = require("./rules/evolution")
local fates = require("./rules/fates")
local fusion = require("./rules/fusion")
local growth = require("./rules/growth")
local happenings = require("./rules/happenings")
local healing = require("./rules/healing")
local merging = require("./rules/merging")
local ops = require("./rules/ops")
local pacing = require("./rules/pacing")
local purse = require("./rules/purse")
local records = require("./queries/records")
local schedule = require("./rules/schedule")
local shapes = require("./rules/shapes")
local spawning = require("./rules/spawning")
local state = require("./rules/state")
local stats = require("./rules/stats")
local targeting = require("./rules/targeting")
local waves = require("./rules/waves")

-- The types are spelled out because the reference page is made from them. The type checker holds each to the private
-- type that it repeats, so a field that is added there must be added here.

export type Entity = world.Entity

--- What a tower has grown into. `origin` is the stage that it was spawned at, or the best one merged into it.
export type Growth = { species: string, level: number, dp: number, origin: string }

--- A tower's row. Change it only through `train_tower`, `transform_tower` and the commands.
export type Tower = {
	species: string,
	level: number,
	dp: number,
	origin: string,
	x: number,
	y: number,
	--- Set only when the player has chosen one.
	priority: string?,
	--- The DigiBytes that went into it.
	invested: number,
	--- It can attack at 1.
	charge: number,
	--- Hundredths of a life restored in this wave.
	healed: number,
	kills: number,
	damage: number,
}

--- What a tower is to have in place of level 1, no DP and its own stage as its Origin.
export type Upbringing = { level: number?, dp: number?, origin: string? }

--- A tower's numbers. `reach` is the radius in which it finds targets, and `dps` is against one neutral, unarmoured enemy.
export type Stats = {
	damage: number,
	attacks_per_second: number,
	range: number,
	reach: number,
	armor_pierce: number,
	dps: number,
	hits_flying: boolean,
	priority: string,
}

--- A tower as the rule `attack` gets it. `stats` includes auras, and the numbers after it statuses too. Only read it.
export type Post = {
	entity: Entity,
	tower: Tower,
	species: content.Species,
	levelled_damage: number,
	stats: Stats,
	damage: number,
	armor_pierce: number,
	charge_step: number,
	reach: number,
	stretches: number,
}

--- An enemy's row. Change it through `hurt`, `mend`, `shift` and `afflict`.
export type Enemy = {
	species: string,
	--- A boss has a rank instead.
	type: string?,
	modifiers: { string },
	wave: number,
	health: number,
	max_health: number,
	--- Which of the map's paths it walks: 1, or 2 for `second_path`.
	lane: number,
	--- How far it is along the path, and how much of that it walked in the last tick.
	distance: number,
	step: number,
	--- A minion or a copy: it pays nothing and does not split.
	offspring: boolean,
	purged: boolean,
	--- The last tick on which hard control cannot land.
	immune_until: number,
	--- The once-only statuses that it has had.
	suffered: { [string]: boolean },
	last_hit: Entity?,
	--- The towers with `kill` effects that have hurt it.
	claimants: { Entity },
}

--- The second row of an enemy that is a boss. `ready` is the tick of an ability's next use, and `id` names the boss of a
--- listed wave.
export type Boss = {
	rank: string,
	id: string?,
	fatal: boolean,
	returns: boolean,
	abilities: { { id: string, ready: number } },
}

--- What stays the same through an enemy's life. `speed` is in cells a second. It and `armor` are before statuses.
export type Traits = {
	attribute: string,
	flying: boolean,
	boss: boolean,
	speed: number,
	armor: number,
	regeneration: number,
	control_time: number,
	effects: { content.Effect },
}

--- One of the map's paths, measured. A mod may rely only on its `length`.
export type Lane = atlas.Lane

--- An enemy with its place and its numbers, statuses included. `pace` and `regeneration` are for one tick. Only read it.
export type Walker = {
	entity: Entity,
	enemy: Enemy,
	traits: Traits,
	x: number,
	y: number,
	lane: Lane,
	leg: number,
	pace: number,
	armor: number,
	healing: number,
	regeneration: number,
	damage_taken: number,
	targetable: boolean,
}

--- An enemy that has yet to enter. Without a type or `boss`, it takes its species' type, and without a lane the first.
export type Recruit = {
	species: string,
	type: string?,
	modifiers: { string }?,
	boss: Leader?,
	offspring: boolean?,
	lane: number?,
}
export type Leader = { rank: string, abilities: { string }, fatal: boolean?, returns: boolean?, id: string? }

--- What a status is to have in place of its entry's strength and length, and the tower that it comes from.
export type Affliction = { strength: number?, ticks: number?, source: Entity? }

--- Time stands still while the run is "waiting", unless waves start by themselves.
export type Phase = "waiting" | "countdown" | "fighting" | "won" | "lost"

export type Run = {
	starter: string,
	--- An id of `maps`, or "" for the map in `map.ron`.
	map: string,
	difficulty: string,
	campaign: string,
	--- A run that goes on after a defeat earns no medal and no place on the leaderboard.
	unranked: boolean,
	digibytes: number,
	lives: number,
	--- The wave that is running, or the next one, by its number in the list of waves. `wave_place` gives what is shown.
	wave: number,
	cleared: number,
	phase: Phase,
	--- Ticks left of the break, of the countdown, or until the next enemy enters.
	timer: number,
	--- How many of the wave's line-up have entered.
	spawned: number,
	auto_start: boolean,
	--- Whether play goes on after the last listed wave.
	endless: boolean,
	--- Hundredths of a life: towards the next one, and restored in this wave.
	heal_meter: number,
	healed: number,
	--- The running wave, or the last one.
	summary: { wave: number, kills: number, total: number, leaks: number, earned: number, healed: number },
	--- The share of its path that the furthest enemy of that wave walked.
	deepest: number,
	--- The enemy that ended the run, and whether it would have at any number of lives.
	breach: { species: string, fatal: boolean }?,
}

--- The run's statistics. `owned` is by species, and `met` by enemy.
export type Tally = {
	ticks: number,
	kills: number,
	leaks: number,
	earned: number,
	spent: number,
	spawns: number,
	levels: number,
	merges: number,
	digivolutions: number,
	fusions: number,
	sales: number,
	healed: number,
	bosses: number,
	best_stage: string,
	best_dp: number,
	endless_kills: number,
	endless_ticks: number,
	--- The most of its path that an enemy has walked since the last tenth wave, and the tens in which none walked two thirds.
	deepest: number,
	quiet_tens: number,
	owned: { [string]: boolean },
	met: { [string]: boolean },
}

--- What a run starts from. With `endless`, it goes on past its victory without asking.
export type Setup = {
	starter: string,
	map: string?,
	difficulty: string?,
	campaign: string?,
	auto_start: boolean?,
	endless: boolean?,
}

--- What outlives a run. An entry of the leaderboard counts its kills and seconds from the first endless wave.
export type Records = {
	owned: { [string]: boolean },
	met: { [string]: boolean },
	best_wave: number,
	wins: number,
	losses: number,
	medals: { Award },
	leaderboard: { Entry },
}
export type Award = { map: string, difficulty: string, campaign: string, medal: string }
export type Entry = { starter: string, map: string?, difficulty: string?, wave: number, kills: number, seconds: number }

--- One enemy's part in an attack. `share` comes from the shape, `multiplier` from attributes and `boost` from effects.
export type Hit = {
	enemy: Entity,
	x: number,
	y: number,
	share: number,
	multiplier: number,
	boost: number,
	damage: number,
}

--- The status that an effect belongs to, and its strength there.
export type Within = { status: content.Status, strength: number }

--- The decisions of the game. A refusal is words for the player, or nil if there is none.
export type Rules = {
	--- Gives a new run its DigiBytes, lives and starter.
	open_run: rules.Handle<(Setup), ()>,

	--- The price of a stage: at random, or of an attribute.
	spawn_price: rules.Handle<(string, string?), (number)>,
	--- The species that a spawn of a stage and an attribute can give.
	spawn_pool: rules.Handle<(string, string), ({ string })>,
	--- Draws the species of a spawn of a stage, and of an attribute if one was asked for.
	spawn_draw: rules.Handle<(string, string?), (string)>,
	--- The price of going from one level to a higher one.
	level_price: rules.Handle<(number, number), (number)>,
	level_cap: rules.Handle<(Growth), (number)>,
	--- The level that a tower needs to digivolve or fuse.
	ready_level: rules.Handle<(Growth), (number)>,
	--- The highest stage that a tower's Origin lets it reach.
	stage_limit: rules.Handle<(Growth), (content.Stage)>,
	sell_value: rules.Handle<(Tower), (number)>,
	--- What a species can digivolve into at a DP.
	evolution_offers: rules.Handle<(string, number), ({ string })>,
	digivolve_fee: rules.Handle<(Growth), (number)>,
	digivolve_refusal: rules.Handle<(Growth), (string?)>,
	--- These three get the tower that survives, then the one that it absorbs.
	merge_refusal: rules.Handle<(Growth, Growth), (string?)>,
	merge_dp: rules.Handle<(Growth, Growth), (number)>,
	merge_origin: rules.Handle<(Growth, Growth), (string)>,
	--- What two towers would fuse into, or nil if they are no DNA pair.
	dna_result: rules.Handle<(Growth, Growth), (Growth?)>,
	--- The price of fusing into a species.
	dna_fee: rules.Handle<(string), (number)>,
	dna_refusal: rules.Handle<(Growth), (string?)>,

	--- The answers of these five are kept. If a wrapper's answer changes with the mod's state, call `refresh` then.
	dp_bonus: rules.Handle<(Growth), (number)>,
	levelled_damage: rules.Handle<(Growth), (number)>,
	levelled_speed: rules.Handle<(Growth), (number)>,
	hits_flying: rules.Handle<(string), (boolean)>,
	enemy_traits: rules.Handle<(Enemy, Boss?), (Traits)>,

	--- Whom a tower attacks, given its priority and the enemies in reach, oldest first.
	pick_target: rules.Handle<(string, Tower, { Entity }), (Entity?)>,
	--- Carries out one attack on a target: the roll, the damage to everyone hit, then the effects.
	attack: rules.Handle<(Post, Entity), ()>,
	--- The hits of an attack on a target, yet to be dealt. The target's is first, and those on one enemy come together.
	attack_hits: rules.Handle<(content.Attack?, Entity, space.Filter), ({ Hit })>,
	--- Whether an attack brings its species' effects with it.
	effect_roll: rules.Handle<(content.Species, Tower), (boolean)>,
	--- What the attacker's attribute multiplies damage by against the defender's.
	attribute_multiplier: rules.Handle<(string, string), (number)>,
	--- What is left of a hit, given its amount, the armour, the share of that which is pierced, the tower and the enemy.
	hit_damage: rules.Handle<(number, number, number, Entity, Entity), (number)>,
	status_resisted: rules.Handle<(Walker, content.Status), (boolean)>,
	--- How long a status lasts on an enemy, given its usual length.
	status_ticks: rules.Handle<(Walker, content.Status, number), (number)>,
	--- The status that is kept when one lands again, given the new one and the old.
	status_renewal: rules.Handle<(statuses.Status, statuses.Status), (statuses.Status)>,
	--- How many hundredths of a life a tower may still restore in this wave.
	heal_allowance: rules.Handle<(Tower), (number)>,
	--- The words for what an effect's op does. The default is the text `effect.op.OP`.
	effect_text: rules.Handle<(effects.Effect, Within?), (string)>,

	--- The enemies of a wave, in order. In these three, all chance must come from the generator.
	wave_line_up: rules.Handle<(number, random.Generator), ({ Recruit })>,
	endless_groups: rules.Handle<(number, random.Generator), ({ content.Group })>,
	endless_boss: rules.Handle<(number, random.Generator), (Recruit?)>,
	--- The health of a standard enemy in a wave, before the campaign, the difficulty and the map.
	wave_health: rules.Handle<(number), (number)>,
	--- The health with which an enemy enters in a wave.
	enemy_health: rules.Handle<(Recruit, number), (number)>,
	--- What a wave multiplies speed by, and adds to armour.
	endless_scaling: rules.Handle<(number), (number, number)>,
	--- The ticks between two enemies of a wave.
	spawn_gap: rules.Handle<(number), (number)>,
	--- What a wave pays for clearing it, and for each kill, before the campaign's `pay`.
	wave_rewards: rules.Handle<(number), (number, number)>,
	--- The lives granted for clearing a wave.
	bonus_lives: rules.Handle<(number), (number)>,
	--- The id of the medal that the run earns if it is won as it stands.
	medal: rules.Handle<(), (string?)>,
	kill_reward: rules.Handle<(Enemy, Boss?), (number)>,
	--- The lives lost when an enemy reaches the base.
	leak_cost: rules.Handle<(Enemy, Boss?), (number)>,
	--- A boss uses an ability. Returns the ticks until it may again.
	use_ability: rules.Handle<(Entity, content.Ability), (number)>,
	--- The enemy that a summoner calls, given the minions' type.
	minion_species: rules.Handle<(Enemy, string), (string)>,
}

--- The rule that carries out one of the game's effect ops on its targets. The schema `Effect` says what each does.
export type Op = rules.Handle<(effects.Cast, { Entity }), ()>
export type Ops = {
	boost: Op,
	execute: Op,
	mend: Op,
	purge: Op,
	restore: Op,
	shift: Op,
	split: Op,
	summon: Op,
	wound: Op,
}

export type AtTower = { tower: Entity, species: string, x: number, y: number }
export type AtEnemy = { enemy: Entity, x: number, y: number }
export type AtWave = { wave: number }
--- The species and the cell of the tower that is gone.
export type Absorbed = { other: string, other_x: number, other_y: number }

export type TowerSpawned = AtTower & { price: number }
export type TowerLevelled = AtTower & { level: number, levels: number, price: number }
export type TowerDigivolved = AtTower & { from: string }
export type TowersMerged = AtTower & Absorbed & { dp: number }
export type TowersFused = AtTower & Absorbed & { from: string }
export type TowerMoved = AtTower & { from_x: number, from_y: number }
export type TowerSold = AtTower & { refund: number }
export type PriorityChanged = { tower: Entity, priority: string }
export type Attacked = AtTower & { shape: string?, size: number?, hits: { Hit } }
export type EnemyEntered = AtEnemy & {
	species: string,
	type: string?,
	modifiers: { string },
	boss: boolean,
	offspring: boolean,
}
export type EnemyWounded = AtEnemy & { damage: number, status: string? }
export type EnemyMended = AtEnemy & { amount: number }
export type EnemyKilled = AtEnemy & { species: string, reward: number, boss: boolean, tower: Entity? }
export type EnemyLeaked = AtEnemy & { species: string, lives: number, boss: boolean }
export type BossReturned = AtEnemy & { species: string }
export type StatusApplied = { holder: Entity, status: string, x: number, y: number }
export type AbilityUsed = { boss: Entity, species: string, ability: string, x: number, y: number }
export type LifeGained = { lives: number, tower: Entity?, x: number?, y: number? }
export type WaveCleared = {
	wave: number,
	kills: number,
	total: number,
	leaks: number,
	earned: number,
	healed: number,
	reward: number,
}
export type RunLost = { wave: number, fatal: boolean }

--- Rules hear an event with its handle's `on`, and screens with `play.on(handle, function(event: api.TYPE) ... end)`.
export type Events = {
	--- A tower was bought, or the starter arrived.
	tower_spawned: events.Handle<TowerSpawned>,
	tower_levelled: events.Handle<TowerLevelled>,
	tower_digivolved: events.Handle<TowerDigivolved>,
	towers_merged: events.Handle<TowersMerged>,
	towers_fused: events.Handle<TowersFused>,
	tower_moved: events.Handle<TowerMoved>,
	tower_sold: events.Handle<TowerSold>,
	priority_changed: events.Handle<PriorityChanged>,
	--- The first hit is on the tower's target.
	attacked: events.Handle<Attacked>,
	enemy_entered: events.Handle<EnemyEntered>,
	--- Something other than an attack hurt an enemy, such as a Burn.
	enemy_wounded: events.Handle<EnemyWounded>,
	enemy_mended: events.Handle<EnemyMended>,
	--- An enemy was finished off outright.
	enemy_executed: events.Handle<AtEnemy>,
	--- An enemy lost its modifiers' bonuses.
	enemy_purged: events.Handle<AtEnemy>,
	--- The enemy is despawned just after each of these two, unless it is a boss that returns.
	enemy_killed: events.Handle<EnemyKilled>,
	enemy_leaked: events.Handle<EnemyLeaked>,
	--- A boss that got through entered the path again.
	boss_returned: events.Handle<BossReturned>,
	--- A status is landing on one who lacked it.
	status_applied: events.Handle<StatusApplied>,
	ability_used: events.Handle<AbilityUsed>,
	life_gained: events.Handle<LifeGained>,
	--- The countdown to a wave began, and ended.
	wave_called: events.Handle<AtWave>,
	wave_started: events.Handle<AtWave>,
	wave_cleared: events.Handle<WaveCleared>,
	run_won: events.Handle<AtWave>,
	--- `fatal` says that a boss ended the run, whatever lives were left.
	run_lost: events.Handle<RunLost>,
	endless_started: events.Handle<AtWave>,
}

--- What a player can do in a run.
export type Commands = {
	--- Without an attribute, one is drawn.
	spawn: commands.Handle<{ x: number, y: number, stage: string, attribute: string? }>,
	level_up: commands.Handle<{ tower: Entity, levels: number? }>,
	digivolve: commands.Handle<{ tower: Entity, to: string }>,
	merge: commands.Handle<{ tower: Entity, sacrifice: Entity }>,
	--- The result takes the place of `tower`.
	fuse: commands.Handle<{ tower: Entity, partner: Entity }>,
	move: commands.Handle<{ tower: Entity, x: number, y: number }>,
	sell: commands.Handle<{ tower: Entity }>,
	set_priority: commands.Handle<{ tower: Entity, priority: string }>,
	--- Begins the countdown.
	start_wave: commands.Handle<{}>,
	set_auto_start: commands.Handle<{ enabled: boolean }>,
	--- Puts the whole world back as it was when the wave began, a mod's state included.
	restart_wave: commands.Handle<{}>,
	--- The same after a defeat. Send `forfeit_rank` next, which marks the run unranked and makes that wave wait.
	retry_wave: commands.Handle<{}>,
	forfeit_rank: commands.Handle<{}>,
	--- Moves or refunds the towers whose cells are gone. The play screen sends it when it finds one.
	resettle: commands.Handle<{}>,
	continue_endless: commands.Handle<{}>,
}

--- A command that changes the records. `name` is for `profile.award` and `profile.send`.
export type ProfileCommand<Args> = {
	name: string,
	check: rules.Handle<(Records, Args), (string?)>,
	apply: rules.Handle<(Records, Args), ()>,
}
export type ProfileCommands = {
	own_species: ProfileCommand<{ species: string }>,
	meet_enemy: ProfileCommand<{ species: string }>,
	clear_wave: ProfileCommand<{ wave: number, won: boolean? }>,
	earn_medal: ProfileCommand<Award>,
	lose_run: ProfileCommand<{}>,
	record_endless: ProfileCommand<Entry>,
}

--- The names by which a mod's screens reach this game through the kit. `@lib/playfield` and `@lib/hud` need none.
export type Screens = {
	--- For `screens.extend` and `tour.at`.
	play: "play",
	title: "title",
	--- For `panels.add_row`: the selected tower's sheet. Its subject has `entity`, `x` and `y`.
	tower_panel: "tower",
	--- The `space` of an `fx.burst` or `fx.float` that is to show on the field, at a `playfield.point`.
	field_space: "field",
}

export type Module = {
	rules: Rules,
	ops: Ops,
	events: Events,
	commands: Commands,
	profile_commands: ProfileCommands,
	screens: Screens,

	-- Reading, from anywhere.

	--- For `world.query`, `world.get` and `world.count`.
	Tower: world.Component<Tower>,
	Enemy: world.Component<Enemy>,
	Boss: world.Component<Boss>,
	--- Rules and tests may set the run's fields, such as `digibytes`, or `wave` while it waits.
	run: () -> Run,
	tally: () -> Tally,
	--- Only screens and tests can read the records.
	records: () -> Records,
	--- The refusal for a price that the player cannot pay, or nil.
	shortfall: (price: number) -> string?,
	--- Whether a place is on the map, path included; and whether a tower may stand there, taken or not.
	is_on_map: (x: number, y: number) -> boolean,
	is_cell: (x: number, y: number) -> boolean,
	--- Every cell on which a tower may stand.
	cells: () -> { { x: number, y: number } },
	--- How many paths the map has. The next two take the number of one, and by default the first.
	lane_count: () -> number,
	path_length: (lane: number?) -> number,
	--- The place at a distance along the path, then the heading there.
	path_point: (distance: number, lane: number?) -> (number, number, number, number),
	tower_at: (x: number, y: number) -> Entity?,
	--- A tower's numbers now, with auras and statuses.
	tower_stats: (tower: Entity) -> Stats,
	--- The numbers of a tower that stands alone. It need not exist.
	bare_stats: (tower: Growth) -> Stats,
	--- What a tower would be after absorbing another, as the merge dialog shows it.
	merge_result: (tower: Growth, sacrifice: Growth) -> Growth,
	--- An enemy's place and numbers, or nil for anything else. Do not keep it past the tick or the frame.
	walker: (enemy: Entity) -> Walker?,
	--- The enemies within a radius, fliers too, oldest first. The dying and the burrowed are left out.
	enemies_near: (x: number, y: number, radius: number) -> { Entity },
	--- The enemies of any wave, in the order in which they enter.
	line_up: (wave: number) -> { Recruit },
	--- A listed wave's place in the run, which is the number that the player sees.
	wave_place: (wave: number) -> number,
	--- How many enemies of the running wave are alive or still to come.
	remaining: () -> number,
	--- What the encyclopedia says that a species or a status does.
	describe_species: (id: string) -> { string },
	describe_status: (id: string) -> string,

	-- Changing, from a command's `apply`, a system, a listener or a test.

	--- Pays the player, as part of the wave's earnings.
	earn: (digibytes: number) -> (),
	--- It is an error to spend more than the player has, so refuse with `shortfall` first.
	spend: (digibytes: number) -> (),
	--- Adds lives, up to the most that a player can have.
	grant_lives: (lives: number) -> (),
	--- These four cost nothing and emit no event. `place_tower` needs an empty cell, and `transform_tower` sets the level to 1.
	place_tower: (species: string, x: number, y: number, upbringing: Upbringing?) -> Entity,
	train_tower: (tower: Entity, upbringing: Upbringing) -> (),
	transform_tower: (tower: Entity, species: string) -> (),
	remove_tower: (tower: Entity) -> (),
	--- Puts an enemy on the path: at its start and with the current wave's health, unless told otherwise.
	spawn_enemy: (recruit: Recruit, distance: number?, health: number?) -> Entity,
	--- Damages an enemy, whatever its armour and attribute, and returns what got through its statuses. One that is left
	--- with no health dies and pays in the next "fates", to the credit of `tower` if that is given.
	hurt: (enemy: Entity, amount: number, tower: Entity?) -> number,
	--- Gives an enemy a share of its full health, and returns how much it gained.
	mend: (enemy: Entity, share: number) -> number,
	--- Moves an enemy along the path, or back if the distance is negative.
	shift: (enemy: Entity, distance: number) -> (),
	--- Gives an enemy or a tower a status, by its id in `statuses`. Returns false if it was resisted.
	afflict: (holder: Entity, status: string, affliction: Affliction?) -> boolean,
	--- Works out every tower's stats and every enemy's traits again.
	refresh: () -> (),
}

local rule_handles: Rules = {
	-- `main.luau` declares this one, and cannot be required.
	open_run = rules.handle(rules.get("open_run") :: (Setup) -> ()),
	spawn_price = rules.handle(spawning.price),
	spawn_pool = rules.handle(spawning.pool),
	spawn_draw = rules.handle(spawning.draw),
	level_price = rules.handle(growth.level_price),
	level_cap = rules.handle(growth.level_cap),
	ready_level = rules.handle(growth.ready_level),
	stage_limit = rules.handle(growth.stage_limit),
	sell_value = rules.handle(growth.sell_value),
	evolution_offers = rules.handle(evolution.offers),
	digivolve_fee = rules.handle(evolution.fee),
	digivolve_refusal = rules.handle(evolution.refusal),
	merge_refusal = rules.handle(merging.refusal),
	merge_dp = rules.handle(merging.dp),
	merge_origin = rules.handle(merging.origin),
	dna_result = rules.handle(fusion.result),
	dna_fee = rules.handle(fusion.fee),
	dna_refusal = rules.handle(fusion.unready),
	dp_bonus = rules.handle(stats.dp_bonus),
	levelled_damage = rules.handle(stats.levelled_damage),
	levelled_speed = rules.handle(stats.levelled_speed),
	hits_flying = rules.handle(stats.hits_flying),
	enemy_traits = rules.handle(crowd.derive),
	pick_target = rules.handle(targeting.pick),
	attack = rules.handle(attacks.attack),
	attack_hits = rules.handle(shapes.spread),
	effect_roll = rules.handle(attacks.roll),
	attribute_multiplier = rules.handle(damage.attribute_multiplier),
	hit_damage = rules.handle(damage.after_armor),
	status_resisted = rules.handle(afflictions.resists),
	status_ticks = rules.handle(afflictions.duration),
	status_renewal = rules.handle(afflictions.renew),
	heal_allowance = rules.handle(healing.allowance),
	effect_text = rules.handle(describe.action),
	wave_line_up = rules.handle(schedule.compose),
	endless_groups = rules.handle(schedule.endless_groups),
	endless_boss = rules.handle(schedule.endless_boss),
	wave_health = rules.handle(pacing.health),
	enemy_health = rules.handle(enemies.full_health),
	endless_scaling = rules.handle(pacing.scaling),
	spawn_gap = rules.handle(pacing.gap),
	wave_rewards = rules.handle(pacing.rewards),
	bonus_lives = rules.handle(waves.bonus_lives),
	medal = rules.handle(awards.medal),
	kill_reward = rules.handle(fates.kill_reward),
	leak_cost = rules.handle(fates.leak_cost),
	use_ability = rules.handle(bosses.use),
	minion_species = rules.handle(ops.minion_species),
}

local function op(name: string): Op
	return rules.handle(rules.get(`op.{name}`) :: (effects.Cast, { Entity }) -> ())
end

local op_handles: Ops = {
	boost = op("boost"),
	execute = op("execute"),
	mend = op("mend"),
	purge = op("purge"),
	restore = op("restore"),
	shift = op("shift"),
	split = op("split"),
	summon = op("summon"),
	wound = op("wound"),
}

local event_handles: Events = {
	tower_spawned = events.handle(happenings.tower_spawned),
	tower_levelled = events.handle(happenings.tower_levelled),
	tower_digivolved = events.handle(happenings.tower_digivolved),
	towers_merged = events.handle(happenings.towers_merged),
	towers_fused = events.handle(happenings.towers_fused),
	tower_moved = events.handle(happenings.tower_moved),
	tower_sold = events.handle(happenings.tower_sold),
	priority_changed = events.handle(happenings.priority_changed),
	attacked = events.handle(happenings.attacked),
	enemy_entered = events.handle(happenings.enemy_entered),
	enemy_wounded = events.handle(happenings.enemy_wounded),
	enemy_mended = events.handle(happenings.enemy_mended),
	enemy_executed = events.handle(happenings.enemy_executed),
	enemy_purged = events.handle(happenings.enemy_purged),
	enemy_killed = events.handle(happenings.enemy_killed),
	enemy_leaked = events.handle(happenings.enemy_leaked),
	boss_returned = events.handle(happenings.boss_returned),
	status_applied = events.handle(happenings.status_applied),
	ability_used = events.handle(happenings.ability_used),
	life_gained = events.handle(happenings.life_gained),
	wave_called = events.handle(happenings.wave_called),
	wave_started = events.handle(happenings.wave_started),
	wave_cleared = events.handle(happenings.wave_cleared),
	run_won = events.handle(happenings.run_won),
	run_lost = events.handle(happenings.run_lost),
	endless_started = events.handle(happenings.endless_started),
}

local command_handles: Commands = {
	spawn = commands.get("spawn"),
	level_up = commands.get("level_up"),
	digivolve = commands.get("digivolve"),
	merge = commands.get("merge"),
	fuse = commands.get("fuse"),
	move = commands.get("move"),
	sell = commands.get("sell"),
	set_priority = commands.get("set_priority"),
	start_wave = commands.get("start_wave"),
	set_auto_start = commands.get("set_auto_start"),
	restart_wave = commands.get("restart_wave"),
	retry_wave = commands.get("retry_wave"),
	forfeit_rank = commands.get("forfeit_rank"),
	resettle = commands.get("resettle"),
	continue_endless = commands.get("continue_endless"),
}

-- As with `commands.get`, the engine does not know the type of the arguments.
local function profile_command(name: string): any
	local check, apply = rules.get(`profile.{name}.check`), rules.get(`profile.{name}.apply`)
	return { name = name, check = rules.handle(check), apply = rules.handle(apply) }
end

local profile_handles: ProfileCommands = {
	own_species = profile_command("own_species"),
	meet_enemy = profile_command("meet_enemy"),
	clear_wave = profile_command("clear_wave"),
	earn_medal = profile_command("earn_medal"),
	lose_run = profile_command("lose_run"),
	record_endless = profile_command("record_endless"),
}

local screens: Screens = { play = "play", title = "title", tower_panel = "tower", field_space = "field" }

local api: Module = {
	rules = rule_handles,
	ops = op_handles,
	events = event_handles,
	commands = command_handles,
	profile_commands = profile_handles,
	screens = screens,

	Tower = state.Tower,
	Enemy = state.Enemy,
	Boss = state.Boss,
	run = state.run,
	tally = state.tally,
	records = records.get,
	shortfall = purse.shortfall,
	is_on_map = board.is_on_map,
	is_cell = board.is_cell,
	cells = function()
		return board.layout().cells
	end,
	lane_count = function()
		return #board.layout().lanes
	end,
	path_length = board.path_length,
	path_point = board.point,
	tower_at = board.tower_at,
	tower_stats = stats.of,
	bare_stats = stats.bare,
	merge_result = merging.result,
	walker = crowd.find,
	enemies_near = board.enemies_near,
	line_up = schedule.draw_up,
	wave_place = course.place,
	remaining = waves.remaining,
	describe_species = describe.species,
	describe_status = describe.status,

	earn = purse.earn,
	spend = changes.spend,
	grant_lives = changes.grant_lives,
	place_tower = changes.place_tower,
	train_tower = changes.train_tower,
	transform_tower = changes.transform_tower,
	remove_tower = changes.remove_tower,
	spawn_enemy = changes.spawn_enemy,
	hurt = changes.hurt,
	mend = changes.mend,
	shift = changes.shift,
	afflict = changes.afflict,
	refresh = changes.refresh,
}

return table.freeze(api)
