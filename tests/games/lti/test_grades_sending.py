"""Delivering grades to a platform that pages, refuses, hangs or throttles."""

from types import SimpleNamespace

import pytest
from django.utils import timezone

from games.background import jobs
from games.lti import grades_messages
from games.lti.actions import grades_sending
from games.lti.models import LineItem
from games.transport import web_requests
from tests.games.lti.conftest import COURSE
from tests.games.lti.graded_class import BOTH

pytestmark = pytest.mark.second_pass


def test_a_column_is_found_on_a_later_page_and_changed_only_where_we_changed(room, system):
    system.page_size, address = 1, system.line_items_url(COURSE)
    for number, tag in enumerate(["other", "another", "moothall-ladder"]):
        item = {"id": f"{address}/{number}", "label": tag, "scoreMaximum": 5, "tag": tag}
        system.line_items.append(item | {"course": COURSE, "endDateTime": "2030-01-01T00:00:00Z"})
    room.choose()
    ours = system.line_items[-1]
    assert len(system.line_items) == 3
    assert room.column() == BOTH
    assert ours["endDateTime"]
    ours["label"] = "Renamed there"
    room.weigh(10)
    room.wait(4000)
    assert room.column("Renamed there") == {"ana": 9.5, "ben": 5}
    room.choose(ladder="  Logic   games ")
    assert ours["label"] == "Logic games"


def test_a_column_whose_making_was_not_answered_is_not_doubled(room, system):
    system.misbehave("line_items", "lose", method="POST")
    room.choose()
    assert "could not be reached" in room.page()
    room.wait(31)
    assert len(system.line_items) == 1
    assert room.column() == BOTH
    assert "could not be reached" not in room.page()


def test_a_deleted_column_is_made_again_only_when_asked(room, system):
    room.choose()
    system.line_items.clear()
    room.override(room.ben, "C")
    room.wait()
    room.wait(4000)
    assert not system.line_items
    assert "This column was deleted" in room.page()
    assert "2 students could not be sent" in room.page("gradebook")
    room.post(again="all")
    room.wait(0)
    assert room.column() == {"ana": 95, "ben": 75}


@pytest.mark.parametrize("how", ["fail", "hostile"])
def test_one_refusal_blocks_nobody_else_and_is_shown_as_text(room, system, how):
    system.misbehave("scores", how)
    room.choose()
    assert room.column() == {"ben": 50}
    assert "Not sent The learning system answered" in room.page()
    assert "<script>alert" not in room.teacher.get("lti:grades", room.course.pk).text
    room.wait(31)
    assert room.column() == BOTH


@pytest.mark.parametrize("how", ["hang", "drip", "garbage", "fail", "canvas_throttle"])
def test_a_platform_that_is_down_is_asked_little_and_then_caught_up(room, system, how, monkeypatch):
    for student in room.add("Dee", "Eve", "Fay", "Gus"):
        room.override(student, "C")
    room.choose()
    room.weigh(200)
    system.misbehave("scores", how, times=None)
    with monkeypatch.context() as patch:
        patch.setattr(web_requests, "SECONDS", 0.4 if how in ("hang", "drip") else 10)
        before = len(system.requests)
        room.wait()
    assert sum("scores" in each.path for each in system.requests[before:]) <= 3
    assert "6 students could not be sent" in room.page()
    system.behave()
    room.wait()
    assert "could not be sent" not in room.page()
    assert [score["scoreMaximum"] for score in system.scores[6:]] == [200] * 6


def test_a_round_that_runs_out_of_time_goes_on_in_the_next(room, monkeypatch):
    room.choose(run=False)
    post = grades_messages.post_score
    spent = []
    monkeypatch.setattr(grades_sending, "time", SimpleNamespace(monotonic=lambda: 60 * len(spent)))
    monkeypatch.setattr(grades_messages, "post_score", lambda *score: spent.append(post(*score)))
    jobs._run_next(jobs.Priority.GRADES)
    assert room.column() == {"ana": 95}
    room.wait(0)
    assert room.column() == BOTH


def test_a_refused_change_of_points_does_not_stop_the_scores(room, system):
    room.choose()
    system.misbehave("line_items", "hostile", method="PUT")
    room.weigh(10)
    room.override(room.ben, "C")
    room.wait()
    assert room.column() == {"ana": 95, "ben": 75}
    assert "Its name or points could not be changed" in room.page()
    room.wait(4000)
    assert room.column() == {"ana": 9.5, "ben": 7.5}


def test_retry_after_binds_even_an_instructor(room, system):
    system.retry_after = 900
    system.misbehave("scores", "throttle")
    room.choose()
    asked = len(system.requests)
    room.post(again="owed")
    room.wait(850)
    assert len(system.requests) == asked
    room.wait(51)
    assert room.column() == BOTH


def test_a_score_that_arrived_unanswered_is_cleared_though_the_clock_steps_back(room, system):
    system.misbehave("scores", "lose")
    room.choose()
    assert room.column() == {"ana": 95}
    room.wait(-600)
    room.override(room.ana, "EX")
    room.post(again="owed")
    room.wait(0)
    assert room.column() == {"ben": 50}
    first, second = (score["timestamp"] for score in system.scores if score["userId"] == "ana")
    assert first[:19] < second[:19]


def test_a_score_that_another_process_overtakes_loses(room, system, monkeypatch):
    post = grades_messages.post_score

    def overtaken(*score):
        monkeypatch.setattr(grades_messages, "post_score", post)
        room.override(room.ana, "D")
        with pytest.raises(jobs.Later):
            grades_sending.send(room.course.pk)
        post(*score)

    monkeypatch.setattr(grades_messages, "post_score", overtaken)
    room.choose()
    assert room.column() == {"ana": 65, "ben": 50}
    assert 409 in [each.status for each in system.requests]


@pytest.mark.parametrize(
    ("path", "scores", "extended"),
    [
        ("/2/lineitems/7/lineitem?type_id=1", "/2/lineitems/7/lineitem/scores?type_id=1", False),
        ("/api/lti/courses/5/line_items/2", "/api/lti/courses/5/line_items/2/scores", True),
    ],
)
def test_moodles_and_canvass_addresses(linked, system, path, scores, extended):
    item = LineItem(context=linked, url=system.url + path)
    with pytest.raises(grades_messages.PlatformFailure):
        grades_messages.post_score(item, "7", grades_messages.Points(), timezone.now())
    sent = system.requests[-1]
    assert sent.path + "".join(f"?{k}={v}" for k, v in sent.query.items()) == scores
    assert ("https://canvas.instructure.com/lti/submission" in sent.json) == extended
    assert "scoreGiven" not in sent.json
    assert sent.json["gradingProgress"] == "NotReady"
