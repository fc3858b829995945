"""Events gathered into the cards that the screens draw."""

from collections.abc import Iterable

from msgspec import Struct

from campaigns.engine.events import Event
from campaigns.engine.result_cards import ResultCard, joined
from campaigns.table.panels.log import LogLine, log_line


class DrawnResult(Struct, frozen=True):
    """A card with the lines that give its sum, or a single line that has no card."""

    card: ResultCard | None
    lines: tuple[LogLine, ...]

    @property
    def beat(self) -> str:
        """Its `data-beat`. What only some hear takes no time, so that all screens keep in step."""
        if self.lines[0].private:
            return "aside"
        if self.card is None:
            return "heading" if self.lines[0].tone == "heading" else "line"
        return self.card.moment or "card"


def drawn_results(events: Iterable[Event]) -> list[DrawnResult]:
    results: list[DrawnResult] = []
    latest_card: dict[bool, int] = {}  # by whether a private line may add to it
    for event in events:
        line, card = log_line(event), event.card
        if card is None or (card.adds and line.private not in latest_card):
            results.append(DrawnResult(None, (line,)))
        elif card.adds:
            earlier = results[place := latest_card[line.private]]
            assert earlier.card
            results[place] = DrawnResult(joined(earlier.card, card), (*earlier.lines, line))
        else:
            latest_card |= dict.fromkeys({True, line.private}, len(results))
            results.append(DrawnResult(card, (line,)))
    return results
