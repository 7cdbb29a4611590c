from django.db import models

from games.models import Seat, TableEvent
from plainlang.engine import actions
from plainlang.engine.lines import read_action, read_reply, write_action, write_signed
from plainlang.logic.notation import read_signed


class Notepad(models.Model):
    """What a player writes in private. No other seat is ever shown it."""

    seat = models.OneToOneField(Seat, models.CASCADE, related_name="plainlang_notepad")
    text = models.TextField(blank=True)
    # The solution being written, which is handed in for them if the clock runs out.
    draft = models.TextField(blank=True)


class Event(TableEvent):
    """`kind` is the action's first word, such as "guess". `answer` is the computer's, to a
    question or guess. The rest is the `actions.Verdict` on a solution, a referee's own answer
    or a staked challenge: `sustained` is null where there is none."""

    kind = models.CharField(max_length=12)
    answer = models.CharField(max_length=20, blank=True)
    sustained = models.BooleanField(null=True)
    reason = models.TextField(blank=True)
    error = models.CharField(max_length=30, blank=True)
    case = models.TextField(blank=True)

    @classmethod
    def of(cls, event: actions.Event) -> "Event":
        line = write_action(event.action)
        row = cls(seat=event.action.seat, action=line, kind=line.split()[1])
        if event.reply is not None:
            row.answer = str(event.reply)
        if verdict := event.verdict:
            row.sustained, row.reason = verdict.sustained, verdict.reason
            row.error, row.case = verdict.error or "", write_signed(verdict.case)
        return row

    def read(self) -> actions.Event:
        verdict = None
        if self.sustained is not None:
            error = actions.Fault(self.error) if self.error else None
            case = frozenset(read_signed(self.case))
            verdict = actions.Verdict(self.sustained, self.reason, error, case)
        reply = read_reply(self.answer) if self.answer else None
        return actions.Event(read_action(self.action), reply, verdict)
