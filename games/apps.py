from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games import registry
        from games.actions import coaching, computer, cues, play, practice, reviews, seating, sweeps
        from games.actions.gradebook import copy_weights
        from games.background import jobs
        from games.courses import classroom_link
        from games.courses.taking_part import ClassHours
        from games.live import jinja
        from games.play import rematches

        registry.deadlines += [play.catch_up_all, seating.catch_up_all, sweeps.sweep_if_due]
        jobs.kinds[cues.JOB] = jobs.Kind(jobs.Priority.MOVE, computer.answer_cue)
        jobs.kinds[coaching.JOB] = jobs.Kind(jobs.Priority.MOVE, coaching.look)
        registry.endings.append(seating.after_game)
        registry.endings.append(reviews.after_game)
        jobs.kinds[reviews.JOB] = jobs.Kind(jobs.Priority.REVIEW, reviews.run)
        registry.adoptions.append(practice.hand_over)
        registry.personal_data["practice"] = practice.data_of
        registry.grade_parts[ClassHours.slug] = ClassHours()
        registry.course_copiers.append(copy_weights)
        registry.link_targets.append(classroom_link.link_targets)
        jinja.functions["invited_to"] = rematches.invited
        jinja.functions["declined_by"] = rematches.declined_by
