"""The people who fill a stored database, each with a browser that stays signed in."""

from dataclasses import dataclass
from datetime import timedelta

import time_machine
from django.conf import settings
from django.urls import reverse
from django.utils import timezone

from games.models import Person
from tests.tables import Visitor

PASSWORD = "only for tests 9"


class Browser(Visitor):
    def __init__(self, person=None):
        super().__init__(person=person)
        self.pages = []

    def post(self, route, *args, **data):
        response = super().post(route, *args, **data)
        assert response.status_code < 400, f"{route}: {response.status_code} {response.text}"
        if response.wsgi_request.user.pk:
            self.person = Person.objects.get(pk=response.wsgi_request.user.pk)
        return response

    def keep(self, route, *args):
        """Open a page, which every later version must open for them too."""
        self.keep_address(reverse(route, args=args))

    def keep_address(self, address):
        assert (status := self.client.get(address).status_code) == 200, f"{address}: {status}"
        self.pages.append(address)

    def holdings(self):
        name = settings.SESSION_COOKIE_NAME
        return {"cookies": {name: self.client.cookies[name].value}, "pages": self.pages}


@dataclass
class Cast:
    guest: Browser
    account: Browser
    student: Browser
    instructor: Browser

    @classmethod
    def of(cls, course):
        guest, account, student = Browser(), Browser(), Browser()
        guest.post("home", name="Gus Guest", game="validity")
        passwords = {"password1": PASSWORD, "password2": PASSWORD}
        account.post("sign_up", name="Ann Account", username="ann", **passwords)
        student.post("enter", course.students.all()[0].code)
        return cls(guest, account, student, Browser(course.instructors.get()))


def days_ago(days):
    return time_machine.travel(timezone.now() - timedelta(days))
