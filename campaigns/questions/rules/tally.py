"""Counting a question's answers, and saying what they come to."""

from collections import Counter

from campaigns.engine.words import listed
from campaigns.questions.rules.question import AnswerKind, Question


def votes(question: Question) -> list[tuple[str, int]]:
    """Each choice that was taken and how often, the commonest first. Empty if there was no vote."""
    if not question.choices:
        return []
    counts = Counter(answer.text for answer in question.answers)
    return sorted(counts.items(), key=lambda pair: (-pair[1], pair[0]))


def verdict(question: Question) -> str:
    """A sentence on a vote or on numbers. Blank for words, or for one answer alone."""
    given = len(question.answers)
    if given < 2:
        return ""
    if question.answer is AnswerKind.NUMBER:
        numbers = [int(answer.text) for answer in question.answers]
        return f"Highest {max(numbers)}, lowest {min(numbers)}, {sum(numbers)} in all."
    if not (counts := votes(question)):
        return ""
    most = counts[0][1]
    leaders = [label for label, count in counts if count == most]
    if len(leaders) > 1:
        return f"A tie between {listed(leaders)}, with {most} each."
    return f"{leaders[0]}, by {most} of {given}."
