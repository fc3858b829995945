import json
from pathlib import Path

import pytest
from django.urls import reverse

from campaigns.engine.house_rules import HouseRules, Row
from campaigns.games.calls import Call
from tests.cast import committing, text_of


def paste(table, key, text):
    with committing():
        return table.warden.client.post(
            reverse("own_table", args=[table.id, key]), {"rows": text}, follow=True
        )


def stored(table):
    table.campaign.refresh_from_db()
    return table.campaign.rules.tables


def test_the_log_quotes_a_pasted_panic_table(table):
    paste(table, "panic", "| d20 | Effect |\r\n|---|---|\r\n| 1-20 | Screams <loudly> |")
    table.edit("Alice", stress=20)
    table.warden.do("call", who=table.alice.id, stat="panic")
    table.alice.do("answer_call", calls=table.board.all(Call)[0].id)
    assert "Panics: Screams <loudly>" in table.bob.reads("log")


def test_a_megadamage_table_applies_from_the_next_round(table):
    ships = [table.piece(name).id for name in ("Freighter", "Patrol")]
    table.warden.do("start_encounter", procedure="ship_combat", ships=ships)
    table.advance()
    paste(table, "megadamage", "0-9,Gremlins")
    for _ in ("checks", "choice", "another round", "opening hits"):
        table.advance("go on" if table.current_stage.stage.key == "decided" else None)
    first, *later = table.piece("Patrol").damage
    assert (first == "Gremlins", later) == (False, ["Gremlins"] * 2)


def test_a_gap_is_named_and_both_the_typing_and_the_old_table_are_kept(table):
    paste(table, "wound", "1-10 Ouch")
    page = text_of(paste(table, "wound", "1-3 Bruise\n6-10 Break").content.decode())
    assert "no row covers 4-5" in page
    assert "1-3 Bruise 6-10 Break" in page
    assert [row.text for row in stored(table)["wound"]] == ["Ouch"]


def test_an_empty_box_brings_back_the_stand_in(table):
    paste(table, "megadamage", "1-10 Gremlins")
    assert "Hull breach" in paste(table, "megadamage", " \r\n").content.decode()
    assert stored(table) == {}


def read_back(response):
    return text_of(response.content.decode().partition("As it was read")[2].partition("</table>")[0])


def test_a_foundry_table_gives_its_results_on_their_own_numbers(table):
    text = (Path(__file__).parents[1] / "inputs/misread/foundry-roll-table.json").read_text()
    rows = " ".join(f"{face} {result['text']}" for face, result in enumerate(json.loads(text)["results"]))
    assert read_back(paste(table, "wound", text)) == f"d10 Result {rows}"
    assert stored(table)["wound"][-1] == Row(10, 10, "Bruised")


def by_face(table):
    """The Wound table's results for 0 to 9."""
    rules = HouseRules(tables=stored(table))
    return [rules.row("wound", face or 10) for face in range(10)]


def export(*results, formula="1d10-1", **more):
    return json.dumps({"name": "Knocks", "formula": formula, "results": results, **more})


LOW, HIGH = {"text": "Winded", "range": [0, 3]}, {"text": "Cut: bleed 1d5", "range": [4, 9]}


@pytest.mark.parametrize(
    "text",
    [
        export(HIGH, LOW),
        f"\ufeff```json\r\n[{export(LOW, HIGH)}]\r\n```\r\n",
        export(LOW, HIGH, formula="", description="x" * 20_000),
        export(LOW, HIGH | {"text": "<p><b>Cut:</b><br>@UUID[Macro.x]{bleed}&nbsp;[[/r 1d5]]</p>"}),
        export(LOW | {"name": ""}, {"name": "Cut", "description": "<p>bleed 1d5</p>", "range": ["4", "9"]}),
        export({"text": "Winded", "weight": 4}, {"text": "Cut: bleed 1d5", "weight": 6, "range": []}),
        export(LOW, HIGH | {"text": "Cut:"}, HIGH | {"text": "bleed 1d5"}),
        "\n".join(["Winded"] * 4 + ["Cut: bleed 1d5"] * 6),
    ],
    ids=["unsorted", "fenced", "long", "html", "version 13", "weights", "shared range", "plain list"],
)
def test_ways_of_pasting_one_wound_table(table, text):
    paste(table, "wound", text)
    assert by_face(table) == ["Winded"] * 4 + [HIGH["text"]] * 6


def test_what_a_formula_adds_to_the_die_is_taken_off_the_ranges(table):
    paste(table, "panic", export(LOW, HIGH | {"range": [4, 19]}, formula="1d20 - 1"))
    assert stored(table)["panic"] == (Row(1, 4, "Winded"), Row(5, 20, HIGH["text"]))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (export(LOW, HIGH, formula="2d5"), "rolled on 2d5, and the Wound table on a d10"),
        (export(LOW | {"range": [1, 3]}, HIGH), "no row covers 0 on"),
        (export(LOW | {"range": [0, 4]}, HIGH), "Results 1 and 2 overlap: both cover 4"),
        (export(LOW, HIGH | {"text": "<p></p>"}), "Result 2 has a roll and no result"),
        (export(LOW, HIGH | {"range": [4, 10**15]}), "Result 2: this table is rolled on a d10"),
        (export(LOW, HIGH | {"text": '<section class="secret">Infected</section>'}), "secret section"),
        (export(LOW, HIGH | {"text": "x" * 10_001}), "at most 10,000 characters"),
        (export(LOW, HIGH)[:-9], "cut short"),
        (f"{export(LOW, HIGH)}\n{export(LOW, HIGH)}", "export of one table"),
        ('{"name": "Alice", "type": "character"}', "not a table exported from Foundry"),
        ('{"a":' * 20_000, "cut short"),
    ],
    ids=lambda value: value[:20],
)
def test_an_export_that_does_not_fit_is_refused_with_its_cause(table, text, message):
    assert message in text_of(paste(table, "wound", text).content.decode())
    assert stored(table) == {}


@pytest.mark.parametrize(
    ("typed", "shown"),
    [("0-2 Low\n3-9 High", "0-2: Low\n3-9: High"), ("1-7 Low\n8-10 High", "0: High\n1-7: Low\n8-9: High")],
)
def test_a_wound_table_is_shown_from_0_and_means_the_same_when_saved_again(table, typed, shown):
    assert shown in paste(table, "wound", typed).content.decode()
    before = by_face(table)
    paste(table, "wound", shown)
    assert by_face(table) == before
