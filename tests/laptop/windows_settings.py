"""Settings for a real server that can watch its sockets only as one on Windows can."""

from config.settings import *  # noqa: F403
from tests.laptop import windows_select

windows_select.install()
