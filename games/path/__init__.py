"""The path: short levels on a map, which return to what a player gets wrong."""
