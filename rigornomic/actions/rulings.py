"""Recorded rulings: one citizen writes down what a rule does, and a second countersigns."""

from collections.abc import Iterator
from dataclasses import asdict

from django.db import transaction
from django.db.models import Q

from rigornomic.actions import adjustments, changes, undoing
from rigornomic.actions.acts import Act
from rigornomic.law import entities
from rigornomic.law.needs import Need
from rigornomic.models.cases import IN_FORCE, Case
from rigornomic.models.citizens import Citizen
from rigornomic.models.games import Game
from rigornomic.models.log import ActionClass
from rigornomic.models.rules import Rule
from rigornomic.models.rulings import Ruling
from rigornomic.refusals import Barred


def record(
    act: Act,
    change: "changes.Change",
    *,
    reason: str,
    rule_id: int | None = None,
    case_id: int | None = None,
    reverses_id: int | None = None,
) -> Ruling:
    """Cite a rule or a CFJ in force. Nothing changes yet, unless no other citizen is alive."""
    recorder = act.living_citizen()
    assert act.player
    if not reason.strip():
        raise Barred("Give a reason for this ruling.", 103)
    rule, case = _authority(act.game, rule_id, case_id)
    if isinstance(change, changes.Reversal):
        reverses_id = change.ruling_id
        if not undoing.is_noted(earlier := entities.get(act.game.rulings, reverses_id)):
            why = f"{earlier} is too old to undo in one step. Open it, and record its reversal."
            raise Barred(why, 106)
    last = act.game.rulings.last()
    ruling = act.game.rulings.create(
        number=last.number + 1 if last else 1,
        change=change.key,
        details=asdict(change),
        summary=change.describe(act.game),
        reason=reason,
        reverses=entities.get(act.game.rulings, reverses_id) if reverses_id else None,
        rule=rule,
        case=case,
        recorder=recorder,
        player=act.player,
        recorded_at=act.now,
    )
    _rehearse(act, ruling)
    others = [citizen for citizen in act.living() if citizen != recorder]
    effect = f"{recorder} recorded {ruling}, citing {ruling.authority}"
    effect += f", to take effect once countersigned: {ruling.summary}" if others else "."
    act.log(
        ActionClass.PROCEDURAL,
        "ruling.recorded",
        ruling,
        effect,
        rule=rule,
        by=recorder,
        tell=others,
    )
    if not others:
        _take_effect(act, ruling)
    return ruling


def countersign(act: Act, ruling_id: int) -> Ruling:
    """Its recorder can do this only once no other citizen is alive."""
    signer = act.living_citizen()
    ruling = _waiting(act, ruling_id)
    if not may_countersign(ruling, signer, len(act.living())):
        raise Barred(f"You recorded {ruling}, so another living citizen must countersign it.", 102)
    if signer.player_id != ruling.player_id:
        ruling.countersigner = signer
        effect = f"{signer} countersigned {ruling}."
        act.log(
            ActionClass.PROCEDURAL,
            "ruling.countersigned",
            ruling,
            effect,
            rule=ruling.rule,
            by=signer,
        )
    _take_effect(act, ruling)
    return ruling


def withdraw(act: Act, ruling_id: int) -> Ruling:
    citizen = act.living_citizen()
    ruling = _waiting(act, ruling_id)
    if not may_withdraw(ruling, citizen):
        raise Barred(f"Only {ruling.recorder} can withdraw {ruling}. You need not sign it.", 102)
    ruling.status = Ruling.Status.WITHDRAWN
    ruling.save()
    act.log(
        ActionClass.PROCEDURAL,
        "ruling.withdrawn",
        ruling,
        f"{citizen} withdrew {ruling}.",
        rule=ruling.rule,
        by=citizen,
        tell=[ruling.recorder],
    )
    return ruling


def may_countersign(ruling: Ruling, citizen: Citizen, living: int) -> bool:
    """By player, so that nobody signs their own ruling by claiming another citizen."""
    return citizen.alive and (citizen.player_id != ruling.player_id or living == 1)


def may_withdraw(ruling: Ruling, citizen: Citizen) -> bool:
    return citizen.alive and (citizen.player_id == ruling.player_id or not ruling.recorder.alive)


def needs(game: Game, citizens: list[Citizen]) -> Iterator[Need]:
    for ruling in game.rulings.filter(status=Ruling.Status.WAITING):
        for citizen in citizens:
            if citizen.alive and citizen.player_id != ruling.player_id:
                yield Need(citizen.pk, ruling, f"Countersign {ruling}, if you agree with it")


