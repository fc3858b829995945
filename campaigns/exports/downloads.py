"""A character's sheet, and a finished round, as files."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from campaigns.engine.creatures import Creature, Side, party
from campaigns.exports.plugins import ScenarioFormat
from campaigns.exports.rounds.history import PastRound, as_played, finished_rounds
from campaigns.exports.rounds.writing import ScenarioFile, write_scenario
from campaigns.imports.readers import character_file
from campaigns.table import access, registry
from campaigns.table.state import THE_WARDEN, TableState

ROUNDS_SHOWN = 30


def _attachment(content: bytes | str, content_type: str, name: str, ending: str) -> HttpResponse:
    file_name = f"{slugify(name, allow_unicode=True) or 'facedown'}.{ending}"
    headers = {"Content-Disposition": str(content_disposition_header(True, file_name))}
    return HttpResponse(content, content_type=f"{content_type}; charset=utf-8", headers=headers)


@require_safe
def character(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    campaign, viewer = access.member_campaign(request, campaign_id)
    sheet = TableState(campaign.id).board.find(character_id, Creature)
    if sheet is None or sheet.side is not Side.PARTY or not viewer.acts_for(sheet.id):
        raise Http404
    content = character_file.write(sheet, with_secret=viewer.is_warden)
    return _attachment(content, "application/json", sheet.name, "json")


@require_safe
def rounds(request: HttpRequest, campaign_id: str) -> HttpResponse:
    state = TableState(access.warden_campaign(request.user, campaign_id).id)
    context = {
        "campaign": state.campaign,
        "viewer": THE_WARDEN,
        "party": party(state.board),
        "rounds": [(past, _scenario(state, past)) for past in finished_rounds(state)[:ROUNDS_SHOWN]],
    }
    return render(request, "exports/downloads.html", context)


@require_safe
def scenario(request: HttpRequest, campaign_id: str, round_key: str) -> HttpResponse:
    state = TableState(access.warden_campaign(request.user, campaign_id).id)
    past = next((round for round in finished_rounds(state) if round.key == round_key), None)
    if past is None or (file := _scenario(state, past)) is None:
        raise Http404
    return _attachment(file.text, "application/toml", past.title, "toml")


def _scenario(state: TableState, past: PastRound) -> ScenarioFile | None:
    if (format := registry.by_key(ScenarioFormat).get(past.scene.procedure)) is None:
        return None
    settings = registry.procedures[past.scene.procedure].settings
    return write_scenario(as_played(state, past), past.title, format, settings)
