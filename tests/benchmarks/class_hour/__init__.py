"""A graded class hour on a real server, beside guests at their own tables."""
