"""A character's treasure and purse, as rows of the gear on their sheet."""

from campaigns.engine.events import Viewer
from campaigns.party.plugins import Belonging
from campaigns.table.state import TableState
from trade.coinage import coinage
from trade.panels import takers
from trade.rules.purses import Purse
from trade.rules.treasure import Treasure, appraisal, check_reach, stack


def _facts(state: TableState, item: Treasure) -> str:
    """What the players know of it, since the Warden's copy of a sheet is the same as its player's."""
    facts = (
        "treasure",
        appraisal(item, coinage(state)) if item.appraised else "not appraised",
        f"weight\u00a0{item.weight * item.quantity:,}" if item.weight else "",
    )
    return " · ".join(filter(None, facts))


def _by_holder(state: TableState) -> dict[str, list[Belonging]]:
    rows: dict[str, list[Belonging]] = {}
    for item in state.board.all(Treasure):
        if item.holder and not item.place:
            rows.setdefault(item.holder, []).append(
                Belonging(item.label, _facts(state, item), "carried", item.id)
            )
    for held in state.board.all(Purse):
        if held.owner and held.amount and not held.place:
            facts = "purse" + (f" · weight\u00a0{held.weight:,}" if held.weight else "")
            rows.setdefault(held.owner, []).append(
                Belonging(coinage(state).write(held.amount), facts, "coin")
            )
    return rows


def carried(state: TableState, who: str) -> list[Belonging]:
    return state.once(_by_holder).get(who, [])


def carried_dialog(state: TableState, viewer: Viewer, id: str) -> object:
    item = stack(state.board, id)
    check_reach(state.board, viewer, [item])
    return {
        "id": item.id,
        "label": item.label,
        "quantity": item.quantity,
        "facts": _facts(state, item),
        "usable": bool(item.holder) and not item.coin,
        "takers": [(taker, name) for taker, name in takers(state) if taker != item.holder],
    }
