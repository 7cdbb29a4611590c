"""The demo's course, linked to a learning system that has been sent its grades."""

from contextlib import contextmanager
from email.message import Message
from unittest.mock import patch
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

from django.urls import reverse
from requests.structures import CaseInsensitiveDict

from games.lti import keys, registration
from games.lti.actions import staff
from games.lti.models import RegistrationLink, SentScore
from games.transport.web_requests import Remote, Reply
from tests.chores import drain
from tests.lti_platform import LearningSystem
from tests.lti_platform.serving import Request
from tests.stored.filling.browsers import Browser

ADDRESS = "https://learning-system.invalid"
KEY_ID = "only-for-tests"
COURSE = "logic"


@contextmanager
def in_this_process():
    """It has no socket. Every request that Moothall would send is handed to it."""
    system = LearningSystem()
    system.url = system.issuer = ADDRESS
    system.auth_url, system.token_url, system.keys_url = (
        f"{ADDRESS}/{path}" for path in ("auth", "token", "keys")
    )

    def send(remote, method, url, headers, data, **options):
        assert url.startswith(f"{ADDRESS}/")
        address, body = urlsplit(url), urlencode(data).encode() if isinstance(data, dict) else data
        query, head = dict(parse_qsl(address.query)), Message()
        for name, value in headers.items():
            head[name] = value
        reply = system._answer(Request(method, unquote(address.path), query, head, body or b""))
        told = CaseInsensitiveDict({"Content-Type": reply.media_type, **reply.headers})
        return Reply(reply.status, "", told, reply.body.encode())

    with patch.object(Remote, "send", send):
        yield system


def fill(cast, system):
    course = cast.student.person.student.course
    with patch.object(keys, "token_urlsafe", lambda _: KEY_ID):
        system.trust(keys.published(), "http://testserver")
    addresses = {name: getattr(system, name) for name in ("auth_url", "token_url", "keys_url")}
    platform = registration.save_platform(ADDRESS, system.client_id, system.deployment, **addresses)
    RegistrationLink.objects.create(token=KEY_ID)
    system.course(COURSE, "Logic and Law")

    def launch(user, name, role, **details):
        system.enrol(COURSE, user, name, role, **details)
        client = Browser().client
        login = client.post(reverse("lti:login"), system.login_params(user, COURSE))
        client.post(reverse("lti:launch"), system.launch_form(login["Location"]), follow=True)

    launch("ida", "Ida Instructor", "Instructor")
    staff.link(platform.deployments.get().contexts.get(), course)
    launch("ida", "Ida Instructor", "Instructor")
    launch("tia", "Tia Assistant", "Assistant")
    for student in course.students.all()[:4]:
        launch(f"user-{student.pk}", student.name, "Learner", student_id=student.student_id)
    columns = {"send_ladder": "on", "name_ladder": "Ladder"}
    columns |= {"send_assignments": "on", "name_assignments": "Homework"}
    cast.instructor.post("lti:grades", course.pk, mode="live", **columns)
    drain()
    assert SentScore.objects.exclude(acknowledged_at=None).count() == 8
    cast.instructor.keep("lti:grades", course.pk)
