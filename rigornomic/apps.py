from django.apps import AppConfig


class RigornomicConfig(AppConfig):
    name = "rigornomic"

    def ready(self) -> None:
        from games import jobs, registry
        from rigornomic import deadlines, demo, mail, reports
        from rigornomic.actions import people, preferences, reminders, tutorials
        from rigornomic.consumers import GameConsumer
        from rigornomic.terms import TERMS

        registry.deadlines.append(deadlines.catch_up_all)
        registry.deadlines.append(reminders.remind_all)
        registry.sweeps.append(tutorials.sweep)
        registry.jobs[mail.JOB] = jobs.Kind(priority=jobs.Priority.MAIL, run=mail.send)
        registry.adoptions.append(preferences.hand_over)
        registry.adoptions.append(people.adopt)
        registry.erasures.append(people.erase)
        registry.personal_data["rigornomic"] = reports.personal_data
        registry.demo_games.append(demo.play_a_fortnight)
        registry.glossaries["rigornomic"] = TERMS
        registry.cards.append("rigornomic/card.html")
        registry.engagements.append(reports.engagements)
        registry.course_tabs["Rigornomic"] = "rigornomic:participation"
        registry.sockets["rigornomic/<slug:code>/socket/"] = GameConsumer.as_asgi()
