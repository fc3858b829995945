"""What a subcommand calls before it touches Django. Importing this does not import Django."""

import argparse
import os
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from campaigns.engine.refusal import Refused
from config import environment
from config.folder import lock, make_folder


def add_data_dir(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--data-dir", metavar="FOLDER", help="where the database is kept (or FACEDOWN_DATA_DIR)"
    )


def choose_folder(data_dir: str | Path | None = None) -> Path:
    """Point Django at the settings, and the settings at this folder. Writes nothing."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    if data_dir:
        os.environ["FACEDOWN_DATA_DIR"] = str(data_dir)
    return environment.data_dir()


def load_django(data_dir: str | Path | None = None) -> Path:
    """Make the data folder and set Django up, leaving the database as it is."""
    folder = choose_folder(data_dir)
    make_folder(folder)
    for variable, module in (("DATABASE_URL", "psycopg_pool"), ("REDIS_URL", "channels_redis")):
        if environment.text(variable) and not find_spec(module):
            raise Refused(f"{variable} is set, which needs Facedown installed with its `cluster` extra.")
    import django

    django.setup()
    return folder


def start_django(data_dir: str | Path | None = None) -> Path:
    """Set Django up on this data folder, with its database up to date."""
    folder = load_django(data_dir)
    from config import database

    database.upgrade()
    return folder


def manage(arguments: Sequence[str], data_dir: str | Path | None = None) -> None:
    """Run one of Django's own commands, with the same care for the data that `facedown serve` takes."""
    command = arguments[1] if len(arguments) > 1 else ""
    if command == "runserver":
        os.environ.setdefault("FACEDOWN_DEBUG", "1")
    folder = load_django(data_dir)
    from django.core.management import execute_from_command_line

    from config import database

    if command == "migrate" and not {"--plan", "--check", "--help", "-h"} & set(arguments):
        database.prepare_to_migrate()
    if command == "runserver" and not os.environ.get("RUN_MAIN"):
        lock(folder, "Stop it first.")
    execute_from_command_line(list(arguments))
