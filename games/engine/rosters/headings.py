"""What the columns of a class list are called."""

import re
from collections.abc import Sequence
from enum import StrEnum

from games.engine.rosters.names import fold


class Column(StrEnum):
    FIRST_NAME = "first_name"
    LAST_NAME = "last_name"
    FULL_NAME = "full_name"
    STUDENT_ID = "student_id"
    USERNAME = "username"
    EMAIL = "email"


NAME_COLUMNS = frozenset({Column.FIRST_NAME, Column.LAST_NAME, Column.FULL_NAME})
CANVAS_IDENTITY = (
    "Student",
    "LastName",
    "FirstName",
    "ID",
    "SIS User ID",
    "SIS Login ID",
    "Integration ID",
    "Root Account",
    "Section",
)
END_OF_LINE = "End-of-Line Indicator"
"""The last heading in Brightspace's files."""

# Where a list has two headings for one column, the earlier here is taken.
_HEADINGS = {
    Column.FIRST_NAME: "first name, first names, given name, given names, forename, forenames, "
    "student first name, first, fname, preferred name, vorname, prénom, voornaam, förnamn",
    Column.LAST_NAME: "last name, surname, family name, student last name, last, lname, nachname, "
    "familienname, nom de famille, apellidos, apellido, sobrenome, apelido, cognome, achternaam, "
    "efternamn",
    Column.FULL_NAME: "full name, student name, student, name, names, students, sortable name, "
    "display name, last first, last name first name, first name last name, first name surname, "
    "nombre completo, nom complet, nom, nombre, nome, naam",
    Column.STUDENT_ID: "sis user id, org defined id, student id, id number, student number, "
    "student no, codice identificativo, matricola, número de identificação, "
    "student id number, sis id, matriculation number, matrikelnummer, id nummer, número de id, "
    "numéro d'identification, studentnummer, id",
    Column.USERNAME: "sis login id, username, login id, login, net id, user id, anmeldename, "
    "benutzername, nom d'utilisateur, nombre de usuario, gebruikersnaam, nome utente",
    Column.EMAIL: "email address, email, student email, mail, e-mail-adresse, courriel, "
    "adresse de courriel, dirección de correo, correo electrónico, e-mailadres, "
    "indirizzo email, endereço de e-mail, e-postadress",
}


def heading_key(heading: str) -> str:
    return re.sub(r"[\W_]", "", fold(heading[:80]))


_KEYS = {column: list(map(heading_key, text.split(","))) for column, text in _HEADINGS.items()}
_CANVAS_KEYS = {heading_key(heading): heading for heading in CANVAS_IDENTITY}
_BRIGHTSPACE_KEYS = {heading_key("OrgDefinedId"), heading_key(END_OF_LINE)}


def canvas_columns(header: Sequence[str]) -> dict[str, int]:
    """The places of Canvas's identity columns, in Canvas's order. Empty for another's header."""
    keys = list(map(heading_key, header))
    found = {heading: keys.index(key) for key, heading in _CANVAS_KEYS.items() if key in keys}
    has_sis = "SIS User ID" in found or "SIS Login ID" in found
    if "ID" not in found or not (has_sis or {"Student", "Section"} <= found.keys()):
        return {}
    return found


def is_brightspace(header: Sequence[str]) -> bool:
    return not _BRIGHTSPACE_KEYS.isdisjoint(map(heading_key, header))


def recognise(header: Sequence[str]) -> dict[Column, int]:
    """The places of the columns that a row names. Empty unless one of them holds names, which
    only Brightspace may leave out."""
    keys = list(map(heading_key, header))
    if canvas := canvas_columns(header):
        # Canvas's own number for a user is no student ID.
        keys[canvas["ID"]] = ""
    found = {}
    for column, known in _KEYS.items():
        if key := next((key for key in known if key in keys), None):
            found[column] = keys.index(key)
    halves = {Column.FIRST_NAME, Column.LAST_NAME} - found.keys()
    if not halves:
        found.pop(Column.FULL_NAME, None)
    elif len(halves) == 1 and Column.FULL_NAME in found:
        # Beside "Surname" or "Prénom", a bare "Name" is the other half.
        if keys[found[Column.FULL_NAME]] in {"name", "nom", "nombre", "nome", "naam"}:
            found[halves.pop()] = found.pop(Column.FULL_NAME)
        else:
            found.pop(Column.FIRST_NAME, None)
            found.pop(Column.LAST_NAME, None)
    return found if found.keys() & NAME_COLUMNS or _BRIGHTSPACE_KEYS.intersection(keys) else {}
