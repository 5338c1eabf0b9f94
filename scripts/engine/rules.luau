--!strict
--- Named decisions that a mod can wrap or replace.

--- A rule as a mod sees it, with the types of its arguments and results.
export type Handle<A..., R...> = {
	name: string,
	call: (A...) -> R...,
	wrap: (wrapper: (inner: (A...) -> R..., A...) -> R...) -> (),
	replace: (rule: (A...) -> R...) -> (),
}

--- A wrapper or a replacement that changed a rule's first result. A replacement has no `before`.
export type Change = { rule: string, package: string, file: string, line: number, before: any, after: any }

export type Module = {
	--- Declares a rule and returns the function to call for it. Write `rule` in place with its types annotated:
	--- `trellis rules` prints its signature.
	define: <F>(name: string, doc: string, rule: F) -> F,
	--- Wraps a rule. `wrapper` gets the rule as it was, then the rule's own arguments. Later mods wrap earlier ones.
	wrap: (name: string, wrapper: (inner: (...any) -> ...any, ...any) -> ...any) -> (),
	--- Replaces the innermost rule. Wrappers stay.
	replace: (name: string, rule: (...any) -> ...any) -> (),
	--- The function for a rule that another package declared.
	get: (name: string) -> (...any) -> ...any,
	--- The rule with all its wrappers, which is one call shorter. A hot loop asks for it once a tick; loading cannot.
	direct: <F>(rule: F) -> F,
	--- The typed handle of what `define` returned, for a game's `api`.
	handle: <A..., R...>(rule: (A...) -> R...) -> Handle<A..., R...>,
	--- Calls `work`, and returns what the wrappers and replacements changed meanwhile, in order.
	trace: (work: () -> ...any) -> { Change },
}

return (nil :: any) :: Module
