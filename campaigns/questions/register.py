"""What sealed questions add to the table."""

from campaigns.journal.plugins import AtSessionEnd
from campaigns.questions import awaited, panels
from campaigns.questions.rules.procedure import SealedQuestion
from campaigns.questions.rules.question import PROCEDURE, Question
from campaigns.table import registry
from campaigns.table.plugins import (
    EVERY_SCREEN,
    ChangeKind,
    Dialog,
    LiveFile,
    Panel,
    PieceTypes,
    Requests,
    SecretKeepers,
    SideProcedure,
    Tool,
    ToolGroup,
)

registry.add(
    PieceTypes((Question,)),
    SideProcedure(PROCEDURE, SealedQuestion()),
    Panel(
        "questions",
        panels.questions,
        "questions/panel.html",
        EVERY_SCREEN,
        order=21,
        follows=(ChangeKind.SLIP,),
    ),
    Tool("ask", "Ask the table", ToolGroup.PLAYERS, order=10, shortcut="k", folded=False),
    Dialog("ask", panels.ask_dialog, "questions/ask.html"),
    LiveFile("css/questions.css"),
    LiveFile("js/questions.js"),
    Requests(awaited.requests),
    SecretKeepers(awaited.asked_in_secret),
    AtSessionEnd(Question, awaited.at_session_end),
)
