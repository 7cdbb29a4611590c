from django.apps import AppConfig


class AssignmentsConfig(AppConfig):
    name = "games.assignments"

    def ready(self) -> None:
        from games import registry
        from games.assignments import demo, plugin
        from games.assignments.actions import marking, papers, setting
        from games.assignments.kinds.play import Play
        from games.assignments.kinds.puzzles import Puzzles
        from games.assignments.reminders import work_due
        from games.assignments.subjects import set_subjects
        from games.background import jobs
        from games.play.course_parts import CourseTab

        jobs.kinds[marking.JOB] = jobs.Kind(jobs.Priority.MARKING, marking.mark_attempts)
        jobs.kinds[papers.JOB] = jobs.Kind(jobs.Priority.MARKING, papers.collect)
        registry.endings.append(marking.after_game)
        registry.sweeps.append(marking.mark_games)
        registry.course_tabs.append(CourseTab("Assignments", "assignments:index", under_more=False))
        registry.grade_parts[plugin.AssignmentsPart.slug] = plugin.AssignmentsPart()
        registry.made_up_games.append(plugin.made_up_games)
        registry.problem_kinds.update((kind.slug, kind) for kind in (Puzzles(), Play()))
        registry.set_work.append(plugin.set_work_in)
        registry.set_subjects.append(set_subjects)
        registry.reminders.append(work_due)
        registry.aid_bans.append(plugin.why_unaided)
        registry.student_panels.append(plugin.panel)
        registry.demo_games.append(demo.do_homework)
        registry.course_copiers.append(setting.copy_to)
        registry.course_texts.append(plugin.group_comments)
        registry.link_targets.append(plugin.link_targets)
        registry.personal_data["assignments"] = plugin.data_of
