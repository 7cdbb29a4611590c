FILE = """\
Title: The picnic
Difficulty: beginner
Citation: Custom 17
Note: Grandmother's rule,
  (d) of her list.

a. the sun is out
b. the park is shut
c. we eat outside

Norm: IF a AND NOT b,
  THEN c.
Other reading: (a V Nb) > c
"""

FORM = {
    "title": "The picnic",
    "difficulty": "beginner",
    "citation": "Custom 17",
    "note": "Grandmother knew best",
    "provision": "Weather permitting, luncheon is al fresco.",
    "sentence_a": "the sun is out",
    "sentence_b": "the park is shut",
    "sentence_c": "we eat outside",
    "norm": "(a & Nb) > c",
    "other_reading": "(a V Nb) > c",
    "visibility": "public",
}
