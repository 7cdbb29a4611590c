"""Every route, as each kind of visitor. A new route fails until it is in the table."""

from django.db import connection
from django.urls import URLResolver, get_resolver, reverse

from rigornomic.actions import founding
from tests.guards.crawling import send
from tests.guards.site import ROLES, Site, named_routes

ANYONE = set(ROLES)
SEATED = {"player", "host"}
SECTION_STAFF = {"instructor", "assistant"}
STAFF = SECTION_STAFF | {"other_assistant"}
LADDER = SECTION_STAFF | {"student"}

# A route is tried where it is best guarded: a private room, a private match, the private game.
# `route@place` adds another of its pages.
TABLE = [
    (
        ANYONE,
        """home healthz my_games manual open_record practice sign_in sign_up sign_out join_room
        choose_textbook learn validity:proof validity:review_proof validity:lay_out_proof
        manual_index print_kit validity:print_squares validity:print_mat validity:print_rule_card
        plainlang:print_mat plainlang:print_rule_card plainlang:handout@public
        validity:print_glossary plainlang:print_glossary
        plainlang:play plainlang:matches plainlang:new_match plainlang:import_match
        plainlang:split_provision
        plainlang:check_match plainlang:compare plainlang:preview_statement
        plainlang:explore_statement plainlang:match@public
        rigornomic:games rigornomic:found rigornomic:tutorial rigornomic:ask_for_return_link
        room@validity_playing room@plainlang_lobby
        record@validity_finished replay@validity_finished review@validity_finished""",
    ),
    # Whoever has the link.
    (
        ANYONE,
        """enter join_course claim_name invitation rigornomic:invitation rigornomic:return_link
        rigornomic:feed rigornomic:confirm_address rigornomic:unsubscribe""",
    ),
    (ANYONE, "game daily daily_game validity:first_move"),
    (ANYONE - {"student"}, "daily_draft daily_answer daily_hint daily_give_up"),
    (ANYONE, "lti:keys"),
    (ANYONE, "lti:login lti:launch lti:frame_news"),
    # Nobody here has come by a launch.
    (set(), "lti:arrive lti:set_up lti:connect_account"),
    ({"instructor"}, "lti:matches lti:settle"),
    ({"instructor"}, "lti:grades"),
    ({"instructor"}, "lti:course lti:roster lti:unlink"),
    (STAFF, "lti:place"),
    (STAFF | {"student"}, "lti:lost_link lti:early_link"),
    # Nobody here has the host's link.
    (set(), "lti:register"),
    (ANYONE - {"stranger"}, "account"),
    (ANYONE, "path path_track path_next"),
    # The student is at a graded table.
    (ANYONE - {"student"}, "path_level path_begin path_task path_answer path_hint path_give_up"),
    (ANYONE - {"student"}, "puzzle_hint"),
    (ANYONE - {"student"}, "puzzle answer_puzzle give_up_puzzle validity:hint validity:is_valid"),
    (
        ANYONE - {"student"},
        "plainlang:workbench plainlang:workbench_step plainlang:workbench_match",
    ),
    (
        SEATED,
        """room room@plainlang_private room_invitation act act@validity_playing leave_room
        advance_lesson held_move rematch
        plainlang:table_handout plainlang:handout
        become_referee rename_player validity:desk validity:draft plainlang:notepad plainlang:draft
        plainlang:export_match@public plainlang:copy_match@public""",
    ),
    (SEATED | STAFF | {"other_instructor"}, "plainlang:answer_sheet@public"),
    (
        {"host"},
        """room_options set_room_options start_room start_room@validity_lobby add_computer end_room
        remove_player close_room plainlang:match plainlang:export_match
        plainlang:copy_match plainlang:edit_match plainlang:edit_match@public
        plainlang:delete_match plainlang:answer_sheet""",
    ),
    # The game is not over, or nobody has played the match, or the room has no host.
    (set(), "record replay review plainlang:export_match@library remove_player@ladder"),
    (set(), "plainlang:table_answer_sheet"),
    (ANYONE, "plainlang:table_answer_sheet@plainlang_finished"),
    (STAFF | {"other_instructor"}, "plainlang:answer_sheet@library"),
    (LADDER, "room@ladder"),
    ({"instructor", "student"}, "plainlang:class_shelf"),
    (
        {"student"},
        "classroom leave_class return_to_class my_record my_code act@ladder validity:draft@ladder",
    ),
    ({"instructor", "other_instructor"}, "new_course invite_instructor"),
    (STAFF | {"other_instructor"}, "courses"),
    # Each shows an assistant only their own section.
    (
        STAFF,
        """course students student_slips new_hour course_log ladder gradebook mistakes
        rigornomic:participation""",
    ),
    # These hours and this student are in the assistant's section.
    (
        SECTION_STAFF,
        """student_slip student_record edit_hour copy_hour delete_hour hour projector admit
        seat_present mark_present mark_gone intervene intervene_at_table""",
    ),
    (
        {"instructor"},
        """course_settings copy_course renew_class_code archive_course restore_course
        invite_co_instructor withdraw_invitation remove_instructor add_student
        invite_assistant remove_assistant sections section fill_section delete_section move_student
        edit_student set_extra_time reset_student drop_student
        restore_student export_student erase_student import_roster
        grade_scale games_csv grades_csv grade_file
        override_grade override_part excuse_student
        rigornomic:participation_csv""",
    ),
]
# The student is at a graded table, so has no hints. Their pages are tried first, while it is set.
FOR_ASSIGNMENTS = [
    (STAFF, "index assignment marks all_marks answers project_answers"),
    (SECTION_STAFF, "student_work"),
    (
        {"instructor"},
        """new import ready_term make_up marks_csv settings publish export new_problem preview
        try_draft try_answer edit_problem move_problem delete_problem delete mark_attempt
        mark_answers extensions withdraw_extension unpublish publish_several""",
    ),
    (
        {"student"},
        "my_assignments my_assignment open_paper finish_paper verdict work draft hand_in play",
    ),
    (set(), "hint"),
]
FOR_CITIZENS = """follow atom tokens state
    forum new_thread thread post moderate search
    home join leave citizens citizen cycles export notices notice preferences log
    entry entity comments rules rules_markdown rule rule_by_id house_rulings proposals proposal
    new_proposal edit_proposal cases docket case new_case offices office draws rulings ruling
    new_ruling trackers tracker new_tracker tracker_value tracker_values cycle dice"""
