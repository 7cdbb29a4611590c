from games.engine.refusals import Illegal


class Barred(Illegal):
    """A refusal with its authority: an initial rule by its first number, a house ruling, or both.
    Pages cite the rule by the number that it has now."""

    def __init__(self, why: str, rule: int | None = None, ruling: str = "") -> None:
        super().__init__(why)
        self.rule = rule
        self.ruling = ruling


class Overtaken(Barred):
    """The text that a form began from has been changed since."""
