"""A student's work that is due, for the front page."""

from games.assignments.marks import results_of, to_do
from games.models import Person
from games.play.reminders import Reminder

MOST = 2


def work_due(person: Person) -> list[Reminder]:
    if not person.is_student or (student := person.student).dropped:
        return []
    found = []
    for result in to_do(results_of(student))[:MOST]:
        task, due = result.terms.assignment, result.terms.window.due
        late = due is not None and due < result.now
        done = f"{'Late · ' * late}{result.progress} of {len(result.problems)} done"
        found.append(
            Reminder(f"Work on {task.title}", done, task.student_url, None if late else due)
        )
    return found
