"""Plays any registered procedure with random legal answers."""

import importlib.util
from contextlib import contextmanager

from django.db import transaction
from msgspec.structs import replace

from campaigns import tokens
from campaigns.engine.creatures import Creature, characters
from campaigns.engine.refusal import Refused
from campaigns.games.old_school.adventurers import Adventurer
from campaigns.games.old_school.spell_lines import read_spells
from campaigns.site.plugins import Demo
from campaigns.table import registry, slips
from campaigns.table.actions.stand_in_moves import choose
from campaigns.table.boards import read_board
from campaigns.table.state import TableState
from ships.rules.ship import Ship

_SPELLS = read_spells("Dart, 1d4 damage\nMend heals 1d6\nSleep\nBlast (2), 2d4, 3 targets, save for half")


def start(make_table, key):
    """A table with a scene of that procedure running, and a phone for each of the first three characters."""
    table = _start(make_table, key)
    state = TableState(table.id)
    for character in characters(state.board)[:3]:
        if not state.seats_of(character.id):
            table.join(character.name)
    assert table.board.scene.procedure == key
    if fighters := table.board.all(Adventurer):
        table.change(lambda state: setattr(state, "board", state.board.put(*map(_as_caster, fighters))))
    return table


def _as_caster(fighter):
    return replace(fighter, spells=_SPELLS, slots=(2, 1), strength=13, dexterity=8, wisdom=16)


def _start(make_table, key):
    if importlib.util.find_spec(f"tests.starts.{key}"):
        return importlib.import_module(f"tests.starts.{key}").start(make_table)
    for demo in registry.every(Demo):
        table = make_table(demo=demo.key)
        for plan in table.campaign.plans.all():
            if read_board(plan.pieces).scene.procedure == key:
                table.start(plan.name)
                return table
        if key in registry.systems[demo.system].fights:
            table.warden.do("start_fight", procedure=key, name="Rat", count=2)
            return table
    raise AssertionError(f"Nothing starts {key}: add tests/starts/{key}.py")


def legal_answers(current, prompt, random, most):
    """Form values that the table accepts, each for a different slip."""
    found = {}
    for _ in range(60):
        given = {}
        for field in prompt.fields:
            if not field.when or set(given.get(field.when[0], ())) & set(field.when[1:]):
                given[field.name] = _pick(field, random)
        try:
            values, _ = slips.read_answer(current, prompt, given)
        except Refused:
            continue
        found[repr(values)] = given
        if len(found) == most:
            break
    return list(found.values())


def _pick(field, random):
    values = [option.value for option in field.options if not option.unavailable]
    match field.kind:
        case "flag":
            return random.choice([[], ["on"]])
        case "text":
            return [f"marker {random.randrange(10**6)}"]
        case "number":
            return [str(random.randint(0, 30))]
        case "many":
            return random.sample(values, random.randint(0, min(2, len(values))))
    if field.folded and field.default and random.random() < 0.7:
        return list(field.default)
    return [random.choice(values)] if values else []


def hand(table, prompt):
    """Whoever would seal it: the holder of the pen, another holder, or the Warden."""
    holders = [player for player in table.players if player.id in prompt.holders]
    return next(
        (player for player in holders if player.id == prompt.pen), holders[0] if holders else table.warden
    )


def plan_stage(table, random):
    """Who seals what in this stage. The Warden's own come first, as they must."""
    current = table.current_stage
    prompts = sorted(current.stage.prompts, key=lambda prompt: bool(prompt.holders))
    return [
        (hand(table, prompt), prompt, answers[0])
        for prompt in prompts
        if not prompt.at_once and (answers := legal_answers(current, prompt, random, 1))
    ]


def act_once(table, random):
    """Answers one prompt that is resolved at once, and says whether there was any."""
    current = table.current_stage
    for prompt in current.stage.prompts:
        if prompt.at_once and (answers := legal_answers(current, prompt, random, 1)):
            hand(table, prompt).seal(prompt.key, **answers[0])
            supply_numbers(table)
            return True
    return False


def edit_by_hand(table, random):
    """One of the things that a Warden does between rolls."""
    creature = random.choice([creature for creature in table.board.all(Creature) if creature.present])
    edits = [("hurt", {"amount": random.choice([1, 9])}), ("heal", {"amount": 1}), ("on_stage", {})]
    edits += [("remove_foes", {}), ("hide", {})] if creature.transient else []
    command, data = random.choice(edits)
    table.warden.do(command, who=creature.id, **data)


def supply_numbers(table):
    while table.board.scene and (pending := table.current_stage.record.pending):
        blanks = {blank.key: 10 for closing in pending for blank in closing.blanks}
        table.warden.do("faces", stage=table.token, roll=True, **blanks)


def stages(table, random, count):
    """Stops at each stage for the caller, then plays it."""
    for _ in range(count):
        if table.board.scene is None or not table.current_stage.stage.buttons:
            return
        yield table.current_stage
        for person, prompt, given in plan_stage(table, random):
            person.attempt_seal(prompt.key, **given)
        act_once(table, random)
        if table.board.scene and table.current_stage.stage.buttons:
            table.advance()
            supply_numbers(table)


def hand_to_stand_ins(table):
    for character in characters(table.board):
        table.warden.do("real_dice", characters=character.id, on=True)
        table.warden.do("stand_in", character=character.id)
    for ship in table.board.all(Ship):
        if not ship.crew:
            table.warden.do("ship_stand_in", ship=ship.id, orders="hunt")


def play_the_wardens_part(table):
    """Answers one of the Warden's at-once prompts, or writes their slips and presses the primary button."""
    current = table.current_stage
    for prompt in current.stage.prompts:
        if not prompt.holders and (prompt.at_once or not current.slip(prompt)):
            given = choose(current, prompt)
            # The haggle is left to a character, so that a stand-in is asked to roll it.
            table.warden.seal(prompt.key, **given | ({"roller": table.alice.id} if "roller" in given else {}))
            if prompt.at_once:
                return supply_numbers(table)
    table.advance()
    return supply_numbers(table)


def is_decided(table):
    """Whether one side of a fight is beaten."""
    creatures = table.board.all(Creature)
    sides = {creature.side for creature in creatures}
    return len(sides) > len({creature.side for creature in creatures if creature.standing})


def with_other_secrets(board, own):
    """The board with other values for all that the seat which plays `own` may not see."""
    secrets = {"max_hp": 77, "ac": 3, "morale": 2, "combat": 91, "max_health": 77, "armor": 9, "notes": "Shh"}
    changed = []
    for piece in board:
        if isinstance(piece, Ship) and piece.id != own:
            changed.append(replace(piece, fuel=23, tank=23, speed=91, combat=91, hull=23))
        elif isinstance(piece, Creature):
            numbers = {name: value for name, value in secrets.items() if hasattr(piece, name)}
            changed.append(
                replace(piece, secret="Shh", **(numbers if piece.transient and not piece.down else {}))
            )
    foes = [piece for piece in changed if piece.transient]
    return board.put(*changed, *(replace(foe, id="lurker", name="Lurker", hidden=True) for foe in foes[:1]))


@contextmanager
def what_if(table):
    """Everything inside is taken back afterwards: rows, pushes and the ids drawn."""
    ids, pushed = tokens.source.getstate(), list(table.pushed)
    table.pushed.clear()
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    tokens.source.setstate(ids)
    table.pushed[:] = pushed
