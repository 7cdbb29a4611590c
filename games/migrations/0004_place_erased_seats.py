"""Version 0.1.0 deleted an erased student's placings. Each seat gets an anonymous one."""

from typing import Any

from django.db import migrations
from django.db.models import Exists, OuterRef


def place_erased_seats(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    placing = apps.get_model("games", "Placing")
    placings = placing.objects.using(database)
    placed = placings.filter(table=OuterRef("room__table"), seat=OuterRef("number"))
    seats = apps.get_model("games", "Seat").objects.using(database)
    for seat in seats.filter(~Exists(placed), room__table__isnull=False, strength=""):
        table = seat.room.table
        # Their own team has gone, but any team says that this was no run-off.
        team = placings.filter(table=table).values_list("team", flat=True).first()
        # So has an instructor's ruling on their seat.
        outcome = "" if table.overruled else seat.outcome
        placings.create(table=table, seat=seat.number, team=team, live=False, outcome=outcome)


class Migration(migrations.Migration):
    dependencies = [("games", "0003_form_receipts")]

    operations = [migrations.RunPython(place_erased_seats)]
