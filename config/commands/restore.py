"""Put a backup in the SQLite database's place. The database it replaces is kept."""

import argparse
from pathlib import Path

from campaigns.engine.refusal import Refused
from config import backups, folder
from config.bootstrap import add_data_dir, load_django


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("backup", type=Path, metavar="FILE")
    add_data_dir(parser)


def run(arguments: argparse.Namespace) -> int:
    backups.require_sqlite("pg_restore")
    backups.check_integrity(arguments.backup)
    path = load_django(arguments.data_dir)
    from config.database import applied_in_file

    folder.lock(path, "Stop it before you restore.")
    if not applied_in_file(arguments.backup):
        raise Refused(f"{arguments.backup} is not a Facedown backup.")
    kept = backups.restore(path, arguments.backup)
    print(f"Restored {arguments.backup}." + (f" The database it replaced is kept as {kept}" if kept else ""))
    return 0
