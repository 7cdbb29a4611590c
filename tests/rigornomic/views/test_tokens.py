import subprocess
import sys
from datetime import timedelta

import pytest
from django.test import Client

from games import registry
from rigornomic.actions import citizens, founding, trackers
from rigornomic.exports import game_as_json
from rigornomic.models.citizens import Participation
from rigornomic.models.tokens import Token
from rigornomic.plugin.personal_data import personal_data
from tests.docs.pages import blocks
from tests.rigornomic.proposers import propose, rule


def press(world, name, action, /, **data):
    return world.browser(name).post("rigornomic:tokens", world.game.code, action=action, **data)


class Script:
    def __init__(self, world, name):
        self.secret = press(world, name, "make", name="Bot").context["secret"]
        headers = {"Authorization": f"Bearer {self.secret}"}
        self.client = Client(enforce_csrf_checks=True, headers=headers)
        self.home = world.game.get_absolute_url()

    def get(self, path="state.json"):
        return self.client.get(self.home + path)

    def post(self, path, headers=None, **fields):
        return self.client.post(self.home + path, fields, "application/json", headers=headers)

    def do(self, path, **fields):
        answer = self.post(path, **fields).json()
        assert answer["ok"], answer
        return answer["location"].removeprefix(self.home)


def test_a_token_is_shown_once_and_can_be_revoked(world):
    ada = Script(world, "Ada")
    again = press(world, "Ada", "make", name="bot")
    assert "already have a token" in again.text
    assert ada.secret not in f"{again.text}{Token.objects.values()}{game_as_json(world.game)}"
    assert personal_data(world.person("Ada"))[0]["tokens"][0]["name"] == "Bot"
    token = Token.objects.get()
    press(world, "Ben", "revoke", id=token.pk)
    assert ada.get().json()["you"]["name"] == "Ada"
    press(world, "Ada", "revoke", id=token.pk)
    assert ada.get().status_code == 401


def test_a_script_makes_each_move_in_the_manual_and_is_marked(world):
    ada, ben = Script(world, "Ada"), Script(world, "Ben")
    points = world.do(
        "F",
        trackers.create,
        name="P",
        holds="number",
        per_citizen=True,
        rule_id=rule(world, 301).pk,
    )
    start = world.game.last_entry
    step = {"step1-kind": "enact", "step1-number": 311, "step1-title": "H", "step1-text": "Hats."}
    proposal = ada.do("proposals/new/", action="finalize", version=0, title="H", steps=1, **step)
    assert ben.client.post(ben.home + proposal, {"action": "vote", "form": "no"}).json()["ok"]
    case = ada.do("cfjs/new/", claim="Hats exist.", defendants=[world.citizen("Cy").pk])
    world.draw("F", world.game.cases.get(), "Ben")
    ben.do(case, action="accept")
    ben.do(case, action="decide", decision="true", reasoning="Look.", effect="precedent")
    ada.do(case, action="appeal")
    change = {f"for_{world.citizen('Cy').pk}": "+5", "seen": world.game.last_entry}
    ada.do(f"trackers/{points.pk}/values/", action="edit", comment="A hat", **change)
    ada.do("forum/new/", action="start", title="Hello", text="Beep.")
    ben.do("forum/1/", action="reply", text="Boop.")
    ben.do("citizens/", action="sleep")
    log = ada.get(f"state.json?after={start}").json()["log"]
    assert len(log) > 8
    assert all(each["by_script"] == (each["producer"] in ("Ada", "Ben")) for each in log)
    for page, args in (("log", []), ("thread", [1])):
        assert (
            "by script"
            in world.browser("Cy").get(f"rigornomic:{page}", world.game.code, *args).text
        )


@pytest.mark.second_pass
def test_refusals_say_why_and_a_retry_counts_once(world):
    ada = Script(world, "Ada")
    propose(world, "Ben")
    ada.do("proposals/1/", action="vote", form="yes")
    twice = ada.post("proposals/1/", action="vote", form="no")
    assert (twice.status_code, twice.json()["rule"]) == (409, 301)
    assert "claim" in ada.post("cfjs/new/", claim="\0").json()["fields"]
    bad = ada.post("proposals/new/", action="save", version=0, steps=1, **{"step1-kind": "enact"})
    assert {"title", "step1-number"} <= set(bad.json()["fields"])
    for body in ("{", "[]", '{"a": {}}', '{"claim": [[]]}', b"\xff"):
        assert ada.client.post(f"{ada.home}cfjs/new/", body, "application/json").status_code == 400
    assert ada.post("proposals/9/", action="vote").json()["ok"] is False
    assert ada.get("state.json?after=x").status_code == 400
    for key in "aab":
        ada.do("cfjs/new/", headers={"Idempotency-Key": key}, claim="Hats \ud800 exist.")
    assert world.game.cases.count() == 2


def test_it_reaches_no_other_game_and_nothing_of_the_persons(world):
    f, before = Script(world, "F"), world.game.last_entry
    for path, action in {
        "tokens/": "make",
        "preferences/": "renew_return",
        "follow/": "renew_news",
        "citizens/": "renew",
        "leave/dead/": "",
        "../found/": "",
    }.items():
        f.home = world.game.get_absolute_url() if path[0] != "." else "/rigornomic/"
        path = path.removeprefix("../")
        assert f.get(path).status_code == f.post(path, action=action).status_code == 403
    assert world.game.last_entry == before
    f.home = founding.found(world.person("F"), name="Another").get_absolute_url()
    assert f.get().status_code == f.post("cfjs/new/", claim="Hats exist.").status_code == 403
    assert f.client.get("/account/").wsgi_request.user.is_anonymous


def test_it_is_throttled(world):
    ada = Script(world, "Ada")
    for _ in range(6):
        assert ada.get("export.json").json()["format"]
    refused = ada.get()
    assert refused.status_code == 429
    world.clock.shift(timedelta(seconds=int(refused["Retry-After"])))
    assert ada.get().status_code == 200


def test_it_ends_with_a_change_of_player_a_new_sign_in_or_erasure(world):
    ada, ben, cy = (Script(world, name) for name in ("Ada", "Ben", "Cy"))
    world.do("Ada", citizens.fiat, Participation.UNANIMATED)
    world.do("Ada", citizens.claim, world.citizen("Ada").pk, world.person("Ada"), "Ada", True)
    world.person("Ben").set_unusable_password()
    world.person("Ben").save()
    for erase in registry.erasures:
        erase(world.person("Cy"))
    assert [each.get().status_code for each in (ada, ben, cy)] == [401] * 3
    assert [token.citizen.name for token in Token.objects.all()] == ["Ben"]


def test_the_manuals_script_votes(live_server, world):
    ada, proposal = Script(world, "Ada"), propose(world, "Ben")
    [source] = blocks("py")
    command = [sys.executable, "-c", source, live_server.url + ada.home, ada.secret]
    subprocess.run(command, check=True, env={"no_proxy": "*"}, timeout=60)
    assert [(vote.citizen.name, vote.form) for vote in proposal.votes.all()] == [("Ada", "yes")]
