"""The limits of docs/limits.md on accounts, courses, trackers and other small forms."""

from functools import partial

from django.urls import reverse
from django.utils import timezone

from games.assignments.actions.working import note_hint, work_of
from games.assignments.models import Assignment
from games.assignments.terms import terms_of
from games.engine.refusals import Refusal
from games.lib.form_tokens import new_token
from games.lti import launches
from games.lti.addresses import PlatformFailure, require_address
from games.lti.models import Platform
from games.models import Person
from games.play.problem_kinds import STEPS_CHECKED, Hint
from plainlang import shelf
from rigornomic.actions import founding, game_transaction, offices, trackers
from rigornomic.models.trackers import Tracker
from rigornomic.ruleset.reader import read_rules
from tests import workbooks
from tests.assignments import RIGHT, TOLLENS, set_work
from tests.courses import enrol, new_course, signed_in
from tests.guards import parsers
from tests.guards.crawling import send, undone
from tests.guards.limits import FAR, MB, Limit, ask, padded, said_by, upload
from tests.tables import Visitor, lobby
from tests.validity.table import OPTIONS
from validity.forms import read_proof

PASSWORD = "an unguessable phrase"


def post(visitor, route, *args, **data):
    return said_by(send(visitor, "post", reverse(route, args=args), data))


def field(form, key, most):
    name = f"{form.args[1]}: {key}"
    return Limit(name, most, FAR, lambda size: form(**{key: "x" * size}))


def refusal_of(attempt):
    def said(size):
        try:
            with undone():
                attempt(size)
        except Refusal as refusal:
            return str(refusal)
        return ""

    return said


def workbook_limits(importing):
    def limit(name, most, far, words=""):
        make = workbooks.SWOLLEN[name]
        return Limit(f"workbook's {name}", most, far, lambda n: importing(make(n)), words)

    yield limit("cells in a row", 16_384, 5_900_000)
    yield limit("far-away cells", 6 * 10**6, 30 * 10**6, "six million cells")
    yield limit("text", 10**7, 10**10, "10 MB of text")
    yield limit("text in a row", 9, 16_000, "10 MB of text")
    yield limit("texts", 10**6, 5 * 10**6, "a million different texts")
    yield limit("styles", 100_000, 5 * 10**6)
    yield limit("number formats", 5000, 2 * 10**6)
    yield limit("sheets", 1000, 500_000)
    yield limit("sheets that share a part", 10, 900, "25 MB")
    yield limit("depth of tags", 50, 8 * 10**6, "can be read")
    yield limit("names of tags", 1000, 2 * 10**6, "can be read")
    yield limit("attributes", 1000, 2 * 10**6, "can be read")


def course_limits(teacher):
    course = new_course(teacher)
    [student] = enrol(course, "Ana")
    yield field(partial(post, teacher, "new_course", time_zone="UTC"), "name", 100)

    adding = partial(post, teacher, "add_student", course.pk, first_name="Ben")
    for key in ("first_name", "last_name", "student_id"):
        yield field(adding, key, 100)
    for key in ("username", "email"):
        yield field(adding, key, 254)

    pasting = partial(post, teacher, "import_roster", course.pk)
    blank = " " * 999 + "\n"
    yield Limit(
        "pasted class list", 10**6, FAR, lambda n: pasting(text=("Ben Roe\n" + blank * 2000)[:n])
    )

    yield from workbook_limits(lambda data: pasting(file=upload(data)))

    about = (course.pk, student.pk)
    yield field(partial(post, teacher, "set_extra_time", *about, time_percent=150), "reason", 500)
    yield field(partial(post, teacher, "override_grade", *about, letter="B"), "reason", 1000)

    plan = {"date": timezone.localdate(), "minutes": 50, "minimum_games": 0, "seating": "rounds"}
    plan |= {"game": "validity", "validity-game": 1, "validity-deal": "raw"}
    hour = partial(post, teacher, "new_hour", course.pk, **plan)
    yield field(hour, "title", 100)
    yield Limit("minutes", 480, 10**30, lambda n: hour(minutes=n))

    def matches(count):
        keys = [entry.key for entry in shelf.shipped("")][:count]
        with undone():
            places = {f"plainlang-match_{n}": key for n, key in enumerate(keys, 1)}
            teacher.post("new_hour", course.pk, **plan | places | {"game": "plainlang"})
            kept = len(course.hours.get().options["matches"])
        # The form has only so many places.
        return "" if kept == count else f"{kept} were kept"

    yield Limit("matches", 12, 25, matches)

    def deals(count):
        lines = f"{OPTIONS['squares']}\n" * count
        return hour(**{"validity-deal": "picked", "validity-squares": lines})

    yield Limit("deals", 20, 200, deals)


