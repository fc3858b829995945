"""The beats in which results are told when the Warden sets the pace."""

from collections.abc import Sequence

from campaigns.engine.events import Event


def beats_of(events: Sequence[Event]) -> list[list[Event]]:
    """Cuts the events before each heading, and before and after each moment, such as a Wound.

    Only what the table hears makes a cut, so the number of beats gives no secret away.
    """
    beats: list[list[Event]] = [[]]
    has_result = has_moment = False
    for event in events:
        if event.audience.table and not (event.card and event.card.adds):
            is_heading, is_moment = event.tone == "heading", bool(event.card and event.card.moment)
            if has_result and (is_heading or is_moment or (has_moment and event.card)):
                beats.append([])
                has_moment = False
            has_result, has_moment = not is_heading, has_moment or is_moment
        beats[-1].append(event)
    return beats
