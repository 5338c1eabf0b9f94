--!strict
--- Plain data: sorting, copying, comparing and caching it.

export type Module = {
	--- A table's keys, sorted.
	keys: <K, V>(map: { [K]: V }) -> { K },
	--- Iterates a table by sorted key, as every loop of the rules does. Screens need it for a steady order.
	ordered: <K, V>(map: { [K]: V }) -> () -> (K, V),
	--- A deep copy that can be changed, even of content.
	copy: <T>(value: T) -> T,
	--- Whether two values are deeply equal.
	equal: (first: unknown, second: unknown) -> boolean,
	--- Caches a function of ids, numbers and content. It cannot see the world, and its result is frozen.
	memo: <R, A...>(work: (A...) -> R) -> (A...) -> R,
	--- A value as text, for logs and messages.
	show: (value: unknown) -> string,
}

return (nil :: any) :: Module
