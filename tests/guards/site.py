"""A site with everything in it, and an address for every named route.

`Site(text)` puts `text` in every name, title, proof, rule and comment. A person's name has room
for 36 characters of it. It needs the database: in a test, or behind a real server.
"""

from dataclasses import dataclass

from django.urls import get_resolver, reverse

from games import registry
from games.actions import courses, hours, play, practice, seating
from games.assignments.actions import granting, hand_marking
from games.assignments.models import Attempt
from games.engine.normalising import one_line
from games.lti.models import Platform
from games.models import Person, Room, Student
from games.path.trails import trail_of
from plainlang.models import AuthoredMatch
from rigornomic.actions import (
    changes,
    citizens,
    dice,
    drafting,
    forum,
    founding,
    game_transaction,
    offices,
    posts,
    preferences,
    rules,
    rulings,
    trackers,
    trials,
)
from rigornomic.law.clerk import Declaration
from rigornomic.models.notices import Notice
from rigornomic.notifications import mail
from rigornomic.proposing import drafts
from tests.assignments import TOLLENS, WRONG, at_desk, hand_in, set_work
from tests.courses import new_course, new_hour, record_game
from tests.plainlang.samples import FORM
from tests.rigornomic.legislating import CAUSE
from tests.tables import Visitor, fresh, lobby
from tests.validity.table import OPTIONS, REDUCTIO, move

ROLES = (
    "stranger",
    "outsider",
    "player",
    "host",
    "student",
    "other_student",
    "instructor",
    "other_instructor",
    "assistant",
    "other_assistant",
    "citizen",
)
STAGES = ("lobby", "playing", "finished", "private")
"""A private room is in play."""


@dataclass(frozen=True)
class Address:
    route: str
    place: str
    """Which of the route's pages: a key of `Site.rooms` or `Site.matches`, or the like."""
    url: str


def named_routes():
    """Each route's name, with the parameters of each of its patterns."""
    root = get_resolver()
    resolvers = {"": root} | {f"{name}:": each for name, (_, each) in root.namespace_dict.items()}
    return {
        prefix + name: [entry[0][0][1] for entry in resolver.reverse_dict.getlist(name)]
        for prefix, resolver in resolvers.items()
        for name in resolver.reverse_dict
        if isinstance(name, str)
    }