def settle(act: Act) -> None:
    """C11: a ruling stands when its CFJ loses force, but is flagged until that force returns."""
    in_force = Q(case__in=act.game.cases.filter(IN_FORCE))
    effective = act.game.rulings.filter(status=Ruling.Status.EFFECTIVE, case__isnull=False)
    for ruling in effective.filter((in_force & Q(flagged=True)) | (~in_force & Q(flagged=False))):
        ruling.flagged = not ruling.flagged
        ruling.save(update_fields=["flagged"])
        if ruling.flagged:
            event, effect = "flagged", f"{ruling.case} has lost force, so {ruling} needs review."
        else:
            event, effect = "cleared", f"{ruling.case} is in force again, so {ruling} is sound."
        act.log(
            ActionClass.RULING,
            f"ruling.{event}",
            ruling,
            effect,
            rule=306,
            ruling="C11",
            tell=act.living(),
        )


def _authority(game: Game, rule_id: int | None, case_id: int | None) -> tuple[Rule, Case | None]:
    if case_id is None and rule_id is not None:
        return entities.cited_rule(game, rule_id), None
    if case_id is None or rule_id is not None:
        raise Barred("Every change needs an authority. Cite one rule, or one CFJ in force.", 102)
    case = entities.get(game.cases, case_id)
    if not case.in_force:
        raise Barred(f"{case} is not in force, so a ruling cannot rest on it.", 306, "C11")
    return game.rules.get(origin=306), case


def _waiting(act: Act, ruling_id: int) -> Ruling:
    ruling = entities.get(act.game.rulings, ruling_id)
    if not ruling.waiting:
        raise Barred(f"{ruling} is already {ruling.get_status_display().lower()}.", 106)
    return ruling


def _rehearse(act: Act, ruling: Ruling) -> None:
    """Refuse now what could not be done now, by doing it to a copy of the game and undoing it."""
    with transaction.atomic():
        act.game.save()
        copy = Game.objects.get(pk=act.game.pk)
        _take_effect(Act(copy, act.now, act.player), copy.rulings.get(pk=ruling.pk))
        transaction.set_rollback(True)


def _take_effect(act: Act, ruling: Ruling) -> None:
    ruling.status, ruling.effective_at = Ruling.Status.EFFECTIVE, act.now
    ruling.save()
    waived = "" if ruling.countersigner else ", with nobody alive to countersign it"
    act.log(
        ActionClass.RULING,
        "ruling.effective",
        ruling,
        f"{ruling} took effect under {ruling.authority}{waived}: {ruling.summary}",
        rule=ruling.rule,
        by=ruling.recorder,
        ruling="C11" if ruling.case else "",
        tell=act.game.citizens.filter(player__isnull=False),
    )
    _apply(act, ruling)


def _apply(act: Act, ruling: Ruling) -> None:
    """Rule 106: it is checked against the game as it now is, not as its recorder saw it."""
    rule, _ = _authority(act.game, None if ruling.case_id else ruling.rule_id, ruling.case_id)
    by, due = ruling.recorder, [ruling]
    # Reversing a reversal brings back what that reversed, which may itself be a reversal.
    while earlier := due[-1].reverses:
        if earlier.status != Ruling.Status.EFFECTIVE:
            raise Barred(f"{earlier} is not in effect, so it cannot be reversed.", 106)
        earlier.status, earlier.flagged = Ruling.Status.REVERSED, False
        earlier.save()
        effect = f"{ruling} reversed {earlier}."
        act.log(ActionClass.RULING, "ruling.reversed", earlier, effect, rule=rule, by=by)
        undoing.undo(act, earlier, rule, by)
        adjustments.review(act, rule, by)
        if earlier.changed is None or (revived := earlier.reverses) is None:
            break
        revived.status = Ruling.Status.EFFECTIVE
        revived.save()
        effect = f"{revived} is in effect again."
        act.log(ActionClass.RULING, "ruling.revived", revived, effect, rule=rule, by=by)
        due.append(revived)
    for each in reversed(due):
        # What 0.1.0 did, and did not note, was never undone.
        if each is ruling or undoing.is_noted(each):
            with undoing.noting(act, each):
                changes.of(each).apply(act, rule, by)
    adjustments.review(act, rule, ruling.recorder)
