--!strict
-- The game's events. Positions are in cells.
local events = require("@engine/events")

type Entity = number
type Event<T> = events.Event<T>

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

type AtTower = { tower: Entity, species: string, x: number, y: number }
type AtEnemy = { enemy: Entity, x: number, y: number }
type Absorbed = { other: string, other_x: number, other_y: number }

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
export type AtWave = { wave: number }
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

local define = events.define

return table.freeze({
	tower_spawned = define("tower_spawned", "A tower was bought, or the starter arrived.") :: Event<TowerSpawned>,
	tower_levelled = define("tower_levelled", "Levels were bought.") :: Event<TowerLevelled>,
	tower_digivolved = define("tower_digivolved", "A tower took an evolution path.") :: Event<TowerDigivolved>,
	towers_merged = define("towers_merged", "A tower absorbed another for DP.") :: Event<TowersMerged>,
	towers_fused = define("towers_fused", "A DNA pair became one tower.") :: Event<TowersFused>,
	tower_moved = define("tower_moved", "A tower changed cell.") :: Event<TowerMoved>,
	tower_sold = define("tower_sold", "A tower was sold.") :: Event<TowerSold>,
	priority_changed = define("priority_changed", "The player chose how a tower aims.") :: Event<PriorityChanged>,
	attacked = define("attacked", "A tower attacked. The first hit is on its target.") :: Event<Attacked>,
	enemy_entered = define("enemy_entered", "An enemy appeared on the path.") :: Event<EnemyEntered>,
	enemy_wounded = define("enemy_wounded", "An effect, such as a Burn, hurt an enemy.") :: Event<EnemyWounded>,
	enemy_mended = define("enemy_mended", "An effect healed an enemy.") :: Event<EnemyMended>,
	enemy_executed = define("enemy_executed", "An enemy was finished off outright.") :: Event<AtEnemy>,
	enemy_purged = define("enemy_purged", "An enemy lost its modifiers' bonuses.") :: Event<AtEnemy>,
	enemy_killed = define("enemy_killed", "An enemy died. It is despawned just after.") :: Event<EnemyKilled>,
	enemy_leaked = define("enemy_leaked", "An enemy reached the base.") :: Event<EnemyLeaked>,
	boss_returned = define("boss_returned", "A boss that got through entered the path again.") :: Event<BossReturned>,
	status_applied = define("status_applied", "A status is landing on one who lacked it.") :: Event<StatusApplied>,
	ability_used = define("ability_used", "A boss used an ability.") :: Event<AbilityUsed>,
	life_gained = define("life_gained", "Lives were restored by a tower, or granted.") :: Event<LifeGained>,
	wave_called = define("wave_called", "The countdown to a wave began.") :: Event<AtWave>,
	wave_started = define("wave_started", "The countdown ended.") :: Event<AtWave>,
	wave_cleared = define("wave_cleared", "A wave ended with lives left.") :: Event<WaveCleared>,
	run_won = define("run_won", "The campaign's last wave was cleared.") :: Event<AtWave>,
	run_lost = define("run_lost", "The lives ran out, or a fatal boss arrived.") :: Event<RunLost>,
	endless_started = define("endless_started", "The army went on past its victory.") :: Event<AtWave>,
})
