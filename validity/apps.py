from django.apps import AppConfig


class ValidityConfig(AppConfig):
    name = "validity"

    def ready(self) -> None:
        from games import pieces, registry
        from validity.demo import ValidityUnderstudy
        from validity.drills import DRILLS
        from validity.referee import TASKS
        from validity.reports import ValidityReporter
        from validity.table import Validity
        from validity.templatetags.formulas import spoken
        from validity.templatetags.squares import laid_row, square, square_picks, squares
        from validity.terms import TERMS

        functions = (laid_row, spoken, square, square_picks, squares)
        pieces.functions.update((each.__name__, each) for each in functions)
        registry.table_games[Validity.slug] = Validity()
        registry.glossaries[Validity.slug] = TERMS
        registry.reporters[Validity.slug] = ValidityReporter()
        registry.understudies[Validity.slug] = ValidityUnderstudy()
        registry.drills.update((drill.slug, drill) for drill in DRILLS)
        registry.referee_tasks.update(TASKS)
