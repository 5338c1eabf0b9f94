--!strict
--- Seeded chance. In rules, `math.random` draws from a stream of its own.

--- Plain data, so it can be kept in a profile, a view or a bot's memory.
export type Generator = { number }

--- The name of one of the world's streams (for rules; each starts from the run's seed), or a generator.
export type Source = string | Generator

export type Module = {
	--- Makes a generator. Different `salt`s give unrelated sequences from one seed.
	new: (seed: number, salt: string?) -> Generator,
	--- A number from 0 up to, and not including, 1.
	fraction: (source: Source) -> number,
	--- An integer from `low` to `high`, both included.
	between: (source: Source, low: number, high: number) -> number,
	--- True with the given probability, from 0 to 1.
	chance: (source: Source, probability: number) -> boolean,
	--- One item of a list that is not empty.
	pick: <T>(source: Source, items: { T }) -> T,
	--- An index, drawn in proportion to its weight.
	weighted: (source: Source, weights: { number }) -> number,
	--- Shuffles a list in place.
	shuffle: <T>(source: Source, items: { T }) -> (),
}

return (nil :: any) :: Module
