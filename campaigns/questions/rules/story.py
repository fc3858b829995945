"""A closed question as the session's report tells it."""

from campaigns.engine.wordings import varied
from campaigns.engine.words import in_turn, listed, names_by_value, number_word, quoted
from campaigns.questions.rules.question import AnswerKind, Question, Readers

MOST_QUOTED = 8


def story(question: Question) -> str:
    asked = quoted(question.name, "?")
    if question.private:
        opening = f"The Warden asked in secret: {asked}"
    else:
        opening = varied(question.name, "The question was put:", "It came to a question:", "Each was asked:")
        opening = f"{opening if question.answers[1:] else 'The question was put:'} {asked}"
    sides = list(names_by_value((answer.by, answer.text) for answer in question.answers).items())
    if question.choices:
        sides.sort(key=lambda side: -len(side[1]))
    if question.readers is Readers.UNNAMED:
        return f"{opening} {_unsigned(question, sides)}"
    return f"{opening} {_signed(question, sides)}"


def _did(question: Question, answer: str) -> str:
    """What those who gave this answer did: "said yes", "chose “the ford”"."""
    match question.answer:
        case AnswerKind.YES_NO | AnswerKind.NUMBER:
            return f"said {answer.lower()}"
        case AnswerKind.CHARACTER:
            return f"named {answer}"
        case AnswerKind.OPTION:
            return f"chose “{answer}”"
    return f"answered {quoted(answer)}"


def _signed(question: Question, sides: list[tuple[str, list[str]]]) -> str:
    clauses = [f"{listed(names)} {_did(question, answer)}" for answer, names in sides]
    counts = [len(names) for _, names in sides]
    if question.answer is AnswerKind.TEXT:
        return " ".join([*clauses[:MOST_QUOTED], *_others(sum(counts[MOST_QUOTED:]))])
    if len(sides) == 1 and counts[0] > 1 and question.everyone:
        return f"{_all(counts[0])} {_did(question, sides[0][0])}."
    if question.choices and counts[1:] == [1] and counts[0] > 1:
        answer, (name,) = sides[1]
        alone = varied(question.name, f"only {name}", f"{name} alone")
        return f"{clauses[0]}; {alone} {_did(question, answer)}."
    is_tied = bool(question.choices and counts[1:]) and counts[0] == counts[1]
    return f"{'It was a tie: ' if is_tied else ''}{in_turn(clauses)}."


def _unsigned(question: Question, sides: list[tuple[str, list[str]]]) -> str:
    counts = [len(names) for _, names in sides]
    if question.answer is AnswerKind.TEXT:
        answers = [quoted(answer) for answer, _ in sides[:MOST_QUOTED]]
        return " ".join(["The answers came unsigned:", *answers, *_others(sum(counts[MOST_QUOTED:]))])
    if len(sides) == 1 and counts[0] > 1:
        return f"{_all(counts[0])} {_did(question, sides[0][0])}."
    clauses = [f"{number_word(len(names))} {_did(question, answer)}" for answer, names in sides]
    return f"The answers came unsigned: {in_turn(clauses)}."


def _all(number: int) -> str:
    return "Both" if number == 2 else f"All {number_word(number)}"


def _others(number: int) -> list[str]:
    return [f"{number_word(number).capitalize()} more answered."] if number else []
