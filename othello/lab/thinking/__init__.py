"""An opponent's search as a player follows it: its moves, their values and why, as plain data."""
