"""Changing the law without waiting for a vote."""

from rigornomic.actions import rules
from rigornomic.law.clerk import SETTINGS, Automation, Declaration
from rigornomic.models.log import ActionClass

CAUSE = rules.Cause(ActionClass.PROPOSING, 108)


def legislate(world, settings=None, manual=(), automatic=()):
    """Amend the rule behind each setting and automation, all in one act."""
    changes = [
        *(
            (SETTINGS[key].rule, Declaration({key: value}))
            for key, value in (settings or {}).items()
        ),
        *((a.job.rules[0], Declaration(manual=frozenset([a]))) for a in map(Automation, manual)),
        *(
            (a.job.rules[0], Declaration(automatic=frozenset([a])))
            for a in map(Automation, automatic)
        ),
    ]

    def amend(act):
        for origin, declaration in changes:
            rule = act.game.rules.get(origin=origin)
            rules.amend(act, CAUSE, rule, rule.prose, declaration)

    world.do("F", amend)


def enact(world, number, title, text, declaration=None):
    return world.do("F", rules.enact, CAUSE, number, title, text, declaration or Declaration())
