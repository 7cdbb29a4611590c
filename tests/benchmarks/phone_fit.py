"""How often a table fits a phone without scrolling, over games between computer players.

python -m tests.benchmarks.phone_fit [GAMES]

Each position is drawn in a real table's page, as a player who is waited for sees it. Tables seat
from two to six, and nobody challenges out of turn, so that the mats fill up.
"""

import os
import shutil
import sys
from collections import defaultdict
from functools import partial
from itertools import cycle
from tempfile import TemporaryDirectory

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from playwright.sync_api import sync_playwright  # noqa: E402

from games import registry  # noqa: E402
from games.engine.computer import Strength  # noqa: E402
from plainlang import shelf  # noqa: E402
from plainlang.engine.options import FAIR_PLAY  # noqa: E402
from tests.benchmarks.duels import duel  # noqa: E402
from tests.boards import drawn  # noqa: E402
from tests.browser.table import gather, start  # noqa: E402
from tests.server import Server  # noqa: E402
from validity.engine.actions import Deal  # noqa: E402
from validity.engine.sets import GAMES  # noqa: E402
from validity.search.deals import raw_deal  # noqa: E402
from validity.search.premiss_deals import premiss_deal  # noqa: E402

HEIGHTS = (740, 640)
NAMES = ["Annabel", "Benedict", "Chiamaka", "Dmitri", "Eleanor", "Farouk"]
VALIDITY, PLAINLANG = (registry.table_games[slug] for slug in ("validity", "plainlang"))

# By what the player is doing, how many pixels are out of sight.
MEASURE = """([html, phase]) => {
  const live = document.getElementById("live");
  live.dataset.phase = phase;
  document.getElementById("table").outerHTML = html;
  sessionStorage.clear();
  document.dispatchEvent(new Event("room:shown"));
  const over = () => document.documentElement.scrollHeight - innerHeight;
  const tap = (selector) => [...live.querySelectorAll(selector)].at(-1)?.click();
  const found = { "": over() };
  for (const fold of live.querySelectorAll(".dock > :is(#ask, #guess, #challenge)")) {
    fold.open = true;
    found[fold.id] = fold.lastElementChild.scrollHeight - fold.lastElementChild.clientHeight;
    fold.open = false;
  }
  if (live.querySelector(".laying [name=place]")) {
    tap(".laying :is([name=square], [name=letter])");
    const choosing = over();
    tap(".laying [name=place]:not([value=reject])");
    found.confirm = Math.max(choosing, over());
  }
  return found;
}"""


def positions(game, opening, players, seed):
    seen = []

    def novice(view, seat, seed):
        if seat not in view.waiting:
            return None
        seen.append(game.board(view, seat, NAMES[:players]))
        return game.player(view, seat, Strength.NOVICE, seed)

    duel(game.engine, opening, [novice] * players, seed)
    return seen


def dealt(number, players, premisses, chance):
    play = VALIDITY.engine
    state = play.start(number, players, False, no_padding=premisses)
    deal = premiss_deal(number, [], chance) if premisses else Deal(raw_deal(number, chance))
    return play.evolve(state, play.decide(state, deal))


def validity_boards(games):
    sizes = cycle(range(2, 7))
    for number in GAMES:
        for seed in range(games):
            players = next(sizes)
            opening = partial(dealt, number, players, seed % 2 == 0)
            for board in positions(VALIDITY, opening, players, seed):
                if not board.writing:
                    yield f"Games {'1 to 4' if number < 5 else '5 to 8'}", board.state.phase, board


def plainlang_boards(games):
    matches = sorted(shelf.library().values(), key=lambda match: len(match.sentences))
    chosen = matches[:: max(1, len(matches) // (6 * games))]
    for seed, (match, players) in enumerate(zip(chosen, cycle(range(1, 7)))):
        state = PLAINLANG.engine.start(match, players, **FAIR_PLAY)
        size = "Up to 6 sentences" if len(match.sentences) <= 6 else "7 or more sentences"
        for board in positions(PLAINLANG, lambda _, state=state: state, players, seed)[:40]:
            yield size, board.step, board


def survey(phone, game, boards):
    page, _ = pages = gather(phone, game.title, players=2)
    start(pages)
    page.wait_for_load_state("networkidle")
    htmls = [
        (group, step, drawn(game, board), game.engine.standing(board.state).phase)
        for group, step, board in boards
    ]
    for height in HEIGHTS:
        page.set_viewport_size({"width": 360, "height": height})
        found = defaultdict(list)
        for group, step, html, phase in htmls:
            for doing, over in page.evaluate(MEASURE, [html, phase]).items():
                found[group, doing or str(step)].append(over)
        for (group, doing), overs in sorted(found.items()):
            share = sum(over <= 0 for over in overs) / len(overs)
            print(
                f"{game.title}, 360x{height}, {group}, {doing}: {share:.0%} of {len(overs)} fit; "
                f"the worst is {max(overs)} px over"
            )


def main(games=4):
    with TemporaryDirectory() as data, Server(data) as server, sync_playwright() as playwright:
        path = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=path, args=["--no-proxy-server"])

        def phone():
            return browser.new_context(has_touch=True, base_url=server.url).new_page()

        survey(phone, VALIDITY, validity_boards(games))
        survey(phone, PLAINLANG, plainlang_boards(games))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
