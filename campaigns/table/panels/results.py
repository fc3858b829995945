"""Events gathered into the cards that the screens draw."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from campaigns.engine.events import Event
from campaigns.engine.result_cards import ResultCard, joined
from campaigns.table.panels.log import LogLine, log_line


class DrawnResult(Struct, frozen=True):
    """A card with the lines that give its sum, or a single line that has no card."""

    card: ResultCard | None
    lines: tuple[LogLine, ...]
    beat: str  # its `data-beat`


def drawn_results(events: Iterable[Event]) -> list[DrawnResult]:
    return drawn_lines((log_line(event), event.card) for event in events)


def drawn_lines(lines: Iterable[tuple[LogLine, ResultCard | None]]) -> list[DrawnResult]:
    results: list[DrawnResult] = []
    latest_card: dict[bool, int] = {}  # by whether the line that would add to it is private
    for line, card in lines:
        if card is None or (card.adds and line.private not in latest_card):
            results.append(DrawnResult(None, (line,), "heading" if line.tone == "heading" else "line"))
        elif card.adds:
            earlier = results[place := latest_card[line.private]]
            assert earlier.card
            card = joined(earlier.card, card)
            results[place] = DrawnResult(card, (*earlier.lines, line), card.moment or "card")
        else:
            latest_card |= dict.fromkeys({True, line.private}, len(results))
            results.append(DrawnResult(card, (line,), card.moment or "card"))
    if all(result.lines[0].private for result in results):
        return results
    # Among public results, what only some hear takes no time, so that all screens keep in step.
    return [replace(result, beat="aside") if result.lines[0].private else result for result in results]
