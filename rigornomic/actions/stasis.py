"""The Poobah of Stasis Aversion's power and duty (rule 310, rulings A1 to A4)."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import partial

from rigornomic.actions import duties, rules, tenures
from rigornomic.actions.acts import Act
from rigornomic.actions.timers import Timer
from rigornomic.law import clerk, well_formed
from rigornomic.law.needs import Need
from rigornomic.models.citizens import Citizen
from rigornomic.models.games import Game
from rigornomic.models.log import ActionClass
from rigornomic.models.offices import STASIS_AVERSION, StasisWindow, Tenure
from rigornomic.models.rules import Rule
from rigornomic.refusals import Barred

STRAIGHT = str.maketrans("‘’‚‛′“”„‟″\N{NO-BREAK SPACE}", "'''''" + '"""""' + " ")


def is_trigger(claim: str, phrase: str) -> bool:
    """A1"""
    return claim.translate(STRAIGHT).strip() == phrase.translate(STRAIGHT).strip()


def open_windows(game: Game) -> list[StasisWindow]:
    """The one that shuts first comes first."""
    return list(game.stasis_windows.filter(open=True).select_related("case"))


def shuts(game: Game, window: StasisWindow) -> datetime:
    return game.calendar.after_complete_days(window.since, clerk.of(game).stasis_days)


def poobahs(game: Game) -> list[Tenure]:
    held = Tenure.objects.filter(office__game=game, office__origin=STASIS_AVERSION)
    return list(held.select_related("citizen", "office"))


def wipe(act: Act, rule_ids: Sequence[int]) -> None:
    cause, chosen = _use(act, rule_ids)
    for rule in chosen:
        if not rule.mutable:
            raise Barred(f"{rule} is Immutable. Make it Mutable before wiping it.", 310, "A3")
        if rule.prose == well_formed.STUB:
            raise Barred(f"{rule} is wiped already.", 310, "A3")
        rules.wipe(act, cause, rule)


def make_mutable(act: Act, rule_ids: Sequence[int]) -> None:
    cause, chosen = _use(act, rule_ids)
    for rule in chosen:
        rules.transmute(act, cause, rule, True)


def timers(game: Game) -> Iterator[Timer]:
    for window in open_windows(game):
        yield Timer(shuts(game, window), 310, window.since_entry, partial(_shut, window))


def needs(game: Game, citizens: list[Citizen]) -> Iterator[Need]:
    window = next((each for each in open_windows(game) if not each.duty_done), None)
    if window and clerk.of(game).runs(clerk.Automation.STASIS_DUTY):
        due, enforced = shuts(game, window), duties.enforced(game)
        for tenure in poobahs(game):
            if tenure.citizen in citizens:
                what = f"Edit the succession list of the {tenure.office}"
                penalty = duties.PENALTY if enforced and _answerable(game, tenure, due) else ""
                yield Need(tenure.citizen_id, tenure.office, what, due, penalty)


def settle(act: Act) -> None:
    """Open or renew a window for each True verdict on the phrase that is recent enough."""
    game, law = act.game, clerk.of(act.game)
    for stale in open_windows(game):
        if not is_trigger(stale.case.claim, law.stasis_phrase):
            _close(act, stale, "as its claim is no longer the trigger phrase")
    earliest = game.calendar.same_time_after(act.now, -law.stasis_days - 2)
    for case in game.cases.filter(ruled_true_at__gte=earliest).order_by("ruled_true_entry"):
        assert case.ruled_true_at
        assert case.ruled_true_entry
        recent = act.now < game.calendar.after_complete_days(case.ruled_true_at, law.stasis_days)
        if not (recent and is_trigger(case.claim, law.stasis_phrase)):
            continue
        window = game.stasis_windows.filter(case=case).first() or StasisWindow(game=game, case=case)
        if window.open and window.since_entry == case.ruled_true_entry:
            continue
        if window.since_entry != case.ruled_true_entry:
            window.duty_done &= window.open
        window.since, window.since_entry, window.open = (
            case.ruled_true_at,
            case.ruled_true_entry,
            True,
        )
        window.save()
        effect = (
            f"{case} has been ruled True, so the Poobah of Stasis Aversion may use the "
            "power, and must edit that office's succession list."
        )
        act.log(
            ActionClass.RULING,
            "stasis.opened",
            case,
            effect,
            rule=310,
            ruling="A2",
            tell={*act.living(), *(tenure.citizen for tenure in poobahs(game))},
        )


def _use(act: Act, rule_ids: Sequence[int]) -> tuple[rules.Cause, list[Rule]]:
    """Spend one use, from the window that shuts first. A refusal gives it back."""
    poobah, law = act.living_citizen(), clerk.of(act.game)
    office = next((t.office for t in poobahs(act.game) if t.citizen == poobah), None)
    if office is None:
        raise Barred("Only the Poobah of Stasis Aversion has this power.", 310)
    if not law.runs(clerk.Automation.STASIS_POWER):
        raise Barred("The clerk no longer runs this power. Record a ruling instead.", 310, "M1")
    windows = open_windows(act.game)
    if not windows:
        why = "The power exists only just after a CFJ on the trigger phrase is ruled True."
        raise Barred(why, 310, "A2")
    window = next((each for each in windows if each.uses < law.stasis_uses), None)
    if window is None:
        raise Barred(f"Every use that {windows[-1].case} gave has been spent.", 310, "A3")
    chosen = list(act.game.rules.standing().filter(pk__in=rule_ids))
    if not chosen or len(chosen) != len(set(rule_ids)):
        raise Barred("Choose one or more of this game's rules.", 310, "A3")
    window.uses += 1
    window.save()
    effect = (
        f"{poobah} uses the power that {window.case} gave ({window.uses} of {law.stasis_uses}) "
        f"on {tenures.listed(f'Rule {rule.number}' for rule in chosen)}."
    )
    act.log(
        ActionClass.OFFICIATING,
        "stasis.used",
        office,
        effect,
        rule=310,
        by=poobah,
        ruling="A3",
        tell=act.living(),
    )
    return rules.Cause(ActionClass.OFFICIATING, 310, poobah, note=f"Under {window.case}"), chosen


def _answerable(game: Game, tenure: Tenure, at: datetime) -> bool:
    """A4"""
    return game.calendar.after_complete_days(tenure.since, clerk.of(game).duty_days) <= at


def _close(act: Act, window: StasisWindow, why: str) -> None:
    window.open = False
    window.save()
    effect = f"The power that {window.case} gave the Poobah of Stasis Aversion ends, {why}."
    act.log(ActionClass.RULING, "stasis.shut", window.case, effect, rule=310, ruling="A2")


def _shut(window: StasisWindow, act: Act) -> None:
    game = act.game
    _close(act, window, "as its time is up")
    if window.duty_done:
        return
    enforced = duties.enforced(game) and clerk.of(game).runs(clerk.Automation.STASIS_DUTY)
    failure = "did not edit the succession list while the power lasted"
    for tenure in [each for each in poobahs(game) if _answerable(game, each, act.now)]:
        if enforced:
            duties.punish(act, tenure.citizen, failure, "A4")
            continue
        tenure.awaits_ruling = True
        tenure.save()
        effect = f"{tenure.citizen} {failure}. Any penalty awaits a ruling."
        act.log(
            ActionClass.RULING,
            "office.duty_missed",
            tenure.office,
            effect,
            rule=310,
            ruling="A4",
            tell=act.living(),
        )
