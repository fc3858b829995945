"""Runs a seeder in a process of its own, since Django can be set up on only one database in each."""

import sys
from importlib import import_module

import msgspec

from config.bootstrap import start_django

if __name__ == "__main__":
    module, folder, arguments = sys.argv[1:]
    start_django(folder)
    tables = import_module(f"config.bench.{module}").seed(*msgspec.json.decode(arguments))
    print(msgspec.json.encode(tables).decode())
