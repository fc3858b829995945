"""The import box and its preview."""

from collections import Counter
from typing import Any

from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods
from msgspec.structs import replace

from campaigns import access
from campaigns.engine.events import WARDEN, Event
from campaigns.engine.refusal import Refused
from campaigns.table.actions.fights import in_fight
from campaigns.table.changing import changing
from campaigns.table.live import THE_WARDEN, Live
from campaigns.transfer import hooks
from campaigns.transfer.adding import Arrival, add_lines
from campaigns.transfer.cards import cards_for
from campaigns.transfer.forms import ArrivalForm, BoxForm, LineForm
from campaigns.transfer.models import Draft
from campaigns.transfer.previews import (
    PAGE,
    Preview,
    Source,
    context_of,
    game_of,
    read_preview,
    save_preview,
    start_draft,
)
from campaigns.transfer.readers.entries import Kind

_EXPECTED = {"foes": Kind.FOE, "characters": Kind.CHARACTER, "ships": Kind.SHIP, "treasure": Kind.ITEM}
_GONE = "That preview has been added already, or was left for too long. Nothing has changed."


def _live(request: HttpRequest, campaign_id: str) -> Live:
    return Live(access.warden_campaign(request.user, campaign_id).id)


def _render(request: HttpRequest, live: Live, template: str, **context: Any) -> HttpResponse:
    return render(
        request, f"transfer/{template}.html", {"campaign": live.campaign, "viewer": THE_WARDEN, **context}
    )


@require_http_methods(["GET", "POST"])
def box(request: HttpRequest, campaign_id: str) -> HttpResponse:
    live = _live(request, campaign_id)
    source = _source(request, live)
    form = BoxForm(request.POST, request.FILES) if request.method == "POST" else None
    if form and (reading := form.reading(context_of(live, _EXPECTED.get(source.purpose)))):
        draft = start_draft(live, reading, replace(source, text=form.cleaned_data["text"]))
        return redirect("transfer:preview", campaign_id, draft.id)
    return _render(
        request,
        live,
        "box",
        form=form or BoxForm(initial={"text": source.text}),
        game=game_of(live),
        purpose=source.purpose * (source.purpose in _EXPECTED),
        prepared=hooks.prepared_fight(live, source.plan_id),
    )


def _source(request: HttpRequest, live: Live) -> Source:
    """What the address asks for, with the text of the preview that is being started again."""
    draft = Draft.objects.filter(campaign=live.campaign, id=request.GET.get("again", "")).first()
    text = read_preview(draft).source.text if draft else ""
    return Source(text, request.GET.get("for", ""), request.GET.get("fight", ""))


@require_http_methods(["GET", "POST"])
def preview(request: HttpRequest, campaign_id: str, draft_id: str) -> HttpResponse:
    live = _live(request, campaign_id)
    if (draft := Draft.objects.filter(campaign=live.campaign, id=draft_id).first()) is None:
        messages.info(request, _GONE)
        return redirect("transfer:box", campaign_id)
    shown, context = read_preview(draft), context_of(live)
    page = Paginator(range(len(shown.lines)), PAGE).get_page(request.GET.get("page"))
    data = request.POST if request.method == "POST" else None
    forms = [LineForm(data, place, shown.lines[place], context) for place in page]
    arrival, refusal = ArrivalForm(data, live.system, starting=not live.board.scene), ""
    if data is not None and not [form for form in (*forms, arrival) if not form.is_valid()]:
        for place, form in zip(page, forms, strict=True):
            shown.lines[place] = form.corrected
        try:
            return _act(request, draft, shown, page, Arrival(**arrival.cleaned_data))
        except Refused as refused:
            refusal = refused.message
    elif data is not None:
        refusal = "A correction could not be read. It is marked below."
    return _render(
        request,
        live,
        "preview",
        cards=cards_for(live, shown, forms),
        again={"again": draft.id, "for": shown.source.purpose, "fight": shown.source.plan_id},
        prepared=hooks.prepared_fight(live, shown.source.plan_id),
        page=page,
        preview=shown,
        game=game_of(live),
        descending=context.descending,
        kinds=Counter(line.entry.kind for line in shown.lines),
        arrival=arrival,
        refusal=refusal,
        fight="Add to the fight" if in_fight(live) else "" if live.board.scene else "Start the fight",
        bestiary=bool(hooks.store_for(live, Kind.FOE)),
    )


def _act(
    request: HttpRequest, draft: Draft, shown: Preview, page: "Page[int]", arrival: Arrival
) -> HttpResponse:
    """Every button keeps the page's corrections, and then does its own part."""
    action = request.POST.get("do", "")
    if action in ("fight", "keep"):
        return _add(request, draft, shown, arrival if action == "fight" else None)
    if action == "turn":
        shown.turn_lone_ac()
    for line in shown.lines if action in ("all", "none") else ():
        line.ticked = action == "all"
    for line in shown.lines if action == "update" else ():
        line.update = True
    save_preview(draft, shown)
    return redirect(f"{request.path}?page={action if action.isdecimal() else page.number}")


def _add(request: HttpRequest, draft: Draft, shown: Preview, arrival: Arrival | None) -> HttpResponse:
    with changing(draft.campaign_id) as live:
        # Under the table's lock, so that a second press finds it gone.
        if not Draft.objects.filter(id=draft.id).delete()[0]:
            raise Refused(_GONE)
        receipt = add_lines(live, shown, arrival)
        if not receipt.added:
            raise Refused(" ".join(receipt.skipped))
        # The console has no place for a page's messages, but its log tells of all that reaches the table.
        if receipt.page == "console":
            live.say(*(Event(WARDEN, text) for text in receipt.skipped))
        else:
            messages.success(request, " ".join(receipt.added + receipt.skipped))
    return redirect(receipt.page, draft.campaign_id, *receipt.page_args)
