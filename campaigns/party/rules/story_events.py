"""Log events that also carry a past-tense sentence for the session's report."""

from typing import Any

from campaigns.engine.events import EVERYONE, Audience, Event, Tone


def story_event(
    kind: str, text: str, story: str, rule: str = "", tone: Tone = "", to: Audience = EVERYONE, **data: Any
) -> Event:
    """`text` is for the log, and `story` is the same fact in the past tense. `rule` is a heading's slug."""
    return Event(to, text, rule and f"campaigns#{rule}", tone, kind, {"story": story, **data})
