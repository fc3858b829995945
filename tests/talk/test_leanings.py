"""The words that a crew's leaning can carry."""

import pytest

from campaigns.exports.archive.packing import pack
from tests.cast import message
from tests.permissions.kit import MARKER
from tests.talk.kit import all_of


@pytest.fixture
def chase(table):
    table.start("Patrol chase")
    table.advance()
    return table


def prompt_of(table, ship):
    return next(prompt.key for prompt in table.current_stage.stage.prompts if prompt.name == ship)


def lean(player, words):
    table = player.cast
    slip = {"slip-slip": "E", "slip-fuel": "2"}
    body = message("suggest", stage=table.token, prompts=prompt_of(table, "Freighter"), words=words, **slip)
    return player.send(body).json()["errors"]


def test_the_crew_read_them_as_text_and_the_warden_never_does(chase):
    assert lean(chase.bob, f"WORDS {MARKER}") == {}
    assert f"WORDS {MARKER}" in chase.alice.reads("prompts")
    assert "<img src=x" not in all_of(chase.alice) + all_of(chase.bob)

    def outside_the_crew():
        return all_of(chase.warden) + all_of(chase.screen) + pack(chase.campaign).decode()

    assert "WORDS" not in outside_the_crew() + all_of(chase.join("Dr. Imre"))
    chase.warden.seal(prompt_of(chase, "Patrol"), slip="P", fuel=5)
    chase.alice.seal(prompt_of(chase, "Freighter"), slip="E", fuel=2)
    chase.advance()
    assert "WORDS" not in outside_the_crew()
    chase.undo()
    assert "WORDS" not in outside_the_crew()


def test_they_have_a_limit_and_can_be_cleared(chase):
    assert lean(chase.bob, "x" * 201) == {"words": "A leaning can have 200 characters of your own."}
    lean(chase.bob, "WORDS")
    assert "WORDS" in chase.alice.reads("prompts")
    lean(chase.bob, "")
    assert "WORDS" not in chase.alice.reads("prompts")
