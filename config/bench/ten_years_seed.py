"""Seeds a folder with a campaign that is new or ten years old, in a process of its own."""

import sys

import msgspec

from config.bootstrap import start_django

if __name__ == "__main__":
    folder, age = sys.argv[1:]
    start_django(folder)
    from config.bench.ten_years_seeding import seed

    print(msgspec.json.encode([seed(old=age == "old")]).decode())