def assignment_limits(teacher):
    course = new_course(teacher)
    [ana] = enrol(course, "Ana")
    student = signed_in(ana)
    work = set_work(course)

    def importing(text):
        return post(teacher, "assignments:import", course.pk, file=upload(text))

    def answer(size):
        names = len(f"proof {STEPS_CHECKED} on")
        ids = (course.pk, work.pk, work.problems.get().pk, 1)
        return post(student, "assignments:hand_in", *ids, proof=padded(RIGHT, size - names))

    yield Limit("problems", 50, 4000, lambda n: importing("Title: A\n" + "Prove: P |- P\n" * n))
    yield Limit(
        "assignment's title", 100, 100_000, lambda n: importing(f"Title: {'x' * n}\n{TOLLENS}")
    )
    yield Limit(
        "assignment file",
        200_000,
        FAR,
        lambda n: importing(padded(f"Title: A\n{TOLLENS}", n)),
        "195.3 KB",
    )
    yield Limit("answer", 50_000, FAR, answer)

    def setting(**data):
        return post(teacher, "assignments:new", course.pk, title="A", **data)

    def writing(kind, **data):
        return post(teacher, "assignments:new_problem", course.pk, work.pk, kind, **data)

    def pets(**data):
        parts = {"text": "Pets", "option_provision": "Cats.", "option_sentences": "a cat\na dog"}
        return writing("normalise", **parts | data)

    def assign(count):
        made = course.assignments.count()
        Assignment.objects.bulk_create(Assignment(course=course) for _ in range(count - made - 1))
        set_work(course)

    def hint(count):
        desk, terms = work_of(ana, work.problems.get(), 1), terms_of(work, ana)
        desk.hints = [{"words": str(n), "line": "", "cost": 0} for n in range(count - 1)]
        desk.save()
        note_hint(terms, desk, Hint("One more."))

    yield Limit("instructions", 5000, FAR, lambda n: setting(instructions="x" * n))
    yield Limit("timed paper", 1440, 10**30, lambda n: setting(minutes=n))
    yield Limit("attempts", 200, 10**30, lambda n: setting(attempts=n))
    yield Limit("problem's points", 100, 10**6, lambda n: writing("prove", text="P |- P", points=n))
    yield Limit("line of a problem", 2000, FAR, lambda n: pets(text="x" * n))
    yield Limit("provision", 10_000, FAR, lambda n: pets(option_provision="x" * n))
    yield Limit("assignments", 200, 400, refusal_of(assign))
    yield Limit("hints", 200, 400, refusal_of(hint))


def learning_system_limits(teacher):
    course, site = new_course(teacher), "https://school.test"
    platform = Platform.objects.create(issuer=site, client_id="ours", auth_url=site)
    platform.deployments.create().contexts.create(course=course)

    def column(size):
        chosen = {"mode": "held", "send_ladder": "on", "name_ladder": "x" * size}
        return post(teacher, "lti:grades", course.pk, token=new_token(), **chosen)

    def address(size):
        try:
            require_address(f"{site}/".ljust(size, "x"))
        except PlatformFailure as failure:
            return str(failure)
        return ""

    def login(size):
        launches.platform_for({"iss": site, "login_hint": "x" * size})

    yield Limit("gradebook column's name", 100, FAR, column)
    yield Limit("system's address", 4000, FAR, address)
    yield Limit("field of a login", 8000, FAR, refusal_of(login), "too long")


