-- The content patch that undoes balance tuning, so that tests can state exact figures.
return {}
