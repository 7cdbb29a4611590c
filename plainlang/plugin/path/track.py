"""Reads `plainlang/levels/` into a track. `docs/contributing.md` describes its files."""

import tomllib
from collections.abc import Callable, Mapping, Sequence
from importlib.resources import files
from typing import Any

from games.play import choices
from games.play.choices import Option, Picture, Question
from games.play.levels import Game, Level, Stage, Task, Track
from plainlang.engine.mat import Mat, Move, Section
from plainlang.logic.form import read_norm
from plainlang.logic.notation import read_signed
from plainlang.logic.statements import LETTERS
from plainlang.plugin.path.cases import MakeACase, TellApart
from plainlang.plugin.path.drafts import FillIn, GuessTheNorm, Write, compared
from plainlang.plugin.path.exercises import EXERCISES, Exercise, Sign
from plainlang.plugin.path.mats import Solve, calls, zones
from plainlang.plugin.path.questions import AskAQuestion
from plainlang.plugin.puzzles import OkMoveDrill
from plainlang.search.puzzles import Puzzle

Data = dict[str, Any]
HEAD = "plainlang/path/head.html"

_READERS: dict[str, Callable[[Any], Any]] = {
    "result": lambda text: read_signed(text)[0],
    "fixed": read_signed,
    "rival": read_norm,
    "suspects": lambda texts: [read_norm(text) for text in texts],
}
_EXERCISES: dict[str, tuple[type[Exercise], Data]] = {
    "get": (MakeACase, {"wanted": True}),
    "miss": (MakeACase, {"wanted": False}),
    "break": (MakeACase, {"wanted": False}),
    "tell apart": (TellApart, {}),
    "fill in": (FillIn, {}),
    "write": (Write, {}),
    "guess": (GuessTheNorm, {"lamp": True}),
    "ask": (AskAQuestion, {}),
    "solve": (Solve, {}),
}


def _read(name: str) -> Data:
    return tomllib.loads((files("plainlang") / "levels" / name).read_text("utf-8"))


def _sign(data: Data) -> Sign:
    sentences = dict(zip(LETTERS, data["sentences"], strict=False))
    return Sign(data.get("words", ""), sentences, read_norm(data["norm"]), data.get("source", ""))


def _move(text: str) -> Move:
    section, signed = text.split()
    return Move(Section(section), *read_signed(signed)[0])


def _mat(sign: Sign, text: str) -> Mat:
    mat = Mat(tuple(sign.sentences))
    for play in text.split(","):
        mat = mat.after(_move(play))
    return mat


def _pick_diagram(sign: Sign, prompt: str, why: str, among: Sequence[str]) -> Question:
    options = []
    for draft in map(read_norm, among):
        right, told = compared(sign, draft, why)
        label = Picture("plainlang/path/diagram.html", {"norm": draft})
        reason = why if right else Picture("plainlang/path/answer.html", {"shown": told})
        options.append(Option(label, reason, right))
    picture = Picture("plainlang/path/sign.html", {"sign": sign, "legend": True})
    return Question(prompt, options, picture, head=HEAD)


def _call(sign: Sign, prompt: str, mat: Mat, played: str) -> Question:
    move = _move(played)
    context = {"sign": sign, "zones": zones(sign.norm, mat.after(move)), "latest": move.letter}
    picture = Picture("plainlang/path/mat.html", context)
    return Question(prompt, calls(sign.norm, mat, move), picture, head=HEAD)


def _choice(question: Question, ideas: Sequence[str], hints: Sequence[str]) -> Task:
    wrong = next(n for n, option in enumerate(question.options, 1) if not option.right)
    return choices.ask(question, ideas, [*hints, f"It is not choice {wrong}."])


def _task(data: Data, signs: Mapping[str, Sign], idea: str) -> Task:
    fields = data | {key: read(data[key]) for key, read in _READERS.items() if key in data}
    do, ideas, hints = fields.pop("do"), [idea, *fields.pop("also", ())], [fields.pop("hint")]
    sign = fields["sign"] = signs[fields["sign"]]
    if "mat" in fields:
        fields["mat"] = _mat(sign, fields["mat"])
    match do:
        case "pick a diagram":
            return _choice(_pick_diagram(**fields), ideas, hints)
        case "call":
            return _choice(_call(**fields), ideas, hints)
        case "play":
            content = Puzzle(sign.norm, fields["mat"]).to_json()
            return Task(OkMoveDrill(), {**content, "sentences": sign.sentences}, ideas, hints)
    kind, given = _EXERCISES[do]
    return Task(EXERCISES, kind(**given, **fields), ideas, hints)


def _level(data: Data, signs: Mapping[str, Sign]) -> Level:
    fields = {key: value for key, value in data.items() if key != "idea"}
    for part, name in (("task", "tasks"), ("spare", "spares")):
        fields[name] = [_task(each, signs, data["slug"]) for each in fields.pop(part, ())]
    if "game" in fields:
        fields["game"] = Game(**fields["game"])
    return Level(**fields)


class PlainLanguageTrack(Track):
    slug = "plainlang"
    title = "PLAIN LANGUAGE"
    summary = "From a sign in a café to a real statute."

    def stages(self, textbook: str) -> Sequence[Stage]:
        signs = {key: _sign(each) for key, each in _read("signs.toml").items()}
        return [
            Stage(stage["title"], [_level(each, signs) for each in stage["level"]])
            for stage in self._stages()
        ]

    def ideas(self, textbook: str) -> Mapping[str, str]:
        levels = (level for stage in self._stages() for level in stage["level"])
        return {level["slug"]: level["idea"] for level in levels if "idea" in level}

    def _stages(self) -> list[Data]:
        names = sorted(file.name for file in (files("plainlang") / "levels").iterdir())
        return [_read(name) for name in names if name[0].isdigit()]
