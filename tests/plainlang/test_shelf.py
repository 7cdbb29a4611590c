"""What every shipped match must be, and what its note says of it."""

import re
from itertools import combinations, permutations

import pytest

from plainlang.engine.checks import check
from plainlang.engine.mat import Mat
from plainlang.engine.matches import Difficulty
from plainlang.engine.matchfile import read_match, write_match
from plainlang.engine.quotations import places
from plainlang.engine.solutions import judge_solution, possible, within_one
from plainlang.logic.differences import Kind, difference
from plainlang.logic.fingerprints import fingerprint
from plainlang.logic.form import letters_of, read_norm, reletter
from plainlang.logic.meaning import meaning_of
from plainlang.logic.statements import LETTERS, Signed
from plainlang.shelf import daily_pool, library

MATCHES = library()
OUR_OWN_RULES = {key for key, match in MATCHES.items() if match.citation == "An everyday rule"}
PROVISIONS = sorted(MATCHES.keys() - OUR_OWN_RULES - {"allen-1", *daily_pool()})
AMBIGUOUS = [key for key, match in MATCHES.items() if match.other_reading]


def signed(text):
    return [Signed(letter, bool(denied)) for denied, letter in re.findall("(N?)([a-z])", text)]


@pytest.fixture(params=MATCHES)
def match(request):
    return MATCHES[request.param]


def test_the_library_spans_every_size_and_difficulty():
    sizes = {len(match.sentences) for match in MATCHES.values()}
    assert len(MATCHES) >= 24
    assert (min(sizes), max(sizes)) == (3, 20)
    assert len(sizes) >= 10
    assert {match.difficulty for match in MATCHES.values()} == set(Difficulty)
    assert len(OUR_OWN_RULES) >= 6
    assert len(set(AMBIGUOUS) & set(PROVISIONS)) >= 5


def test_no_two_matches_share_a_title_or_a_norm():
    assert len({match.title for match in MATCHES.values()}) == len(MATCHES)
    assert len({meaning_of(match.norm) for match in MATCHES.values()}) == len(MATCHES)


def test_the_daily_pool_is_thirty_short_rules_that_are_said_to_be_invented():
    assert len(daily_pool()) == 30
    for match in map(MATCHES.get, daily_pool()):
        assert 3 <= len(match.sentences) <= 6
        assert match.citation == "An invented rule"
        assert match.provision


def test_no_two_short_matches_have_the_same_norm_under_other_letters():
    def shape(match):
        orders = permutations(match.sentences)
        norms = (reletter(match.norm, dict(zip(match.sentences, o, strict=True))) for o in orders)
        return min(map(fingerprint, norms))

    def outline(match):
        meaning = meaning_of(match.norm)
        return len(match.sentences), len(meaning.conditions), len(meaning.results)

    short = [match for match in MATCHES.values() if len(match.sentences) <= 6]
    outlines = [outline(match) for match in short]
    shapes = [shape(match) for match in short if outlines.count(outline(match)) > 1]
    assert len(set(shapes)) == len(shapes)


@pytest.mark.parametrize(
    ("key", "printed"),
    [
        ("allen-1", "(a & (b V c)) > (d & (e > f))"),
        ("allen-2", "a > ((b > c) & (d > ((e > f) & (Ne > g))) & (h > i))"),
    ],
)
def test_the_sample_matches_have_allens_norms_and_credit_him(key, printed):
    assert difference(MATCHES[key].norm, read_norm(printed)) is None
    assert "Allen" in MATCHES[key].citation


def test_sentences_are_lettered_as_they_first_occur_in_the_norm(match):
    assert letters_of(match.norm) == tuple(match.sentences)
    assert LETTERS.startswith("".join(match.sentences))


def test_sentences_are_distinct_clauses_with_no_conditional_inside(match):
    assert len(set(match.sentences.values())) == len(match.sentences)
    for text in match.sentences.values():
        assert not text.endswith(".")
        assert not re.search(r"\b(if|unless|and)\b", text, re.IGNORECASE)


def test_the_editor_would_warn_of_nothing(match):
    assert check(match.norm, match.sentences) == []


def test_some_opening_goal_can_be_solved_but_not_at_once(match):
    mats = [Mat(tuple(match.sentences), (goal,)) for goal in meaning_of(match.norm).results]
    openings = [
        (mat, solution)
        for mat in mats
        if (solution := possible(match.norm, mat)) and not within_one(match.norm, mat)
    ]
    assert openings
    for mat, solution in openings:
        assert judge_solution(match.norm, mat, solution, within_one=False).sustained


def test_a_match_survives_export(match):
    assert read_match(write_match(match)) == match


def test_a_match_is_cited_and_explained_but_its_title_cites_nothing(match):
    assert match.citation
    assert match.note
    assert not re.search(r"\d|§|\b(act|article|code|rule|section)\b", match.title, re.IGNORECASE)


@pytest.mark.parametrize("key", PROVISIONS)
def test_a_real_provision_is_said_to_be_paraphrased(key):
    assert "paraphrases for teaching" in MATCHES[key].note


