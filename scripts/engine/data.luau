--!strict
--- Plain data in a fixed order. The order of `pairs` depends on a table's history, so rules must not rely on it.

export type Module = {
	--- A table's keys, sorted.
	keys: <K, V>(map: { [K]: V }) -> { K },
	--- Iterates a table by sorted key.
	ordered: <K, V>(map: { [K]: V }) -> () -> (K, V),
	--- A deep copy that can be changed, even of content.
	copy: <T>(value: T) -> T,
	--- Whether two values are deeply equal.
	equal: (first: unknown, second: unknown) -> boolean,
	--- A value as text, for logs and messages.
	show: (value: unknown) -> string,
}

return (nil :: any) :: Module
