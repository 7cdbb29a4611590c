from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games import jobs, pieces, registry, rematches
        from games.actions import computer, cues, play, practice, reviews, seating, sweeps

        registry.deadlines += [play.catch_up_all, seating.catch_up_all, sweeps.sweep_if_due]
        registry.jobs[cues.JOB] = jobs.Kind(jobs.Priority.MOVE, computer.answer_cue)
        registry.endings.append(seating.after_game)
        registry.endings.append(reviews.after_game)
        registry.jobs[reviews.JOB] = jobs.Kind(jobs.Priority.REVIEW, reviews.run)
        registry.adoptions.append(practice.hand_over)
        registry.personal_data["practice"] = practice.data_of
        pieces.functions["invited_to"] = rematches.invited
