from django.db import connection
from django.test.utils import CaptureQueriesContext

from rigornomic.actions import dice
from tests.rigornomic.legislating import legislate


def read(world, **query):
    return world.browser("Ada").get("rigornomic:log", world.game.code, **query)


def numbers(response):
    return [entry.number for entry in response.context["stretch"].entries]


def test_paging_either_way_reaches_each_entry_once(world):
    newest = read(world)
    older = read(world, before=numbers(newest)[-1])
    assert numbers(newest) + numbers(older) == list(range(world.game.last_entry, 0, -1))
    assert not older.context["stretch"].has_older
    assert numbers(read(world, after=numbers(older)[0])) == numbers(newest)


def test_a_page_neither_counts_nor_queries_for_each_entry(world):
    ada, code = world.browser("Ada"), world.game.code
    costs = []
    for before in (999, 999, 2):
        with CaptureQueriesContext(connection) as queries:
            ada.get("rigornomic:log", code, before=before)
        costs.append(len(queries))
        on_the_log = " ".join(q["sql"] for q in queries if "rigornomic_entry" in str(q))
        assert [word for word in ("LIMIT", "COUNT", "OFFSET") if word in on_the_log] == ["LIMIT"]
    assert costs[1] == costs[2]


def test_filters(world):
    rule, eve = world.game.rules.get(number=304), world.citizen("Eve")
    roll = world.do("Eve", dice.roll, "d6", purpose="luck", rule_id=rule.pk)
    assert numbers(read(world, rule=rule.pk)) == [roll.number]
    assert numbers(read(world, citizen=eve.pk)) == [e.number for e in eve.entries.reverse()]
    about = read(world, kind="rule", target=rule.pk).context["stretch"].entries
    assert [entry.target_name for entry in about] == [str(rule)]
    for query in ({"citizen": "9" * 30}, {"before": "x"}, {"kind": "\0", "target": 1}):
        assert "does not have" in read(world, **query).text


def test_an_entry_shows_its_rule_as_it_then_stood(world):
    ada, code = world.browser("Ada"), world.game.code
    rule = world.game.rules.get(number=301)
    roll = world.do("Eve", dice.roll, "d6", purpose="<i>luck</i>", rule_id=rule.pk)
    legislate(world, settings={"voting_days": 2})
    page = ada.get("rigornomic:entry", code, roll.number)
    assert page.context["entry"].revision.text == rule.text
    for part in ("It has changed since", f"?contest={roll.number}", "&lt;i&gt;luck"):
        assert part in page.text
    assert ada.get("rigornomic:entity", code, "rule", rule.pk).url == rule.get_absolute_url()
    assert ada.get("rigornomic:entity", code, "hat", 1).status_code == 404


def test_an_entry_that_was_caught_up_says_so(world):
    late = world.game.entries.last()
    assert (
        "written down later"
        in world.browser("Ada").get("rigornomic:entry", world.game.code, late.number).text
    )
    assert not world.game.entries.first().caught_up
