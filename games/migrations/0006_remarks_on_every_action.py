from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0005_editions_of_rulings"),
    ]

    operations = [
        migrations.AddField(
            model_name="remark",
            name="act",
            field=models.CharField(
                choices=[
                    ("move", "move"),
                    ("guess", "guess"),
                    ("challenge", "challenge"),
                    ("claim", "claim"),
                    ("force-out", "force-out"),
                    ("answer", "answer"),
                    ("proof", "proof"),
                    ("solution", "solution"),
                    ("pass", "pass"),
                    ("departure", "departure"),
                ],
                default="move",
                max_length=20,
            ),
        ),
        migrations.AddField(
            model_name="remark",
            name="decisive",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="review",
            name="edition",
            field=models.PositiveSmallIntegerField(default=1),
        ),
        migrations.AlterField(
            model_name="remark",
            name="mark",
            field=models.CharField(
                blank=True,
                choices=[
                    ("safe", "safe"),
                    ("flub", "flub"),
                    ("unknown", "unknown"),
                    ("right", "right"),
                    ("wrong", "wrong"),
                ],
                max_length=10,
            ),
        ),
    ]
