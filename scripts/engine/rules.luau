--!strict
--- Named decisions that a mod can wrap or replace.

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
}

return (nil :: any) :: Module
