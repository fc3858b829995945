"""The import box and its preview."""

from collections import Counter
from typing import Any

from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods
from msgspec.structs import replace

from campaigns.accounts import quotas
from campaigns.engine.events import WARDEN, Event
from campaigns.engine.refusal import Refused
from campaigns.imports import plugins
from campaigns.imports.adding import Arrival, Receipt, add_lines, chosen_lines, keep_in_parts
from campaigns.imports.cards import cards_for
from campaigns.imports.forms import ArrivalForm, BoxForm, LineForm
from campaigns.imports.models import Draft
from campaigns.imports.previews import (
    PAGE,
    Line,
    Preview,
    Source,
    context_of,
    game_of,
    read_preview,
    save_preview,
    start_draft,
)
from campaigns.imports.readers.entries import Kind
from campaigns.table import access
from campaigns.table.actions.fights import in_fight
from campaigns.table.htmx import htmx_of
from campaigns.table.long_work import giving_way
from campaigns.table.missed import changing_as_warden
from campaigns.table.state import THE_WARDEN, TableState

_EXPECTED = {"foes": Kind.FOE, "characters": Kind.CHARACTER, "ships": Kind.SHIP, "treasure": Kind.ITEM}
_GONE = "That preview has been added already, or was left for too long. Nothing has changed."


def _wardens_table(request: HttpRequest, campaign_id: str) -> TableState:
    return TableState(access.warden_campaign(request.user, campaign_id).id)


def _render(request: HttpRequest, state: TableState, template: str, **context: Any) -> HttpResponse:
    return render(
        request, f"imports/{template}.html", {"campaign": state.campaign, "viewer": THE_WARDEN, **context}
    )


@require_http_methods(["GET", "POST"])
@giving_way()
def box(request: HttpRequest, campaign_id: str) -> HttpResponse:
    state = _wardens_table(request, campaign_id)
    source = _source(request, state)
    form = BoxForm(request.POST, request.FILES) if request.method == "POST" else None
    if form and (reading := form.reading(context_of(state, _EXPECTED.get(source.purpose)))):
        draft = start_draft(state, reading, replace(source, text=form.cleaned_data["text"]))
        return redirect("imports:preview", campaign_id, draft.id)
    return _render(
        request,
        state,
        "box",
        form=form or BoxForm(initial={"text": source.text}),
        game=game_of(state),
        purpose=source.purpose if source.purpose in _EXPECTED else "",
        prepared=plugins.prepared_fight(state, source.plan_id),
    )


def _source(request: HttpRequest, state: TableState) -> Source:
    """What the address asks for, with the text of the preview that is being started again."""
    draft = Draft.objects.filter(campaign=state.campaign, id=request.GET.get("again", "")).first()
    text = read_preview(draft).source.text if draft else ""
    return Source(text, request.GET.get("for", ""), request.GET.get("fight", ""))


@require_http_methods(["GET", "POST"])
@giving_way()
def preview_page(request: HttpRequest, campaign_id: str, draft_id: str) -> HttpResponse:
    state = _wardens_table(request, campaign_id)
    if (draft := Draft.objects.filter(campaign=state.campaign, id=draft_id).first()) is None:
        messages.info(request, _GONE)
        return redirect("imports:box", campaign_id)
    preview, context = read_preview(draft), context_of(state)
    page = Paginator(range(len(preview.lines)), PAGE).get_page(request.GET.get("page"))
    data = request.POST if request.method == "POST" else None
    forms = [LineForm(data, place, preview.lines[place], context) for place in page]
    arrival, refusal = ArrivalForm(data, state.system, starting=not state.board.scene), ""
    if data is not None and not [form for form in (*forms, arrival) if not form.is_valid()]:
        for place, form in zip(page, forms, strict=True):
            preview.lines[place] = form.corrected
        try:
            return _act(request, draft, preview, page, Arrival(**arrival.cleaned_data))
        except Refused as refused:
            refusal = refused.message
    elif data is not None:
        refusal = "A correction could not be read. It is marked below."
    return _render(
        request,
        state,
        "preview",
        cards=cards_for(state, preview, forms),
        again={"again": draft.id, "for": preview.source.purpose, "fight": preview.source.plan_id},
        prepared=plugins.prepared_fight(state, preview.source.plan_id),
        page=page,
        preview=preview,
        game=game_of(state),
        descending=context.descending,
        kinds=Counter(line.entry.kind for line in preview.lines),
        arrival=arrival,
        refusal=refusal,
        fight="Add to the fight" if in_fight(state) else "" if state.board.scene else "Start the fight",
        bestiary=bool(plugins.store_for(state, Kind.FOE)),
    )


def _act(
    request: HttpRequest, draft: Draft, preview: Preview, page: "Page[int]", arrival: Arrival
) -> HttpResponse:
    """Every button keeps the page's corrections, and then does its own part."""
    action = request.POST.get("do", "")
    if action in ("fight", "keep"):
        return _add(request, draft, preview, arrival if action == "fight" else None)
    if action == "turn":
        preview.turn_lone_ac()
    for line in preview.lines if action in ("all", "none") else ():
        line.ticked = action == "all"
    for line in preview.lines if action == "update" else ():
        line.update = True
    save_preview(draft, preview)
    if htmx_of(request) and not action.isdecimal():  # the address that it is on may name no page
        return redirect(request.get_full_path())
    return redirect(f"{request.path}?page={action if action.isdecimal() else page.number}")


def _add(request: HttpRequest, draft: Draft, preview: Preview, arrival: Arrival | None) -> HttpResponse:
    quotas.check_room(draft.campaign.warden_id)
    unlocked, plan_id, receipt = TableState(draft.campaign_id), preview.source.plan_id, Receipt()
    lines = chosen_lines(unlocked, preview)
    if arrival is None:
        lines = keep_in_parts(unlocked, lines, plan_id, receipt)
    saved_already = list(receipt.added)
    try:
        _add_together(request, draft, lines, plan_id, arrival, receipt)
    except Refused as refusal:
        raise Refused(" ".join([*saved_already, refusal.message])) from None
    return redirect(receipt.page, draft.campaign_id, *receipt.page_args)


def _add_together(
    request: HttpRequest,
    draft: Draft,
    lines: list[Line],
    plan_id: str,
    arrival: Arrival | None,
    receipt: Receipt,
) -> None:
    with changing_as_warden(draft.campaign_id) as state:
        # Under the table's lock, so that a second press finds it gone.
        if not Draft.objects.filter(id=draft.id).delete()[0]:
            raise Refused(_GONE)
        add_lines(state, lines, plan_id, arrival, receipt)
        if not receipt.added:
            raise Refused(" ".join(receipt.skipped))
        # The console has no place for a page's messages, but its log tells of all that reaches the table.
        if receipt.page == "console":
            state.say(*(Event(WARDEN, text) for text in receipt.skipped))
        else:
            messages.success(request, " ".join(receipt.added + receipt.skipped))