def table_limits(host):
    def seat(count):
        room = lobby(host)
        for number in range(2, count + 1):
            response = host.post("add_computer", room.code, strength="novice", seat=number)
            if response.status_code != 200:
                raise Refusal(response.text)

    def replay(count):
        deal = OPTIONS["squares"]
        return ask("validity.replay", game=1, players=count, actions=[], available=deal)

    def record(size):
        text = parsers.validity_record(parsers.asked("validity.replay")[0])
        # In UTF-16, so that the file's limit is met before that of its characters.
        data = text.rjust(min(size // 2, 999_999)).encode("utf-16") + bytes(max(0, size - 2 * MB))
        return post(host, "open_record", "validity", file=upload(data))

    def hand_in(size):
        read_proof({"proof": padded("P", size)})

    def check(size):
        return post(host, "validity:is_valid", sequent="P" + " " * (size - 5) + "|- P", game=1)

    yield Limit("seats at a table", 6, 1000, refusal_of(seat))
    yield Limit("players in a record", 12, 10**9, replay)
    yield Limit("record file", 2 * MB, 9 * MB, record, "2.0 MB")
    yield Limit("proof at a table", 150_000, FAR, refusal_of(hand_in))
    yield Limit("editor's sequent", 2000, FAR, check)


def rigornomic_limits(founder):
    game = founding.found(founder.person, name="Caps")
    rule = game.rules.first()
    found = {"founder": "Ida", "time_zone": "UTC", "joining": game.joining, "agreed": "on"}
    yield field(partial(post, founder, "rigornomic:found", **found), "name", 100)

    tracker = {"action": "create", "name": "Hat", "per_citizen": "no", "rule": rule.pk}
    tracking = partial(post, founder, "rigornomic:new_tracker", game.code, **tracker)
    yield field(partial(tracking, holds=Tracker.Holds.TEXT), "start", 200)
    yield field(partial(tracking, holds=Tracker.Holds.CHOICE), "choices", 100)

    def track(count):
        with game_transaction.acting(game, founder.person.pk) as act:
            for number in range(count):
                options = {"per_citizen": False, "holds": Tracker.Holds.TEXT, "rule_id": rule.pk}
                trackers.create(act, name=f"Hat {number}", choices=[], initial="", **options)

    def office(seats):
        with game_transaction.acting(game, founder.person.pk) as act:
            offices.create(act, "Hats", seats=seats, rule=rule, by=None)

    def rules(count):
        read_rules("".join(f"Rule {n}, Hat {n}\nWear it.\n\n" for n in range(1, count + 1)))

    def mentions(count):
        text = "See " + "rule 1, and " * 99 + "so on."
        read_rules("".join(f"Rule {n}, Hat {n}\n{text}\n\n" for n in range(1, count // 100 + 1)))

    def number(most):
        step = {"kind": "enact", "number": most, "title": "Hats", "text": "Wear it."}
        sent = {f"step1-{key}": value for key, value in step.items()}
        sent |= {"title": "Hats", "version": 0, "steps": 1, "action": "save"}
        response = send(founder, "post", reverse("rigornomic:new_proposal", args=[game.code]), sent)
        return "" if response.status_code == 302 else response.text

    yield Limit("trackers", 30, 1000, refusal_of(track))
    yield Limit("seats in an office", 100, 10**9, refusal_of(office))
    yield Limit("rules in a file", 500, 9000, refusal_of(rules))
    yield Limit("mentions of rules", 10_000, 40_000, refusal_of(mentions))
    yield Limit("rule's number", 999_999_999, 10**18, number)


def lesser_limits():
    account = {"name": "Oz", "password1": PASSWORD, "password2": PASSWORD}
    yield field(partial(post, Visitor(), "sign_up", **account), "username", 60)
    ida = Visitor(person=Person.objects.create(name="Ida", username="ida", is_instructor=True))
    yield from course_limits(ida)
    yield from assignment_limits(ida)
    yield from learning_system_limits(ida)
    yield from table_limits(ida)
    yield from rigornomic_limits(ida)
