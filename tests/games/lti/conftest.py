"""The platform's course "logic" is linked to `course`. Enrol its people with `system.enrol`."""

import pytest
import time_machine
from django.core.cache import cache
from django.urls import reverse
from django.utils import timezone
from lti1p3platform.constants import LTI_1P3_ACCESS_TOKEN_SCOPES

from games.lti.models import Context, Platform
from tests.games.lti.graded_class import GradedClass
from tests.lti_platform import LearningSystem

COURSE = "logic"


@pytest.fixture
def system():
    with LearningSystem() as running:
        running.course(COURSE, "Logic and Law")
        yield running


@pytest.fixture
def platform(db, system):
    return register(system)


@pytest.fixture
def linked(system, platform, course):
    return Context.objects.create(
        deployment=platform.deployments.get(),
        identifier=COURSE,
        title=system.courses[COURSE].title,
        course=course,
        members_url=system.members_url(COURSE),
        line_items_url=system.line_items_url(COURSE),
        scopes=[scope for scope in LTI_1P3_ACCESS_TOKEN_SCOPES if "lti-ags" in scope],
    )


def register(system):
    """The platform's thread cannot see a test's transaction, so it is handed our keys."""
    from games.lti import keys

    cache.clear()
    keys.current()
    system.trust(keys.published(), "http://testserver")
    platform = Platform.objects.create(
        issuer=system.issuer,
        client_id=system.client_id,
        auth_url=system.auth_url,
        token_url=system.token_url,
        keys_url=system.keys_url,
    )
    platform.deployments.create(identifier=system.deployment)
    return platform


@pytest.fixture
def launch(system, platform):
    """Takes a visitor through the login, and returns the answer of /lti/launch/."""

    def launch(visitor, user, course=COURSE, link=None, deep=False, follow=False, **claims):
        params = system.login_params(user, course, link, deep)
        login = visitor.client.post(reverse("lti:login"), params)
        assert login.status_code in (302, 303), login.text
        form = system.launch_form(login["Location"], **claims)
        return visitor.client.post(reverse("lti:launch"), form, follow=follow)

    return launch


@pytest.fixture
def clock():
    with time_machine.travel(timezone.now()) as travelling:
        yield travelling


@pytest.fixture
def room(clock, system, linked, teacher):
    return GradedClass(system, linked, teacher, clock)
