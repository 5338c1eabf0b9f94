-- Undoes the tuning of the numbers on which the rule tests were worked out.
return {}
