"""Class hours and their tables. Teams and grades are never stored: they follow from these rows."""

from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.engine.rulings import LATEST
from games.engine.table import Outcome
from games.models.courses import Course, Section, Student
from games.models.people import Person
from games.models.rooms import STRENGTHS, Room


class Hour(models.Model):
    """One class meeting. Its row is the lock for seating, and is taken before any room's."""

    class Stage(models.TextChoices):
        PLANNED = "planned"
        OPEN = "open", "Open for arrivals"
        RUNNING = "running"
        ENDED = "ended"

    LIVE = (Stage.OPEN, Stage.RUNNING)

    class Seating(models.TextChoices):
        ROUNDS = "rounds", "In rounds, when every table has finished"
        FREE = "free", "As players come free"

    course = models.ForeignKey(Course, models.CASCADE, related_name="hours")
    # None for the whole class.
    section = models.ForeignKey(Section, models.RESTRICT, null=True, related_name="hours")
    title = models.CharField(max_length=100, blank=True)
    date = models.DateField()
    minutes = models.PositiveSmallIntegerField(default=50)
    game = models.CharField(max_length=20)
    # The values of the room's and the game's own option forms, for every table.
    options = models.JSONField(default=dict)
    graded = models.BooleanField(default=True)
    minimum_games = models.PositiveSmallIntegerField(default=0)
    seating = models.CharField(max_length=10, choices=Seating, default=Seating.ROUNDS)
    # The strength of the computer that plays a student who has nobody else. Empty for none.
    computer = models.CharField(max_length=10, blank=True, choices=STRENGTHS)

    # The edition that governs all its tables, and how their results count.
    rulings = models.PositiveSmallIntegerField(default=LATEST.value)
    # The course's when it began. Until then it follows the course.
    textbook = models.CharField(max_length=20, blank=True)

    stage = models.CharField(max_length=10, choices=Stage, default=Stage.PLANNED, db_index=True)
    paused_at = models.DateTimeField(null=True)
    # No new round begins, and the hour ends when its tables have.
    last_round = models.BooleanField(default=False)
    started_at = models.DateTimeField(null=True)
    ends_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)
    # Why those who wait cannot be seated, for the instructor.
    hitch = models.TextField(blank=True)

    class Meta:
        ordering = ["date", "pk"]
        # That a whole class's hour shuts out its sections' is checked under the course's lock.
        constraints = [
            models.UniqueConstraint(
                fields=["course"],
                condition=models.Q(stage__in=["open", "running"], section=None),
                name="one_live_hour_a_class",
            ),
            models.UniqueConstraint(
                fields=["section"],
                condition=models.Q(stage__in=["open", "running"]),
                name="one_live_hour_a_section",
            ),
        ]

    def __str__(self) -> str:
        return self.title or f"{self.date.day} {self.date:%B}"

    def get_absolute_url(self) -> str:
        return reverse("hour", args=[self.course_id, self.pk])

    @property
    def label(self) -> str:
        """Tells it from another section's hour of the same name."""
        return f"{self} ({self.section})" if self.section_id else str(self)

    @property
    def textbook_in_use(self) -> str:
        return self.textbook if self.started_at else self.course.textbook

    @property
    def students(self) -> models.QuerySet[Student]:
        """Those whom it is for, or was for when it ended. Some may have been dropped."""
        everyone = Student.objects.filter(course=self.course_id)
        if self.section_id is None:
            return everyone
        if self.stage == Hour.Stage.ENDED:
            return everyone.filter(attendances__hour=self, attendances__expected=True)
        return everyone.filter(section=self.section_id)

    @property
    def time_is_up(self) -> bool:
        return self.ends_at is not None and self.ends_at <= (self.paused_at or timezone.now())


class Attendance(models.Model):
    hour = models.ForeignKey(Hour, models.CASCADE, related_name="attendances")
    student = models.ForeignKey(Student, models.CASCADE, related_name="attendances")
    arrived_at = models.DateTimeField(null=True)
    # Here now, and wanting a table.
    present = models.BooleanField(default=False)
    # Not present, because they never came to their last table.
    missed_table = models.BooleanField(default=False)
    waiting_since = models.DateTimeField(null=True)
    # When a socket of theirs last closed. It means nothing while another is open.
    offline_since = models.DateTimeField(null=True)
    # From this hour's minimum number of games.
    excused = models.BooleanField(default=False)
    # They were in the hour's section when it ended, wherever they have moved since.
    expected = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["hour", "student"], name="attend_once")]


