from django.apps import AppConfig


class RigornomicConfig(AppConfig):
    name = "rigornomic"

    def ready(self) -> None:
        from games import registry
        from games.background import jobs
        from games.play.course_parts import CourseTab
        from rigornomic.actions import (
            channels,
            digests,
            forum,
            game_transaction,
            people,
            preferences,
            reminders,
            tutorials,
        )
        from rigornomic.consumers import GameConsumer
        from rigornomic.notifications import mail
        from rigornomic.plugin import demo, front_page, grade, reports
        from rigornomic.plugin.glossary import TERMS
        from rigornomic.plugin.personal_data import personal_data

        registry.deadlines.append(game_transaction.catch_up_all)
        registry.deadlines.append(reminders.remind_all)
        registry.deadlines.append(digests.write_all)
        registry.deadlines.append(channels.queue_all)
        registry.sweeps.append(tutorials.sweep)
        jobs.kinds[mail.JOB] = jobs.Kind(priority=jobs.Priority.MAIL, run=mail.send)
        jobs.kinds[channels.JOB] = jobs.Kind(priority=jobs.Priority.CHAT, run=channels.post_next)
        registry.adoptions.append(channels.hand_over)
        registry.adoptions.append(preferences.hand_over)
        registry.adoptions.append(forum.hand_over)
        registry.adoptions.append(people.adopt)
        registry.erasures.append(people.erase)
        registry.personal_data["rigornomic"] = personal_data
        registry.demo_games.append(demo.play_a_fortnight)
        registry.glossaries["rigornomic"] = TERMS
        registry.cards.append("rigornomic/card.html")
        registry.engagements.append(reports.engagements)
        registry.reminders.append(front_page.reminders)
        registry.student_panels.append(reports.class_panel)
        registry.link_targets.append(reports.link_targets)
        registry.grade_parts[grade.Weeks.slug] = grade.Weeks()
        registry.course_tabs.append(CourseTab("Rigornomic", "rigornomic:participation"))
        registry.sockets["rigornomic/<slug:code>/socket/"] = GameConsumer.as_asgi()
