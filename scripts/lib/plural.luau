--!strict
-- Which form of a word goes with a count, in each language. A text lists its forms in the order given here.

type Rule = { forms: number, pick: (count: number) -> number }

-- Whether a whole number ends in 2, 3 or 4, but not in 12, 13 or 14.
local function is_few(count: number): boolean
	return count % 10 >= 2 and count % 10 <= 4 and count % 100 // 10 ~= 1
end

local function never_changes(): number
	return 1
end

-- One, and all others: 1 card; 0, 1.5 or 2 cards.
local function as_english(count: number): number
	return if count == 1 then 1 else 2
end

-- Less than two, and all others: 0, 1 or 1.5 carte; 2 cartes.
local function as_french(count: number): number
	return if count < 2 then 1 else 2
end

-- The forms for 1 and 21, for 2 and 22, and for 5 and 11. A fraction takes the second.
local function as_russian(count: number): number
	if count % 10 == 1 and count % 100 ~= 11 then
		return 1
	end
	return if count % 1 ~= 0 or is_few(count) then 2 else 3
end

-- As in Russian, but 21 takes the form for 5.
local function as_polish(count: number): number
	return if count == 1 then 1 elseif count % 1 ~= 0 or is_few(count) then 2 else 3
end

-- The forms for 1, for 2 to 4, and for all others. A fraction takes the second.
local function as_czech(count: number): number
	return if count == 1 then 1 elseif count % 1 ~= 0 or (count >= 2 and count <= 4) then 2 else 3
end

local ENGLISH: Rule = { forms = 2, pick = as_english }
local RULES: { [string]: Rule } = {}

local function share(languages: string, rule: Rule)
	for _, language in string.split(languages, " ") do
		RULES[language] = rule
	end
end

share("id ja km ko lo ms my th vi zh", { forms = 1, pick = never_changes })
share("fr pt", { forms = 2, pick = as_french })
share("pt-pt", ENGLISH)
share("be ru uk", { forms = 3, pick = as_russian })
share("pl", { forms = 3, pick = as_polish })
share("cs sk", { forms = 3, pick = as_czech })

-- A language with a region, such as "fr-CA", falls back on the language alone, and any other on the English rule.
local function rule_of(language: string): Rule
	local tag = string.lower(language)
	return RULES[tag] or RULES[string.match(tag, "^%a+") or tag] or ENGLISH
end

local plural = {}

--- How many forms a word has in a language, which is named by its tag: "de", "pt-BR".
function plural.forms(language: string): number
	return rule_of(language).forms
end

--- Which form goes with a count, from 1. The count's sign makes no difference.
function plural.form(language: string, count: number): number
	return rule_of(language).pick(math.abs(count))
end

return table.freeze(plural)