class Site:
    """`visitors` has a signed-in browser for each of `ROLES`. The host wrote the matches."""

    def __init__(self, text="Plain words"):
        self.text = text
        self._named = 0
        self.visitors = {"stranger": Visitor()}
        for role in ("outsider", "player", "host", "citizen"):
            self.visitors[role] = Visitor(self.name())
        self._write_matches()
        self._open_rooms()
        self._teach()
        self._set_work()
        self._legislate()
        self._practise()
        self._link()

    def name(self):
        self._named += 1
        return f"{self.text[:36]} {self._named}"

    def addresses(self):
        return [
            Address(route, place, reverse(route, kwargs={name: values[name] for name in names}))
            for route, patterns in sorted(named_routes().items())
            for names in patterns
            for place, values in self._places(route, names).items()
        ]

    def url(self, route, place=None):
        wanted = (each for each in self.addresses() if each.route == route)
        return next(each.url for each in wanted if place in (None, each.place))

    def sockets(self):
        rooms = [
            Address("room", place, f"/rooms/{room.code}/socket/")
            for place, room in self.rooms.items()
        ]
        course = Address("course", "", f"/courses/{self.course.pk}/socket/")
        call = Address("course", "table call", f"/courses/{self.course.pk}/call/socket/")
        return [*rooms, course, call, Address("game", "", f"/rigornomic/{self.game.code}/socket/")]

    def _write_matches(self):
        self.matches = {"library": "allen-1"}
        words = ("title", "citation", "note", "provision", "sentence_a", "sentence_b", "sentence_c")
        for visibility in ("public", "private"):
            form = FORM | {field: self.name() for field in words} | {"visibility": visibility}
            saved = self.visitors["host"].post("plainlang:new_match", **form)
            assert saved.status_code == 302, saved.text
            self.matches[visibility] = AuthoredMatch.objects.get(visibility=visibility).key

    def _open_rooms(self):
        host, player = self.visitors["host"], self.visitors["player"]
        self.rooms = {}
        # Nobody may see a match while they play it, so each table has its own.
        dealt = {"finished": "public", "playing": "private"}
        for stage in STAGES:
            match = self.matches.get(dealt.get(stage), "free-coffee")
            setups = {"validity": OPTIONS, "plainlang": {"match": match, "allow_seen": "on"}}
            for game, options in setups.items():
                room = lobby(host, player, game=game)
                if stage != "lobby":
                    private = {"private": "on"} if stage == "private" else {}
                    started = host.post("start_room", room.code, **options, **private)
                    assert started.status_code == 200, started.text
                    self._play(fresh(room), finish=stage == "finished")
                self.rooms[f"{game} {stage}"] = room = fresh(room)
                assert room.finished == (stage == "finished")

    def _play(self, room, finish):
        host, player = self.visitors["host"], self.visitors["player"]
        if room.game == "plainlang":
            player.post("plainlang:notepad", room.code, text=self.text)
            if finish:
                host.post("end_room", room.code)
            return
        move(host, room, "-", "necessary")
        move(player, room, "i", "necessary 1 right")
        host.act(room, "challenge complete", seen=2)
        host.post("validity:draft", room.code, proof=f"{REDUCTIO}\n{self.text}")
        if finish:
            host.act(room, "proof", proof=f"{REDUCTIO}\n{self.text}")
            if not fresh(room).finished:
                host.act(room, "resign")

    def _enrol(self, course):
        name = self.name()
        return Student.objects.create(
            course=course,
            person=Person.objects.create(name=name),
            first_name=name,
            last_name=self.text[:100],
            student_id=name,
        )

    def _teach(self):
        for role in ("other_instructor", "instructor"):
            person = Person.objects.create(name=self.name(), username=role, is_instructor=True)
            self.visitors[role] = Visitor(person=person)
        teacher = self.visitors["instructor"]
        self.other_course = new_course(self.visitors["other_instructor"], self.name())
        self.visitors["other_student"] = Visitor(person=self._enrol(self.other_course).person)
        self.course = course = new_course(teacher, self.name())
        self.students = [self._enrol(course) for _ in range(3)]
        self._divide_class()
        first, second, _ = self.students
        self.visitors["student"] = Visitor(person=first.person)
        self.invitation = courses.invite(teacher.person, course)

        options = OPTIONS | {"check_steps": True}
        past = new_hour(course, title=self.name(), stage="ended")
        record_game(past, {first: "won", second: "lost"})
        plan = {"options": options, "section": self.section}
        self.planned_hour = new_hour(course, title=self.name(), **plan)
        self.hour = new_hour(course, title=self.name(), **plan)
        for student in (first, second):
            hours.arrive(self.hour, student)
        seating.seat_present(self.hour)
        play.catch_up_all()
        self.hour.refresh_from_db()
        self.table = self.hour.tables.get()
        self.rooms["ladder"] = Room.objects.get(table=self.table)
        teacher.post("set_extra_time", course.pk, first.pk, time_percent=150, reason=self.text)

    def _divide_class(self):
        """Everyone is in the assistant's section. The other assistant's is empty."""
        for role in ("other_assistant", "assistant"):
            person = Person.objects.create(name=self.name(), username=role)
            self.visitors[role] = Visitor(person=person)
            self.section = self.course.sections.create(name=self.name())
            self.assistant = self.course.assistants.create(person=person, section=self.section)
        for student in self.students:
            student.section = self.section
            student.save()

    def _set_work(self):
        """A paper that nobody has opened, and a problem that the student has tried."""
        words = one_line(self.text)[:100]
        problems = f"{TOLLENS}Symbolise: {words}\nKey: P = it rains\nAnswer: P\n"
        problems += f"Normalise: {words}\nProvision: {words}\nSentences: a. {words}\nb. it pours\n"
        problems += f"Write a match: {words}\nPlay: VALIDITY"
        self.assignment = work = set_work(self.course, "Attempts: 5\nDue: 2100-01-01", problems)
        self.course.assignments.update(title=self.name(), instructions=self.text)
        student, teacher = self.visitors["student"], self.visitors["instructor"].person
        hand_in(student, work, f"{WRONG}\n{self.text}")
        self.attempt = Attempt.objects.get()
        hand_marking.give_mark(self.attempt, teacher, 50, self.text[:1000])
        at_desk(student, "post", "hand_in", work, 3, readings="a > b")
        grouped = Attempt.objects.get(work__problem__position=3)
        hand_marking.mark_groups(
            grouped.work.problem, teacher, [grouped.detail[0][0]], 50, self.text[:1000]
        )
        granting.extend(work, teacher, self.students[0], {"more_attempts": 1}, self.text[:1000])

    def _places_in_assignment(self, route):
        problems = list(self.assignment.problems.all())
        values = {
            "course_id": self.course.pk,
            "assignment_id": self.assignment.pk,
            "attempt_id": self.attempt.pk,
            "extension_id": self.assignment.extensions.get().pk,
            "hour_id": self.course.hours.get(stage="ended").pk,
            "student_id": self.students[0].pk,
            "part": 1,
        }
        if route.endswith("answers"):
            problems = [each for each in problems if each.answers_url]
        elif route not in ("work", "new_problem", "edit_problem"):
            problems = problems[-1:] if route == "play" else problems[:1]
        return {each.kind: values | {"problem_id": each.pk, "kind": each.kind} for each in problems}

    def _legislate(self):
        text, founder = self.text, self.visitors["citizen"].person
        self.game = game = founding.found(founder, name=self.name())
        second = Person.objects.create(name=self.name())
        with game_transaction.acting(game, founder.pk) as act:
            self.citizen = act.citizen
            self.rule = rule = rules.enact(act, CAUSE, 311, self.name(), text, Declaration())
            self.office = offices.create(act, self.name(), rule=rule, by=act.citizen)
            self.tracker = trackers.create(
                act, name=self.name(), holds="text", per_citizen=True, rule_id=rule.pk, initial=text
            )
            self.game_tracker = trackers.create(
                act, name=self.name(), holds="number", per_citizen=False, rule_id=rule.pk
            )
            dice.pick(act, [self.name(), self.name()], purpose=text, rule_id=rule.pk)
            citizens.claim(act, citizens.parent(act).pk, second, second.name, True)
            self.draft, self.proposal = (
                drafting.create(
                    act, drafts.Draft(self.name(), [drafts.enact(number, self.name(), text)], text)
                )
                for number in (312, 313)
            )
            drafting.finalize(act, self.proposal.pk, True)
            change = changes.ParticipationChange(self.citizen.pk, "dormant")
            self.ruling = rulings.record(act, change, reason=text, rule_id=rule.pk)
        with game_transaction.acting(game, second.pk) as act:
            self.case = trials.file(act, text, text, [])
            for subject in (self.proposal, self.case):
                posts.publish(act, subject, text)
            self.post = forum.start(act, self.name(), text)
        self.notice = Notice.objects.filter(player__person=founder).first()
        self.preferences = preferences.of(game, founder.pk)
        preferences.change(self.preferences, address="citizen@example.org")

    def _practise(self):
        answer = {"proof": f"(1) P A\n{self.text}"}
        self.visitors["player"].post("answer_puzzle", "exercise", 1, **answer)
        assert practice.data_of(self.visitors["player"].person)

    def _places_on_path(self, route):
        """A spare task can be opened by itself, and the first of a level can be answered."""
        places = {}
        for slug, track in registry.tracks.items():
            steps = trail_of(track, "lemmon").steps.values()
            step = max(steps, key=lambda each: each.is_spare and route == "path_task")
            places[slug] = {"track": slug, "level": step.level.slug, "number": step.number}
        return places

    def _link(self):
        """To a learning system that has no address, and one of whose students is in doubt."""
        platform = Platform.objects.create(issuer="issuer", client_id="client", name=self.name())
        context = platform.deployments.create(identifier="1").contexts.create(
            identifier="1", title=self.name(), course=self.course
        )
        named = {"role": "learner", "first_name": self.name(), "sourced_id": self.name()}
        context.members.create(subject="matched", student=self.students[0], **named)
        self.member = context.members.create(subject="waiting", disputed=True, **named)

    def _places(self, route, names):
        """Values for a route's parameters, for each page of it that is worth a visit."""
        if route.startswith("rigornomic:") and "course_id" not in names:
            return self._places_in_game(route.partition(":")[2], names)
        if route.startswith("assignments:"):
            return self._places_in_assignment(route.partition(":")[2])
        if "track" in names:
            return self._places_on_path(route)
        if "key" in names:
            return {place: {"key": key} for place, key in self.matches.items()}
        if "slug" in names:
            return {game: {"slug": game} for game in ("validity", "plainlang")}
        codes = {"enter": self.students[2].code} | dict.fromkeys(
            ["join_course", "claim_name"], self.course.code
        )
        if "code" in names and route not in codes:
            game = route.rpartition(":")[0]
            return {
                place: {"code": room.code, "seat_id": room.seated[1].pk}
                for place, room in self.rooms.items()
                if game in ("", room.game)
            }
        planning = route in ("edit_hour", "delete_hour")
        values = {
            "code": codes.get(route),
            "course_id": self.course.pk,
            "hour_id": (self.planned_hour if planning else self.hour).pk,
            "section_id": self.section.pk,
            "assistant_id": self.assistant.pk,
            "table_id": self.table.pk,
            "student_id": self.students[2 if route == "claim_name" else 0].pk,
            "person_id": self.visitors["instructor"].person.pk,
            "invitation_id": self.invitation.pk,
            "token": self.invitation.token,
            "kind": "pause" if "hour_id" in names else "exercise",
            "number": 1,
            "page": "rooms",
            "member_id": self.member.pk,
            "ticket": "of-no-launch",
        }
        return {"": values}

    def _places_in_game(self, route, names):
        own = self.preferences
        game_wide = route == "tracker_value" and "citizen_id" not in names
        numbers = {
            "rule": self.rule.number,
            "proposal": self.proposal.number,
            "edit_proposal": self.draft.number,
            "case": self.case.number,
            "ruling": self.ruling.number,
            "thread": 1,
            "entry": self.case.status_entry,
            "cycle": 1,
        }
        values = {
            "code": self.game.code,
            "number": numbers.get(route),
            "citizen_id": self.citizen.pk,
            "invitation": self.citizen.invitation,
            "participation": "dead",
            "post_id": self.post.pk,
            "notice_id": self.notice.pk,
            "office_id": self.office.pk,
            "rule_id": self.rule.pk,
            "tracker_id": (self.game_tracker if game_wide else self.tracker).pk,
            "key": own.feed_key if route == "feed" else own.return_key,
            "token": mail.unsubscriptions.sign(str(own.pk))
            if route == "unsubscribe"
            else mail.confirmations.sign_object([own.pk, own.address]),
        }
        subjects = {"comments": [self.proposal, self.case]}
        others = [self.rule, self.citizen, self.office, self.tracker, self.ruling]
        subjects["entity"] = [*subjects["comments"], *others]
        return {
            each.kind: values | {"kind": each.kind, "entity_id": each.pk}
            for each in subjects.get(route, [])
        } or {"": values}
