import asyncio
import logging
import selectors
import socket
from argparse import ArgumentParser
from importlib.metadata import version
from ipaddress import IPv4Address
from typing import Any

import segno
from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.db import connections
from django.utils.module_loading import import_string

from config import tuning
from config.batch_selector import BatchSelector
from config.environment import PORTS
from games.actions import courses
from games.backups import taking
from games.backups.archive import BackupError
from games.server import startup_checks

logger = logging.getLogger(__name__)


def lan_address() -> str:
    """The address of the interface that leads out. Connecting a UDP socket sends nothing."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(("192.0.2.1", 9))
        except OSError:
            raise CommandError(
                "This computer's network address was not found. Join the room's network, or set "
                "MOOTHALL_URL to the address that phones should use."
            ) from None
        return str(probe.getsockname()[0])


def lift_the_limit_on_sockets() -> None:
    """Where there is only `select()`, as on Windows. daphne keeps a reactor that it finds."""
    if selectors.DefaultSelector.__name__ == "SelectSelector":
        from twisted.internet import asyncioreactor

        loop = asyncio.SelectorEventLoop(BatchSelector())
        asyncioreactor.install(loop)  # type: ignore[no-untyped-call]


def log_start(bind: str, port: int) -> None:
    logger.info(
        "Moothall %s listens on %s:%s, with %s and %s. Mail is %s.",
        version("moothall"),
        bind,
        port,
        connections["default"].display_name,
        "Redis" if settings.REDIS_URL else "the in-memory channel layer",
        "on" if settings.MAIL_IS_ON else "off",
    )


def back_up_if_migrating() -> None:
    try:
        if path := taking.before_migrating():
            logger.warning("The database must be upgraded, and was first backed up to %s", path)
    except BackupError as error:
        raise CommandError(f"The database must be backed up before an upgrade. {error}") from error


class Command(BaseCommand):
    help = "Prepare the database and run Moothall."
    # They would import every view, which is better done in the room that migrating leaves.
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        reach = parser.add_mutually_exclusive_group()
        reach.add_argument("--lan", action="store_true", help="let other devices connect")
        reach.add_argument(
            "--bind", type=IPv4Address, default="127.0.0.1", help="the address to listen on"
        )
        parser.add_argument("--port", type=int, default=settings.PORT, help="default: PORT or 8000")

    def handle(self, *args: Any, lan: bool, port: int, **options: Any) -> None:
        if lan:
            settings.PUBLIC_URL = settings.PUBLIC_URL or f"http://{lan_address()}:{port}"
            settings.ALLOWED_HOSTS = ["*"]
        if port not in PORTS:
            raise CommandError("The port must be a number from 1 to 65535.")
        bind = "0.0.0.0" if lan else str(options["bind"])
        with startup_checks.starting_alone(), tuning.collecting_eagerly():
            self.prepare_database()
            startup_checks.join_the_others()
        connections.close_all()
        lift_the_limit_on_sockets()
        # Importing daphne installs its event loop, which the other commands do not want.
        from daphne.endpoints import build_endpoint_description_strings
        from daphne.server import Server

        application = import_string(settings.ASGI_APPLICATION)

        def ready() -> None:
            if server.listening_addresses:
                log_start(bind, port)
                self.welcome(lan, port)

        server = Server(
            application,
            # A class connects all at once, and Twisted's usual queue holds 50.
            [f"{each}:backlog=1024" for each in build_endpoint_description_strings(bind, port)],
            proxy_forwarded_address_header="X-Forwarded-For" if settings.BEHIND_PROXY else None,
            # A socket is admitted in its lane's turn. daphne's 5 s would turn a queue into a storm.
            websocket_handshake_timeout=20,
            # A closed socket also waits its turn, to have its presence removed.
            application_close_timeout=120,
            ready_callable=ready,
            verbosity=0,
        )
        server.run()
        if not server.listening_addresses:
            raise CommandError(
                f"Port {port} is taken or not allowed on {bind}. Choose another with --port."
            )
        logger.info("Stopped")

    def prepare_database(self) -> None:
        back_up_if_migrating()
        call_command("migrate", verbosity=0)
        self.invitation = courses.first_invitation()

    def welcome(self, lan: bool, port: int) -> None:
        address = settings.PUBLIC_URL or f"http://localhost:{port}"
        self.stdout.write(f"Moothall is at {address}/ (Ctrl-C stops it)")
        if lan:
            segno.make_qr(address).terminal(compact=True)
        elif not settings.PUBLIC_URL:
            self.stdout.write("Only this computer can reach it. For phones, start it with --lan.")
        self.show_ways_in(address)
        self.stdout.flush()

    def show_ways_in(self, address: str) -> None:
        if self.invitation:
            link = address + self.invitation.get_absolute_url()
            self.stdout.write(f"To become the first instructor, open {link}")
