import pytest

from campaigns.questions.rules.question import Answer, AnswerKind, Choice, Question, Readers
from campaigns.questions.rules.story import story


@pytest.mark.parametrize(
    ("kind", "answers", "named", "unnamed"),
    [
        ("yes_no", "Yes Yes Yes", "All three said yes.", "All three said yes."),
        ("yes_no", "No Yes Yes", "Bo and Cy said yes; Ash alone said no.", "two said yes, and one said no."),
        ("option", "Up Down", "It was a tie: Ash chose “Up”, and Bo chose “Down”.", "one chose “Down”."),
        ("character", "Cy Cy", "Both named Cy.", "Both named Cy."),
        ("number", "40 5", "Ash said 40, and Bo said 5.", "one said 40, and one said 5."),
        ("text", "rats fire!", "Ash answered “Rats.” Bo answered “Fire!”", "unsigned: “Rats.” “Fire!”"),
    ],
)
def test_a_question_is_told_with_who_stood_where_unless_it_is_unnamed(kind, answers, named, unnamed):
    def told(readers):
        given = tuple(map(Answer, answers.split(), ("Ash", "Bo", "Cy")))
        choices = () if kind in ("number", "text") else (Choice("any"),)
        terms = {"answer": AnswerKind(kind), "choices": choices, "readers": readers, "answers": given}
        return story(Question(id="q", name="what now", everyone=True, **terms))

    assert told(Readers.NAMED).endswith(f"“What now?” {named}")
    assert told(Readers.UNNAMED).endswith(unnamed)
    assert "Ash" not in told(Readers.UNNAMED)
