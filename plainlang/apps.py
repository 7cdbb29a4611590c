from django.apps import AppConfig


class PlainLanguageConfig(AppConfig):
    name = "plainlang"

    def ready(self) -> None:
        from games import pieces, registry
        from plainlang.actions import matches
        from plainlang.demo import PlainLanguageUnderstudy
        from plainlang.drills import OkMoveDrill
        from plainlang.pieces import FUNCTIONS
        from plainlang.referee import TASKS
        from plainlang.reports import PlainLanguageReporter
        from plainlang.table import PlainLanguage
        from plainlang.terms import TERMS

        pieces.functions.update(FUNCTIONS)
        registry.table_games[PlainLanguage.slug] = PlainLanguage()
        registry.glossaries[PlainLanguage.slug] = TERMS
        registry.reporters[PlainLanguage.slug] = PlainLanguageReporter()
        registry.understudies[PlainLanguage.slug] = PlainLanguageUnderstudy()
        registry.drills[OkMoveDrill.slug] = OkMoveDrill()
        registry.referee_tasks.update(TASKS)
        registry.adoptions.append(matches.hand_over)
