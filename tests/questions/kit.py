from campaigns.engine.creatures import characters
from campaigns.table.state import TableState


def ask(table, text="Who opens the airlock?", who=None, readers="named", **fields):
    """Asks everyone, or these people, and gives the question's stage."""
    ids = [person.id for person in who or characters(table.board)]
    table.warden.do("ask", text=text, who=ids, readers=readers, **fields)
    return stages(table)[-1]


def stages(table):
    return TableState(table.id).side_stages()


def reveal(table, stage):
    table.warden.do("advance", stage=stage.token)


def received(table, *people):
    """All that these people were given, without the pushes that changed nothing, which no socket sends."""
    got = []
    for person in people:
        pushes = person.pushes()
        got.append([push for push, earlier in zip(pushes[1:], pushes, strict=False) if push != earlier])
        got.append(table.everything_for(person)[1:])
    return got
