import os
import re
import tomllib
from random import Random

import pytest
from django.urls import reverse
from msgspec.structs import replace

from campaigns.engine.scenario import differences
from campaigns.exports.plugins import ScenarioFormat
from campaigns.table import registry
from config.scenarios import RUNNERS, resolve
from tests.cast import text_of
from tests.table import autoplay
from tests.trade import shop

SEEDS = range(int(os.environ.get("SEEDS", 1)))


def listing(table):
    return table.warden.page(reverse("exports:rounds", args=[table.id]))


def downloads(table):
    """Newest first."""
    return [table.warden.page(path) for path in re.findall(r'href="([^"]+/round/[^"]+)"', listing(table))]


def test_every_procedure_with_rounds_can_be_written():
    assert set(registry.by_key(ScenarioFormat)) == set(RUNNERS) - {"souls"}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("key", registry.by_key(ScenarioFormat))
def test_a_live_round_resolves_to_the_same_result(make_table, key, seed):
    table, random = autoplay.start(make_table, key), Random(seed)
    for _ in autoplay.stages(table, random, 8):
        while key == "morale" and random.random() < 0.7 and autoplay.act_once(table, random):
            pass
    files = downloads(table)
    assert files
    for text in files:
        raw = tomllib.loads(text)
        assert raw.get("expect") or raw["rounds"][0]["expect"]
        # Twice, since a die that the file left out would be rolled afresh.
        first, second = resolve(raw), resolve(raw)
        assert (differences(raw, first), first) == ([], second), text


def shoot(table):
    """Alice hits Hunter A, who has two Wounds and no Health."""
    table.start("Warehouse ambush")
    table.advance()
    table.advance()
    table.rig(table.alice.id, "attack", 100, 12)
    table.alice.seal(action="attack:Carbine", target=table.piece("Hunter A").id)


def test_the_file_expects_what_happened_however_the_board_has_changed_since(table):
    shoot(table)
    assert downloads(table) == []
    table.advance()
    wounds = table.piece("Hunter A").wounds
    table.put(replace(table.piece("Alice"), combat=1, name="Alicia"))
    table.warden.do("end_scene", scene=table.board.scene.id)
    (text,) = downloads(table)
    raw = tomllib.loads(text)
    assert raw["rounds"][0]["dice"]["Alice attack"] == 12
    assert resolve(raw)["actors"]["Hunter A"]["wounds"] == raw["expect"]["Hunter A"]["wounds"] == wounds == 1


def test_an_undone_round_is_not_offered(table):
    shoot(table)
    table.advance()
    table.undo()
    assert downloads(table) == []


def test_awkward_names_stay_text(table):
    table.put(replace(table.piece("Bob"), name="party"))
    table.put(replace(table.piece("Dr. Imre"), name='"]\\ # é'))
    shoot(table)
    table.advance()
    assert {'"]\\ # é', "party #2"} <= set(resolve(tomllib.loads(downloads(table)[0]))["actors"])


def test_a_ruling_is_named_as_beyond_the_format(table):
    shoot(table)
    ruling = {f"{table.alice.id}/attack/verdict/0": "failure"}
    table.change(lambda state: state.current_stage().record.rulings.update(ruling))
    table.advance()
    assert "The Warden overruled an outcome" in text_of(listing(table))
    assert "# Not reproduced: Hunter A: expected wounds = 0, got 1" in downloads(table)[0]


def test_a_haggled_sale_to_a_known_merchant(make_table):
    table = shop.stock(make_table)
    shop.call_on(table, "Ring")
    shop.haggle(table, 4, 5, bonus=1)
    table.advance()
    shop.leave(table)
    raw = tomllib.loads(downloads(table)[0])
    assert resolve(raw)["rounds"][0]["price"] == raw["rounds"][0]["expect"]["price"] == 57_500
