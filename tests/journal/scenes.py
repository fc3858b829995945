"""Plays fights, chases and ship combats to their ends, with what a Warden does by hand along the way."""

from msgspec.structs import replace

from campaigns.engine.creatures import Creature
from campaigns.games.old_school.adventurers import Adventurer
from campaigns.games.old_school.spell_lines import read_spells
from campaigns.journal import records, sessions
from campaigns.journal.writing.drafting import draft
from campaigns.journal.writing.parts import assemble
from campaigns.table.state import TableState
from tests.table import autoplay

SPELLS = read_spells(
    "Magic Missile, 1d6+1 damage\nmend heals 1d6\nSleep\nFireball (2), 2d4, 3 targets, save for half"
)


def drafted(table):
    """The story in the open session's draft."""
    text = assemble(draft(records.record(TableState(table.id), sessions.current(table.campaign))))
    return text.partition("## What happened")[2].partition("\n## ")[0].strip()


def give_spells(table, *names):
    table.put(*(replace(table.piece(name), spells=SPELLS, slots=(3, 2)) for name in names))


def play_out(table, random, most=200):
    """Stand-ins play the characters until the scene is decided. Now and then the Warden steps in."""
    autoplay.hand_to_stand_ins(table)
    scene = table.board.scene.id
    for _ in range(most):
        if table.board.scene is None or table.board.scene.id != scene:
            return
        if _is_over(table):
            break
        if table.board.scene.round and random.random() < 0.1:
            _meddle(table, random)
        autoplay.play_the_wardens_part(table)
    if table.board.scene:
        table.warden.do("end_scene", scene=table.board.scene.id)


def _is_over(table):
    return table.current_stage.stage.opens_round and autoplay.is_decided(table)


def _meddle(table, random):
    creatures = table.board.all(Creature)
    one = random.choice(creatures)
    if isinstance(one, Adventurer) and one.transient and one.standing:
        table.warden.attempt("rout", stage=table.token, band=one.band)
    elif one.down and not one.transient:
        table.warden.do("heal", who=one.id, amount=2)
    elif not one.down:
        table.warden.do("hurt", who=one.id, amount=random.choice([1, 5]))
