from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("plainlang", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="setup",
            name="opening_questions",
            field=models.PositiveSmallIntegerField(
                choices=[(0, "None"), (1, "1 round"), *((n, f"{n} rounds") for n in range(2, 11))],
                default=0,
                help_text="In each round, each player may ask one question before the first goal "
                "is set.",
            ),
        ),
        migrations.AddField(
            model_name="setup",
            name="staked_challenges",
            field=models.BooleanField(
                default=False,
                help_text="A bluff never pays, and a wrong challenger scores nothing for the norm.",
                verbose_name="Stake the norm on a challenge",
            ),
        ),
    ]
