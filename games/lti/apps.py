from django.apps import AppConfig
from django.db.models.signals import m2m_changed


class LtiConfig(AppConfig):
    name = "games.lti"

    def ready(self) -> None:
        _keep_launches()
        _offer_grades()
        _offer_tab()


def _offer_tab() -> None:
    from games import registry
    from games.lti.views.course import has_tab, way_in
    from games.play.course_parts import CourseTab

    registry.course_tabs.append(CourseTab("Learning system", "lti:course", is_shown=has_tab))
    registry.ways_in.append(way_in)


def _offer_grades() -> None:
    from django.db.models.signals import post_save

    from games import registry
    from games.background import jobs
    from games.lti import grades_report
    from games.lti.actions import grades_release, grades_sending
    from games.lti.views import grades
    from games.models import Intervention

    jobs.kinds[grades_release.JOB] = jobs.Kind(jobs.Priority.GRADES, grades_sending.send)
    post_save.connect(grades_release.after_logging, Intervention)
    registry.restorations.append(grades_release.hold_after_restore)
    registry.gradebook_panels.append(grades.panel)
    registry.personal_data["grades_sent"] = grades_report.data_of


def _keep_launches() -> None:
    from games import registry
    from games.lti.actions import arrivals, staff
    from games.models import Course

    registry.sweeps.append(arrivals.sweep)
    registry.erasures.append(arrivals.erase)
    registry.personal_data["learning_systems"] = arrivals.data_of
    m2m_changed.connect(staff.forget_grants, Course.instructors.through)
