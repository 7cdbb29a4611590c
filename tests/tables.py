"""Rooms and people for tests, driven through the real views."""

from django.test import Client
from django.urls import reverse

from games.lib.form_tokens import new_token
from games.models import Person, Room


class Visitor:
    """One browser. With a name, it is signed in as a guest."""

    def __init__(self, name=None, person=None):
        self.client = Client()
        self.person = person or (name and Person.objects.create(name=name))
        if self.person:
            self.client.force_login(self.person)

    def get(self, route, *args, **query):
        return self.client.get(reverse(route, args=args), query)

    def post(self, route, *args, **data):
        return self.client.post(reverse(route, args=args), {"token": new_token(), **data})

    def act(self, room, action, **data):
        return self.post("act", room.code, action=action, **data)

    def sees(self, room):
        return self.get("room", room.code, watch="").text


def lobby(host, *guests, game="validity"):
    response = host.post("home", name=host.person.name, game=game)
    room = Room.objects.get(code=response.url.split("/")[-2])
    for guest in guests:
        guest.post("join_room", room.code, name=guest.person.name)
    return room


def fresh(room):
    return Room.objects.get(pk=room.pk)


def outcomes(room):
    return [seat.outcome for seat in fresh(room).seated]
