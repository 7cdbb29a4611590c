"""The map, and the screens of a level."""
