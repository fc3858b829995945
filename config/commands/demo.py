"""Add campaigns that are ready to play."""

import argparse

from config.bootstrap import add_data_dir, start_django


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data_dir(parser)
    parser.add_argument(
        "--warden", metavar="NAME", help="whose campaigns they are, if there are several Wardens"
    )


def run(arguments: argparse.Namespace) -> int:
    start_django(arguments.data_dir)
    from campaigns.accounts.wardens import find_warden
    from campaigns.site.founding import found_demo
    from campaigns.site.plugins import Demo
    from campaigns.table import registry

    warden = find_warden(arguments.warden)
    for demo in registry.every(Demo):
        if warden.campaigns.filter(name=demo.name).exists():
            print(f"{demo.name} is already there.")
        else:
            print(f"Added {found_demo(warden, demo.key).name}.")
    print("Start `facedown serve`, and open the Warden's link that it prints.")
    return 0
