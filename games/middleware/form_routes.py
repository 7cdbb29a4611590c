"""How each route's posts are made to count once. One that is not named here needs nothing: its
whole view runs in the transaction that stores its receipt."""

from django.urls import ResolverMatch

UNCOUNTED = frozenset(
    {
        # They store their own token, or name the state that their sender saw.
        "act",
        "end_room",
        "advance_lesson",
        "add_computer",
        # A second leaves things as the first did. They are frequent, or hash, judge, seat or deal.
        "set_room_options",
        "start_room",
        "rematch",
        "admit",
        "seat_present",
        "mark_present",
        "mark_gone",
        "leave_class",
        "return_to_class",
        "answer_puzzle",
        "give_up_puzzle",
        "path_answer",
        "path_hint",
        "path_give_up",
        "daily_game",
        "daily_draft",
        "daily_answer",
        "daily_hint",
        "daily_give_up",
        "enter",
        "lti:login",
        "lti:launch",
        "lti:place",
        "lti:connect_account",
        "sign_in",
        "sign_out",
        "assignments:draft",
        "assignments:hand_in",
        "assignments:hint",
        "assignments:play",
        "assignments:finish_paper",
        "validity:draft",
        "plainlang:draft",
        "plainlang:notepad",
        # They store nothing.
        "choose_textbook",
        "puzzle_hint",
        "open_record",
        "grade_file",
        "assignments:preview",
        "assignments:try_draft",
        "assignments:try_answer",
        "validity:review_proof",
        "validity:lay_out_proof",
        "validity:hint",
        "validity:is_valid",
        "plainlang:import_match",
        "plainlang:check_match",
        "plainlang:split_provision",
        "plainlang:workbench_step",
        "plainlang:workbench_match",
        "plainlang:compare",
        "plainlang:preview_statement",
        "plainlang:explore_statement",
    }
)

SLOW = frozenset(
    {
        "account",
        "sign_up",
        "invitation",
        "import_roster",
        "lti:roster",
        "intervene",
        "intervene_at_table",
        "override_grade",
        "override_part",
        "excuse_student",
        "grade_scale",
        "assignments:import",
        "assignments:ready_term",
        "assignments:make_up",
        "assignments:new_problem",
        "assignments:edit_problem",
        "plainlang:new_match",
        "plainlang:edit_match",
    }
)
"""They hash, parse or render too much to hold SQLite's one lock throughout. Each either calls
`form_tokens.claim` once it is ready to write, or stores `read_token` with what it writes."""

QUICK_IN_RIGORNOMIC = frozenset(
    {
        "rigornomic:preferences",
        "rigornomic:return_link",
        "rigornomic:ask_for_return_link",
        "rigornomic:tutorial",
    }
)
"""Its other pages are slow, since each catches its game up and may render much of it."""


def is_slow(route: ResolverMatch) -> bool:
    if route.namespace == "rigornomic":
        return route.view_name not in QUICK_IN_RIGORNOMIC
    return route.view_name in SLOW
