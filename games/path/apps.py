from django.apps import AppConfig


class PathConfig(AppConfig):
    name = "games.path"

    def ready(self) -> None:
        from games import registry
        from games.path import actions, demo, endings, journeys, keeping
        from games.path.problems import PathProblem
        from games.path.views import game_hints

        registry.path_places.append(journeys.places)
        registry.problem_kinds[PathProblem.slug] = PathProblem()
        registry.endings.append(actions.after_game)
        registry.next_steps.append(endings.next_step)
        registry.room_captions.append(game_hints.caption)
        registry.adoptions.append(keeping.hand_over)
        registry.personal_data["path"] = keeping.data_of
        registry.sweeps.append(keeping.sweep)
        registry.demo_games.append(demo.walk)