@pytest.mark.parametrize("key", AMBIGUOUS)
def test_the_other_reading_decides_some_case_differently(key):
    for pair in combinations([MATCHES[key].norm, *MATCHES[key].other_readings], 2):
        found = difference(*pair)
        assert found.kind is Kind.RESULT
        assert found.first != found.second


def test_words_are_marked_just_where_there_is_another_reading(match):
    assert bool(match.ambiguous) == bool(match.other_readings)
    assert all(places(match.provision, match.ambiguous))


@pytest.mark.parametrize("key", PROVISIONS)
def test_a_real_provision_is_quoted_or_said_not_to_be(key):
    assert bool(MATCHES[key].provision) != ("not quoted" in MATCHES[key].note)


@pytest.mark.parametrize(
    ("key", "facts", "result", "by_norm"),
    [
        pytest.param("sentencing-day", "abc Nd Ne Nf Ng Nh Ni Nj Nk l", "m", False, id="Pulsifer"),
        pytest.param("unwanted-texts", "a Nb Nc e", "Nf", True, id="Duguid"),
        pytest.param("long-week", "Na Nb Nc Nd f i", "Nj", False, id="O'Connor"),
        pytest.param("borrowed-number", "a d Ne f Ng", "h", False, id="Flores-Figueroa"),
        pytest.param("kings-enemies", "Na Nc d e f", "g", True, id="Casement"),
        pytest.param("search-engine", "a Nb c Nd Ne Ng", "Ni", False, id="aware but idle"),
        pytest.param("free-coffee", "a Nb Nc", "d", False, id="soup alone"),
        pytest.param("small-print", "a Nb c d", "e", False, id="a conditional confirmation"),
        pytest.param("handshake-deal", "a b d", "c", True, id="a signed writing"),
        pytest.param("scathing-review", "a b c Nd Ne Ni", "f", True, id="one limb"),
        pytest.param("specialist-witness", "Nh", "Na", False, id="too little data"),
        pytest.param("stolen-laptop", "a g h j", "k", False, id="two excuses"),
        pytest.param("strength-in-numbers", "a b c d Ne Nf Ng Ni", "Nk", False, id="no type"),
        pytest.param("times-change", "a b Nf Ng", "Nc", False, id="a foreseen change"),
        pytest.param("front-seat", "b e", "a", False, id="carsick, with Grandma"),
        pytest.param("tooth-fairy", "Na", "e", False, id="no tooth"),
        pytest.param("quiet-carriage", "a Nc", "d", False, id="a phone elsewhere"),
        pytest.param("dropped-toast", "b Nc e", "a", True, id="unseen, butter down"),
        pytest.param("wedding", "a Nc Nd", "e", False, id="a punctual cousin"),
    ],
)
def test_the_readings_divide_on_the_case_that_the_note_tells(key, facts, result, by_norm):
    norm, other = meaning_of(MATCHES[key].norm), meaning_of(MATCHES[key].other_reading)
    assert norm.reaches(signed(facts), signed(result)) is by_norm
    assert other.reaches(signed(facts), signed(result)) is not by_norm


@pytest.mark.parametrize(
    ("key", "facts", "result", "reached"),
    [
        pytest.param("bill-on-the-desk", "a Nc e g i", "d", True, id="veto overridden"),
        pytest.param("bill-on-the-desk", "a Nc Ne j", "Nd", True, id="pocket veto"),
        pytest.param("library-card", "a d", "b", True, id="computers despite a fine"),
        pytest.param("library-card", "a d", "Nc", False, id="silent on a fine"),
        pytest.param("office-fridge", "Na c", "Nd", False, id="old yoghurt is not banned"),
        pytest.param("last-slice", "Na b", "d", True, id="an offer leads to the sink"),
        pytest.param("pub-quiz", "a b", "Nd", False, id="cash is not denied"),
        pytest.param("thermostat", "d", "a", False, id="guests get no heating"),
        pytest.param("house-guest", "Na Nc", "e", True, id="nothing broken"),
        pytest.param("snow-day", "Nb Nd", "a", True, id="no snow needed"),
        pytest.param("printer", "Na c", "d", False, id="it need never print"),
        pytest.param("swear-jar", "a d", "b", True, id="the parrot is enough"),
        pytest.param("tea-round", "Nb c", "d", True, id="a volunteer"),
        pytest.param("gym", "a b", "Nc", False, id="a fax stops nothing"),
        pytest.param("last-wishes", "a c d h i k l", "b", False, id="formalities are not enough"),
        pytest.param("second-thoughts", "a Ne f", "Nd", True, id="the exception wins"),
        pytest.param("scuffle", "a c d e f", "Ng", True, id="exception to the exception"),
        pytest.param("strength-in-numbers", "Na", "Nk", True, id="a prerequisite fails"),
        pytest.param("delete-my-data", "g Nj Nk Nl Nm Nn", "r", False, id="an exception is open"),
        pytest.param("delete-my-data", "g Nj Nk Nl Nm Nn Np s", "qrt", True, id="erasure"),
    ],
)
def test_a_norm_decides_as_its_note_says(key, facts, result, reached):
    assert meaning_of(MATCHES[key].norm).reaches(signed(facts), signed(result)) is reached
