"""Merchants, the ledger and the coins, away from the table."""

from functools import partial
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from msgspec.structs import asdict, replace

from campaigns.engine.events import Viewer
from campaigns.engine.refusal import Refused
from campaigns.games.money import Coinage, make_coinage
from campaigns.journal import pages
from campaigns.journal.page_tracking import PageTracker
from campaigns.journal.writing.links import Kind
from campaigns.models import Campaign
from campaigns.table import access
from campaigns.table.forms import refuse
from campaigns.table.missed import changing_as_warden
from campaigns.table.portraits import portrait
from campaigns.table.state import THE_WARDEN, TableState
from campaigns.table.undo import step_dice
from campaigns.tokens import new_id
from trade import ledger_queries, models
from trade.coinage import USUAL_COINS, coinage, read_amount
from trade.forms import CoinsForm, DispositionForm, MerchantForm
from trade.journal_pages import with_pages
from trade.rules.merchants import Merchant, change_disposition, dismiss, put_merchant
from trade.rules.purses import set_coinage

ROWS_A_PAGE = 100


def _page(
    request: HttpRequest, name: str, campaign: Campaign, viewer: Viewer, **context: Any
) -> HttpResponse:
    context |= {"campaign": campaign, "viewer": viewer, "portrait_of": partial(portrait, campaign)}
    return render(request, f"trade/{name}.html", context)


def _known(campaign: Campaign, viewer: Viewer, **lookups: str) -> list[Merchant]:
    """The merchants that a viewer knows of. A player gets those met, without their secrets."""
    rows = models.Merchant.objects.filter(campaign=campaign, **lookups)
    if viewer.is_warden:
        return rows.pieces()
    return [
        Merchant(id=met.id, name=met.name, place=met.place, page=met.page, portrait=met.portrait)
        for met in rows.filter(met=True).pieces()
    ]


def _find(campaign: Campaign, viewer: Viewer, id: str) -> Merchant:
    if found := _known(campaign, viewer, key=id):
        return found[0]
    raise Http404


def _save(request: HttpRequest, campaign: Campaign, form: MerchantForm, id: str = "") -> bool:
    if not form.is_valid():
        return False
    data = form.cleaned_data
    try:
        with changing_as_warden(campaign.id) as state:
            old = _find(campaign, THE_WARDEN, id) if id else Merchant(id=new_id(), name=data["name"])
            new = replace(old, **{name: data[name] for name in ("name", "refuses", "refuses_magic")})
            if "purse" in form.changed_data:
                new = replace(new, purse=read_amount(state, data["purse"], "purse"))
            if "portrait" in form.changed_data:
                new = replace(new, portrait=data["portrait"])
            if new.name != old.name and old.page and (page := pages.with_key(campaign, old.page.key)):
                was_called, page.name = page.name, new.name
                pages.save(page, was_called=was_called)
            tracker = PageTracker(state, aside=True)
            outcome = put_merchant(state.board, with_pages(state, new, data["place"]))
            state.step("Editing a merchant", tracker.record_in(outcome), aside=True)
        messages.info(request, tracker.notice)
    except Refused as refusal:
        refuse(form, refusal)
    return not form.errors


