--!strict
-- The payloads of the events that the screens listen for.
local happenings = require("../rules/happenings")

export type Hit = happenings.Hit
export type Attacked = happenings.Attacked
export type EnemyEntered = happenings.EnemyEntered
export type EnemyWounded = happenings.EnemyWounded
export type EnemyKilled = happenings.EnemyKilled
export type EnemyLeaked = happenings.EnemyLeaked
export type BossReturned = happenings.BossReturned
export type StatusApplied = happenings.StatusApplied
export type AbilityUsed = happenings.AbilityUsed
export type LifeGained = happenings.LifeGained
export type WaveCleared = happenings.WaveCleared

return table.freeze({})
