"""VALIDITY's track of the path. `stages/` holds the levels, and the modules draw and judge them."""
