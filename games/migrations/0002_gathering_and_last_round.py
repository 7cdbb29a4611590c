import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0001_initial"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="room",
            name="clocks_from",
        ),
        migrations.AddField(
            model_name="attendance",
            name="missed_table",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="hour",
            name="last_round",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="intervention",
            name="automatic",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="room",
            name="gathering_until",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="awaited",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="table",
            name="stopped_for",
            field=models.CharField(
                blank=True,
                choices=[
                    ("absence", "A player never came"),
                    ("pairing", "Its players are to be kept apart"),
                ],
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="placing",
            name="student",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="placings",
                to="games.student",
            ),
        ),
    ]
