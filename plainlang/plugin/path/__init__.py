"""PLAIN LANGUAGE's track of the path. Its content is in `plainlang/levels/`."""