ADMITTED = {page: roles for roles, pages in TABLE for page in pages.split()}
ADMITTED |= {
    f"assignments:{route}": roles
    for roles, routes in reversed(FOR_ASSIGNMENTS)
    for route in routes.split()
}
ADMITTED |= {f"rigornomic:{route}": {"citizen"} for route in FOR_CITIZENS.split()}


def find(addresses, page):
    route, _, place = page.partition("@")
    own = [each for each in addresses if each.route == route]
    if place:
        return next(each.url for each in own if each.place == place.replace("_", " "))
    return next((each for each in own if "private" in each.place), own[0]).url


def admits(visitor, url):
    """Whether a GET or a POST gets past the guard. One that does not must write nothing."""
    writes = []

    def note(execute, sql, *rest):
        if sql.startswith(("INSERT", "UPDATE", "DELETE")):
            writes.append(sql)
        return execute(sql, *rest)

    for method in ("get", "post"):
        with connection.execute_wrapper(note):
            response = send(visitor, method, url)
        assert response.status_code != 500, url
        to_sign_in = response.get("Location", "").startswith(reverse("sign_in"))
        if response.status_code not in (403, 404, 405) and not to_sign_in:
            return True
        assert not writes, url
    return False


def unnamed(resolver):
    for pattern in resolver.url_patterns:
        if isinstance(pattern, URLResolver):
            yield from unnamed(pattern)
        elif not pattern.name:
            yield pattern


def test_every_route_is_in_the_table():
    assert not list(unnamed(get_resolver()))
    assert set(named_routes()) == {page.partition("@")[0] for page in ADMITTED}


def test_each_route_admits_only_its_roles(db):
    site = Site()
    addresses = site.addresses()
    found = {}
    for page in ADMITTED:
        url = find(addresses, page)
        found[page] = {role for role, visitor in site.visitors.items() if admits(visitor, url)}
    assert found == ADMITTED


def test_ones_own_course_or_game_is_no_way_into_anothers_rows(db):
    site = Site()
    teacher = site.visitors["other_instructor"]
    own_game = founding.found(teacher.person, name="Another")
    swaps = {
        f"/courses/{site.course.pk}/": f"/courses/{site.other_course.pk}/",
        f"/{site.game.code}/": f"/{own_game.code}/",
    }
    routes = named_routes()
    nested = [
        each.url.replace(theirs, own)
        for each in site.addresses()
        for theirs, own in swaps.items()
        if theirs in each.url
        and any(name.endswith("_id") for name in set(routes[each.route][0]) - {"course_id"})
    ]
    assert len(nested) > 30
    assert not [url for url in nested if admits(teacher, url)]
