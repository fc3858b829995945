"""Run the server, and print the addresses for the Warden and for phones."""

import argparse
import os
from contextlib import ExitStack, suppress

from campaigns.engine.refusal import Refused
from config import environment, folder
from config.bootstrap import add_data_dir, load_django
from config.server.listener import allow_many_sockets, listen


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--host",
        default=environment.text("FACEDOWN_HOST", "0.0.0.0"),
        help="the address to listen on (or FACEDOWN_HOST); all of this machine's by default",
    )
    parser.add_argument(
        "--port",
        default=environment.text("FACEDOWN_PORT", "8000"),
        help="the port (or FACEDOWN_PORT); 8000 by default, and 0 takes any free one",
    )
    parser.add_argument(
        "--share", action="store_true", help="also open a public https address, with cloudflared"
    )
    add_data_dir(parser)


def run(arguments: argparse.Namespace) -> int:
    host = os.environ["FACEDOWN_HOST"] = arguments.host.strip("[] ") or "0.0.0.0"
    if arguments.share and environment.text("FACEDOWN_PUBLIC_URL"):
        raise Refused("--share makes a new address, but FACEDOWN_PUBLIC_URL allows only one. Unset it first.")
    allow_many_sockets()
    with listen(host, arguments.port.strip()) as listener, ExitStack() as on_exit:
        _get_ready(arguments.data_dir, on_exit)
        from django.db import connection

        from config.announce import greeting
        from config.asgi import application
        from config.server.daphne import BoundedServer
        from config.server.sharing import sharing

        text = greeting(host, listener.getsockname()[1])
        connection.close()

        def on_ready() -> None:
            print(text, flush=True)
            if arguments.share:
                on_exit.enter_context(sharing(host, listener))

        BoundedServer(application, listener, on_ready=on_ready).run()
    return 0


def _get_ready(data_dir: str | None, on_exit: ExitStack) -> None:
    path = load_django(data_dir)
    from django.conf import settings
    from django.core.management import call_command

    from campaigns.table import presence, registry
    from campaigns.table.outages import OUTAGES
    from config import daily_backups, database

    if not settings.MANY_PROCESSES:
        folder.lock(path, "Stop it, or choose another --data-dir. Several need DATABASE_URL and REDIS_URL.")
    if settings.REDIS_URL:
        from config.server import redis

        redis.check()
    on_sqlite = not environment.text("DATABASE_URL")
    if on_sqlite:
        folder.keep_reserve(path)
    database.upgrade()
    on_exit.enter_context(database.held_open())
    if on_sqlite and settings.DAILY_BACKUPS:
        registry.add(daily_backups.job())
    with suppress(*OUTAGES):  # On a full disk, people can still read.
        if not settings.MANY_PROCESSES:
            presence.reset()
        call_command("clearsessions")
