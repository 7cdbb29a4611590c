from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("validity", "0003_textbooks"),
    ]

    operations = [
        # Rooms that are already open keep the labels that they had.
        migrations.AddField(
            model_name="setup",
            name="row_labels",
            field=models.CharField(
                choices=[
                    ("all", "Label every row"),
                    ("rules", "Label only rules"),
                    ("none", "No labels on rows"),
                ],
                default="rules",
                help_text="A label says premiss, rule or unfinished. It never says whether a move is safe.",
                max_length=10,
                verbose_name="Labels on rows",
            ),
        ),
        migrations.AlterField(
            model_name="setup",
            name="row_labels",
            field=models.CharField(
                choices=[
                    ("all", "Label every row"),
                    ("rules", "Label only rules"),
                    ("none", "No labels on rows"),
                ],
                default="all",
                help_text="A label says premiss, rule or unfinished. It never says whether a move is safe.",
                max_length=10,
                verbose_name="Labels on rows",
            ),
        ),
        migrations.AlterField(
            model_name="setup",
            name="game",
            field=models.PositiveSmallIntegerField(
                choices=[
                    (1, "Conditionals: MPP, MTT, CP (Game 1)"),
                    (2, "Connectives: →, &, v and RAA (Game 2)"),
                    (3, "Connectives with ↔ (Game 3)"),
                    (4, "Connectives and known sequents (Game 4)"),
                    (5, "The universal quantifier: UI, UE (Game 5)"),
                    (6, "Quantifiers: UI, UE, EI, EE (Game 6)"),
                    (7, "Quantifiers and known sequents (Game 7)"),
                    (8, "Identity and quantifiers (Game 8)"),
                ],
                default=2,
            ),
        ),
    ]
