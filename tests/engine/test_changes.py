import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaigns.engine.changes import Change, collide, difference, revert
from campaigns.engine.pieces import Board, Scene
from campaigns.engine.refusal import Refused
from campaigns.engine.sheet_entries import Item
from campaigns.games.mothership.spacers import Spacer, Weapon
from campaigns.table.boards import read_board, read_piece, write_board


def pieces(id):
    weapons = st.lists(st.builds(Weapon, st.text(max_size=3)), max_size=2).map(tuple)
    spacers = st.builds(
        Spacer,
        id=st.just(id),
        name=st.text(max_size=3),
        combat=st.none() | st.integers(0, 3),
        weapons=weapons,
    )
    return st.none() | spacers | st.builds(Scene, id=st.just(id), name=st.just(""), procedure=st.just("x"))


boards = st.tuples(*map(pieces, "abcde")).map(lambda found: Board(filter(None, found)))


@given(boards, boards)
def test_reverting_a_difference_restores_the_board_in_its_order(before, wanted):
    after = before.without(*(old.id for old in before if old.id not in {piece.id for piece in wanted})).put(
        *wanted
    )
    assert revert(read_board(write_board(after)), difference(before, after), read_piece) == before


def test_a_step_stored_before_a_nested_field_was_added_can_still_be_undone():
    board = Board([Spacer(id="a", name="A", weapons=(Weapon("Axe", "2d10"),))])

    def undone(stored):
        return revert(board, [Change("a", "A", {"weapons": []}, {"weapons": [stored]})], read_piece)

    assert undone({"name": "Axe", "damage": "2d10"}).get("a", Spacer).weapons == ()
    for other in ({"name": "Axe", "damage": "1d10"}, {"name": 3}):
        with pytest.raises(Refused, match="in the way"):
            undone(other)


def carrying(*items):
    return Board([Spacer(id="a", name="A", items=items, conditions=tuple(item.name for item in items))])


ROPE, FLARE, FLARES, KEY = Item("Rope"), Item("Flare"), Item("Flare", 3), Item("Key")


@pytest.mark.parametrize(
    ("first", "second", "third", "undone"),
    [
        ((), (ROPE,), (ROPE, KEY), (KEY,)),
        ((ROPE, FLARE), (FLARE,), (FLARES, KEY), (ROPE, FLARES, KEY)),
        ((ROPE, FLARES), (ROPE, FLARE), (FLARE,), (FLARES,)),
    ],
)
def test_one_entry_of_a_list_is_undone_without_disturbing_a_later_one(first, second, third, undone):
    (earlier,), (later,) = (
        difference(carrying(*first), carrying(*second)),
        difference(carrying(*second), carrying(*third)),
    )
    assert revert(carrying(*third), [earlier], read_piece) == carrying(*undone)
    assert not collide(earlier, later)


@pytest.mark.parametrize(
    ("first", "second", "third"),
    [((), (FLARE,), (FLARES,)), ((FLARE,), (), (FLARES,)), ((ROPE, KEY), (KEY, ROPE), (KEY, ROPE, FLARE))],
)
def test_a_later_change_to_the_same_entry_or_after_a_reordering_is_in_the_way(first, second, third):
    (earlier,) = difference(carrying(*first), carrying(*second))
    with pytest.raises(Refused, match="in the way"):
        revert(carrying(*third), [earlier], read_piece)
    assert collide(earlier, *difference(carrying(*second), carrying(*third)))
