"""Plays each demo for a while, and writes it to samples/ as an archive of the present version.

Run `python -m tests.exports.archive.make_samples`.
"""

import tempfile
from pathlib import Path
from random import Random

from config.bootstrap import start_django


def play(table):
    """Leaves something of every sort behind, and the last scene running."""
    from tests.journal.kit import post
    from tests.questions.kit import ask, reveal
    from tests.table import autoplay

    warden, random = table.warden, Random(1)
    warden.do("set_calendar", months="Thaw 30\nLong Light 31\nFrost 28", year=412)
    warden.do("afflict", who=table.bob.id, condition="footsore")
    warden.do("befall", who=table.bob.id, fate="lose_soul")
    warden.do("pass_days", days=2)
    table.undo()
    warden.do("set_out", destination="Journey’s End", days=3, chance=6)
    warden.do("add_gear", who=table.alice.id, lines="Torch x3\nBandages (2 uses)")
    warden.do("drop_gear", who=table.alice.id, item="Torch", count=1)
    warden.do("afflict", who=table.alice.id, condition="Shaken [-] on saves, 3 days")
    if table.campaign.sessions.exclude(ended=None).exists():
        post(table.alice, "memories", 2, text="I never touched the soup.")
    warden.do("say", text="Something knocks.")
    warden.do("whisper", text="It is your brother.", to=table.alice.id)
    warden.do("show_item", item="demo2", to="everyone")
    warden.do("prepare_question", text="Which door?", answer="option", options="Left\nRight", readers="named")
    for readers in ("unnamed", "warden", "named"):
        vote = ask(table, f"Who goes first, {readers}?", readers=readers, answer="character")
        for player in table.players:
            player.seal(stage=vote.token, choice=0)
        if readers != "named":
            reveal(table, vote)
    for plan in table.campaign.plans.all():
        if scene := table.board.scene:
            warden.do("end_scene", scene=scene.id)
        table.start(plan.name)
        list(autoplay.stages(table, random, 4))


def main():
    with tempfile.TemporaryDirectory() as folder:
        start_django(folder)
        from django.test.utils import setup_test_environment

        from campaigns.exports.archive.document import VERSION
        from campaigns.exports.archive.packing import pack
        from campaigns.site.plugins import Demo
        from campaigns.table import dispatch, registry
        from tests.cast import Cast

        setup_test_environment()
        dispatch._check_rate = lambda seat: None
        for demo in registry.by_key(Demo):
            play(table := Cast([], "", demo))
            path = Path(__file__).parent / "samples" / f"v{VERSION}-{demo}.json"
            path.write_bytes(pack(table.campaign))
            print(path)


if __name__ == "__main__":
    main()
