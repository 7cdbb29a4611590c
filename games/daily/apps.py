from django.apps import AppConfig


class DailyConfig(AppConfig):
    name = "games.daily"

    def ready(self) -> None:
        from games import registry
        from games.daily import actions, demo, plugin, results

        registry.endings.append(actions.after_game)
        registry.sweeps.append(actions.sweep)
        registry.adoptions.append(actions.hand_over)
        registry.next_steps.append(plugin.next_step)
        registry.room_captions.append(plugin.caption)
        registry.reminders.append(plugin.reminders)
        registry.demo_games.append(demo.keep_streaks)
        registry.personal_data["daily"] = results.data_of