@never_cache
def merchants(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign, viewer = access.member_campaign(request, campaign_id)
    form = MerchantForm(request.POST or None, campaign)
    if request.method == "POST" and _save(request, access.warden_campaign(request.user, campaign_id), form):
        return redirect("merchants", campaign.id)
    known, places = _known(campaign, viewer), pages.names(campaign, viewer, Kind.PLACE)
    return _page(request, "merchants", campaign, viewer, merchants=known, form=form, places=places)


@never_cache
def merchant_page(request: HttpRequest, campaign_id: str, id: str) -> HttpResponse:
    campaign, viewer = access.member_campaign(request, campaign_id)
    state = TableState(campaign.id)
    merchant = _find(campaign, viewer, id)
    initial = {
        "name": merchant.name,
        "portrait": merchant.portrait,
        "place": pages.current_name(campaign, merchant.place) if merchant.place else "",
        "purse": "" if merchant.purse is None else coinage(state).write(merchant.purse),
        "refuses": ", ".join(merchant.refuses),
        "refuses_magic": merchant.refuses_magic,
    }
    sets_disposition = "disposition" in request.POST
    form = MerchantForm(
        request.POST if request.POST and not sets_disposition else None, campaign, initial=initial
    )
    disposition_form = DispositionForm(request.POST if sets_disposition else None)
    if request.method == "POST":
        access.warden_campaign(request.user, campaign_id)
        if sets_disposition:
            saved = _save_disposition(campaign, disposition_form, id)
        else:
            saved = _save(request, campaign, form, id)
        if saved:
            messages.success(request, "Saved.")
            return redirect("merchant", campaign.id, id)
    context: dict[str, Any] = {
        "form": form,
        "disposition_form": disposition_form,
        "places": pages.names(campaign, viewer, Kind.PLACE),
    }
    page = pages.with_key(campaign, merchant.page.key) if merchant.page else None
    context["journal_page"] = page if page and (viewer.is_warden or not page.secret) else None
    dealings = ledger_queries.dealings(campaign, viewer, merchant)
    return _page(request, "merchant", campaign, viewer, merchant=merchant, dealings=dealings, **context)


def _save_disposition(campaign: Campaign, form: DispositionForm, id: str) -> bool:
    if not form.is_valid():
        return False
    reason, modifier = form.cleaned_data["reason"], form.cleaned_data["modifier"] or 0
    try:
        with changing_as_warden(campaign.id) as state:
            outcome = change_disposition(state.board, id, form.chosen, reason, step_dice(state), modifier)
            state.step("Changing a disposition", outcome)
    except Refused as refusal:
        refuse(form, refusal)
    return not form.errors


@require_POST
def remove_merchant(request: HttpRequest, campaign_id: str, id: str) -> HttpResponse:
    campaign = access.warden_campaign(request.user, campaign_id)
    try:
        with changing_as_warden(campaign.id) as state:
            state.step(
                "Removing a merchant", dismiss(state.board, _find(campaign, THE_WARDEN, id)), aside=True
            )
    except Refused as refusal:
        messages.error(request, refusal.message)
    return redirect("merchants", campaign.id)


@never_cache
@require_safe
def ledger(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign, viewer = access.member_campaign(request, campaign_id)
    rows = Paginator(ledger_queries.ledger(campaign)[::-1], ROWS_A_PAGE).get_page(request.GET.get("page"))
    return _page(request, "ledger", campaign, viewer, rows=rows, write=coinage(TableState(campaign.id)).write)


@never_cache
@require_safe
def ledger_csv(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign, _ = access.member_campaign(request, campaign_id)
    body = ledger_queries.as_csv(ledger_queries.ledger(campaign), coinage(TableState(campaign.id)))
    name = content_disposition_header(True, f"{slugify(campaign.name) or 'campaign'}-ledger.csv")
    return HttpResponse(body, content_type="text/csv; charset=utf-8", headers={"Content-Disposition": name})


@never_cache
def coins(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign = access.warden_campaign(request.user, campaign_id)
    current, refusal = coinage(TableState(campaign.id)), ""
    chosen: Coinage | None = USUAL_COINS.get(request.POST.get("usual", ""))
    rows = CoinsForm(request.POST or None, initial=[asdict(coin) for coin in current.coins])
    try:
        if chosen is None and rows.is_valid():
            chosen = make_coinage(row.coin for row in rows if row.coin)
    except Refused as error:
        refusal = error.message
    if chosen is None:
        return _page(request, "coins", campaign, THE_WARDEN, rows=rows, usual=USUAL_COINS, refusal=refusal)
    with changing_as_warden(campaign.id) as state:
        state.step("Changing the coins", set_coinage(state.board, chosen), aside=True)
    messages.success(request, f"Saved. An amount is now written like {chosen.write(12_345)}.")
    return redirect("coins", campaign.id)
