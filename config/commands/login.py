"""Print a one-time link that lets a Warden in and sets their password."""

import argparse

from config.bootstrap import add_data_dir, start_django


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", metavar="NAME", help="which Warden, if there are several")
    parser.add_argument("--new", action="store_true", help="make an account of this name first")
    add_data_dir(parser)


def run(arguments: argparse.Namespace) -> int:
    folder = start_django(arguments.data_dir)
    from campaigns.accounts import wardens
    from config.announce import own_origin, warden_link

    if not (arguments.name or arguments.new or wardens.anyone_can_sign_in()):
        # Said, because the usual cause of a dead link is a command run on another folder than the server's.
        print(f"With the data in {folder}, nobody can sign in yet.")
        print(f"This link makes an account. It works once, within a day:\n{warden_link()}")
        return 0
    warden = wardens.invite(arguments.name or "") if arguments.new else wardens.find_warden(arguments.name)
    print(f"This link lets {warden.username} in to choose a password. It works once, within a day:")
    print(own_origin() + wardens.login_link_path(warden))
    return 0
