from games.models.courses import Assistant, Course, Invitation, Section, Student
from games.models.grades import PartOverride, PartWeight, TotalChange
from games.models.jobs import Job
from games.models.ladders import (
    Attendance,
    GradeChange,
    Hour,
    Intervention,
    Placing,
    Table,
    ladder_table,
)
from games.models.people import Person
from games.models.practice import Progress, Puzzle
from games.models.presence import Heartbeat, Presence
from games.models.receipts import FormReceipt
from games.models.reviews import Remark, Review
from games.models.rooms import HeldMove, Room, Seat, TableEvent
from games.models.tallies import Tally
