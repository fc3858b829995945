from campaigns.engine.pieces import Board
from campaigns.games.old_school.adventurers import Adventurer


def hero(name, **sheet):
    return Adventurer(id=name.lower(), name=name, **sheet)


def party(*others):
    return Board([hero("Wren"), hero("Osric"), hero("Tansy"), *others])


def heard(outcome):
    return [event.text for event in outcome.events if event.audience.table]


def whispered(outcome):
    return [event.text for event in outcome.events if not event.audience.table]
