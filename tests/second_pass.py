"""Which tests run again on PostgreSQL and Redis.

MOOTHALL_TEST_SERVICES=chosen takes those where the database matters, and =all any that uses it.
"""

import os
import re

FILES = re.compile(
    r"games/test_(clocks|computers|cost_of_a_move|exactly_once|jobs|pauses|prepared)"
    r"|games/courses/test_(erasure|interventions|mistakes|reports|running_an_hour|standings)"
    r"|guards/test_(quotas|throttles).py::test_(new_people|the_sweep|a_guesser|a_count)"
    r"|games/study/|deploy/test_row_locks"
    r"|rigornomic/test_(proposal_voting|case_scenarios|proposal_scenarios|reminders)"
)
NAMES = re.compile(r"race|racing|at_once|twice|(_|\b)nul(_|\b)|\\x00|too_long|overlong|huge|limit")


def belongs_on_services(item):
    fixtures = {"db", "transactional_db"} & set(item.fixturenames)
    if not (fixtures or item.get_closest_marker("django_db")):
        return False
    everything = os.environ["MOOTHALL_TEST_SERVICES"] == "all"
    return bool(everything or FILES.search(item.nodeid) or NAMES.search(item.name))