class Table(models.Model):
    """A room that the ladder has seated."""

    class Fault(models.TextChoices):
        ABSENCE = "absence", "A player never came"
        PAIRING = "pairing", "Its players are to be kept apart"

    hour = models.ForeignKey(Hour, models.CASCADE, related_name="tables")
    # Grades follow from this row, so it must never vanish with its room.
    room = models.OneToOneField(Room, models.RESTRICT, related_name="table")
    number = models.PositiveIntegerField()
    round = models.PositiveSmallIntegerField()
    # The room has finished, or the instructor has voided or stopped it.
    closed_at = models.DateTimeField(null=True)
    stopped_for = models.CharField(max_length=10, blank=True, choices=Fault)
    voided = models.BooleanField(default=False)
    overruled = models.BooleanField(default=False)
    # The strength of the computer that has a seat here, if one has.
    computer = models.CharField(max_length=10, blank=True, choices=STRENGTHS)

    class Meta:
        ordering = ["hour", "number"]
        constraints = [models.UniqueConstraint(fields=["hour", "number"], name="table_order")]
        # The ticker looks for these among the tables of every term.
        indexes = [
            models.Index(fields=["hour"], condition=models.Q(closed_at=None), name="table_open")
        ]


def ladder_table(room: Room) -> Table | None:
    return getattr(room, "table", None)


class Placing(models.Model):
    """A student at a ladder table, and the outcome that the ladder counts."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="placings")
    # The row outlasts an erased student, since classmates' grades can depend on its outcome.
    student = models.ForeignKey(Student, models.SET_NULL, null=True, related_name="placings")
    seat = models.PositiveSmallIntegerField()
    # Their team when seated, or none in a run-off.
    team = models.PositiveSmallIntegerField(null=True)
    live = models.BooleanField(default=True)
    # They left a run-off, which ends it for them alone. The first rulings never set this.
    left_runoff = models.BooleanField(default=False)
    # The seat's outcome unless overruled. Empty while live, and if the game had no result.
    outcome = models.CharField(
        max_length=10, blank=True, choices=[(each.value, each.value) for each in Outcome]
    )

    class Meta:
        ordering = ["table_id", "seat"]
        constraints = [
            models.UniqueConstraint(fields=["table", "seat"], name="one_student_a_seat"),
            models.UniqueConstraint(fields=["table", "student"], name="one_seat_a_student"),
            models.UniqueConstraint(
                fields=["student"], condition=models.Q(live=True), name="one_live_ladder_seat"
            ),
        ]


class Intervention(models.Model):
    """What an instructor, or the ladder by itself, did to an hour, a table or a grade, and why."""

    NO_REASON = "No reason was given."

    course = models.ForeignKey(Course, models.CASCADE, related_name="interventions")
    hour = models.ForeignKey(Hour, models.SET_NULL, null=True, related_name="interventions")
    table = models.ForeignKey(Table, models.SET_NULL, null=True, related_name="interventions")
    student = models.ForeignKey(Student, models.CASCADE, null=True, related_name="interventions")
    instructor = models.ForeignKey(Person, models.SET_NULL, null=True, related_name="+")
    automatic = models.BooleanField(default=False)
    kind = models.CharField(max_length=20)
    # It names no student, so that erasing one leaves nothing of them here. A page puts the
    # player's name in place of "seat 2".
    summary = models.TextField()
    reason = models.TextField()
    token = models.CharField(max_length=40, unique=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]


class GradeChange(models.Model):
    """What an intervention did to one student's grade."""

    intervention = models.ForeignKey(Intervention, models.CASCADE, related_name="changes")
    student = models.ForeignKey(Student, models.CASCADE, related_name="grade_changes")
    mean_before = models.FloatField(null=True)
    mean_after = models.FloatField(null=True)
    letter_before = models.CharField(max_length=2, blank=True)
    letter_after = models.CharField(max_length=2, blank=True)
