from typing import Any

from django.db import migrations, models


def keep_first_rulings(apps: Any, schema_editor: Any) -> None:
    """For all that has begun. A lobby or a planned hour has no results to keep."""
    database = schema_editor.connection.alias
    apps.get_model("games", "Room").objects.using(database).exclude(phase="lobby").update(rulings=1)
    hours = apps.get_model("games", "Hour").objects.using(database)
    hours.exclude(stage__in=["planned", "open"]).update(rulings=1)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0004_place_erased_seats"),
    ]

    operations = [
        migrations.AddField(
            model_name="hour",
            name="rulings",
            field=models.PositiveSmallIntegerField(default=2),
        ),
        migrations.AddField(
            model_name="placing",
            name="left_runoff",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="room",
            name="rulings",
            field=models.PositiveSmallIntegerField(default=2),
        ),
        migrations.RunPython(keep_first_rulings),
    ]
