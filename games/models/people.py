from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils import timezone

NAME_LENGTH = 40
USERNAME_LENGTH = 60


class People(BaseUserManager["Person"]):
    def get_by_natural_key(self, username: str | None) -> "Person":
        return self.get(username=Person.normalize_username(username or ""))


class Person(AbstractBaseUser):
    """A guest has only a name. An account adds a username and a password to the same row."""

    name = models.CharField(max_length=NAME_LENGTH)
    username = models.CharField(max_length=USERNAME_LENGTH, unique=True, null=True, blank=True)
    email = models.EmailField(blank=True)
    is_instructor = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
    # Lets two forms that a browser sends before any cookie comes back make one person.
    first_token = models.CharField(max_length=64, unique=True, null=True, blank=True)
    # Grows when they lose a right, which makes their open sockets ask for admission again.
    revocations = models.PositiveIntegerField(default=0)

    objects = People()

    USERNAME_FIELD = "username"
    REQUIRED_FIELDS = ["name"]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def normalize_username(cls, username: str) -> str:
        # Phones capitalise the first letter of whatever is typed.
        return username and super().normalize_username(username).casefold()

    @property
    def is_guest(self) -> bool:
        return self.username is None

    @property
    def is_student(self) -> bool:
        return hasattr(self, "student")
