"""The application that daphne runs: pages, sockets, and this process's ticker."""

import os

# Importing daphne's server installs the asyncio reactor, and must come before the reactor's.
import daphne.server
import django

from config import data

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
data.prepare()
django.setup(set_prefix=False)

from channels.routing import ProtocolTypeRouter  # noqa: E402

from config import bodies, tuning  # noqa: E402
from config.pages import Pages  # noqa: E402
from games.server import ticker  # noqa: E402
from games.sockets.routing import sockets  # noqa: E402

application = ProtocolTypeRouter({"http": Pages(), "websocket": sockets})
tuning.prepare_process()
bodies.bound_requests()

# daphne has no lifespan events, and deadlines must fire before anyone has made a request.
daphne.server.reactor.callLater(0, ticker.start)
