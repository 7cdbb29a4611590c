from django.apps import AppConfig


class PlainLanguageConfig(AppConfig):
    name = "plainlang"

    def ready(self) -> None:
        from games import registry
        from games.live import jinja
        from games.play.course_parts import CourseTab
        from plainlang.actions import matches
        from plainlang.plugin.daily import DailyMatch, set_for_hours
        from plainlang.plugin.demo import PlainLanguageUnderstudy
        from plainlang.plugin.glossary import TERMS
        from plainlang.plugin.jinja_functions import FUNCTIONS
        from plainlang.plugin.match_problem import DRAFTING_TERM, FindTheNorm
        from plainlang.plugin.normalising_problem import Normalise
        from plainlang.plugin.path.track import PlainLanguageTrack
        from plainlang.plugin.puzzles import OkMoveDrill
        from plainlang.plugin.referee import TASKS
        from plainlang.plugin.reports import PlainLanguageReporter
        from plainlang.plugin.table import PlainLanguage
        from plainlang.plugin.writing_problem import WriteAMatch
        from plainlang.views import class_shelf

        jinja.functions.update(FUNCTIONS)
        registry.table_games[PlainLanguage.slug] = PlainLanguage()
        registry.daily_puzzles[PlainLanguage.slug] = DailyMatch()
        registry.set_subjects.append(set_for_hours)
        registry.glossaries[PlainLanguage.slug] = TERMS
        registry.reporters[PlainLanguage.slug] = PlainLanguageReporter()
        registry.understudies[PlainLanguage.slug] = PlainLanguageUnderstudy()
        registry.drills[OkMoveDrill.slug] = OkMoveDrill()
        registry.tracks[PlainLanguageTrack.slug] = PlainLanguageTrack()
        kinds = FindTheNorm(), Normalise(), WriteAMatch()
        registry.problem_kinds.update((kind.slug, kind) for kind in kinds)
        registry.student_panels.append(class_shelf.panel)
        shelf_tab = CourseTab("Shelf", "plainlang:class_shelf", is_shown=class_shelf.has_shelf)
        registry.course_tabs.append(shelf_tab)
        registry.ready_terms["Drafting"] = lambda textbook: DRAFTING_TERM
        registry.referee_tasks.update(TASKS)
        registry.adoptions.append(matches.hand_over)
