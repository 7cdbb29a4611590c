from django.apps import AppConfig


class ValidityConfig(AppConfig):
    name = "validity"

    def ready(self) -> None:
        from games import registry
        from games.live import jinja
        from validity.display.proofs import drawn_proof
        from validity.logic.books import BOOKS
        from validity.plugin.daily import DailyProof
        from validity.plugin.demo import ValidityUnderstudy
        from validity.plugin.glossary import TERMS
        from validity.plugin.path.track import ValidityTrack
        from validity.plugin.problems.proving import Prove
        from validity.plugin.problems.ready_term import term_in
        from validity.plugin.problems.refuting import ProveOrRefute
        from validity.plugin.problems.symbolising import Symbolise
        from validity.plugin.puzzles import DRILLS
        from validity.plugin.referee import TASKS
        from validity.plugin.reports import ValidityReporter
        from validity.plugin.table import Validity
        from validity.templatetags.formulas import spoken
        from validity.templatetags.squares import laid_row, square, squares, stacks, way_picks

        functions = (drawn_proof, laid_row, spoken, square, squares, stacks, way_picks)
        jinja.functions.update((each.__name__, each) for each in functions)
        registry.table_games[Validity.slug] = Validity()
        registry.daily_puzzles[Validity.slug] = DailyProof()
        registry.first_moves.append("validity/first_move_frame.html")
        registry.glossaries[Validity.slug] = TERMS
        registry.reporters[Validity.slug] = ValidityReporter()
        registry.understudies[Validity.slug] = ValidityUnderstudy()
        registry.drills.update((drill.slug, drill) for drill in DRILLS)
        registry.tracks[Validity.slug] = ValidityTrack()
        registry.textbooks.update((slug, book.title) for slug, book in BOOKS.items())
        kinds = (Prove(), ProveOrRefute(), Symbolise())
        registry.problem_kinds.update((kind.slug, kind) for kind in kinds)
        registry.ready_terms["Logic"] = term_in
        registry.referee_tasks.update(TASKS)
