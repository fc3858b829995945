"""The Warden's pages for preparing fights and keeping a bestiary."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from msgspec.structs import replace

from campaigns.engine.creatures import Creature, Side
from campaigns.engine.refusal import Refused
from campaigns.games.mobs import Mob, regrouped
from campaigns.models import Campaign
from campaigns.pictures import portraits
from campaigns.table import access, registry
from campaigns.table.forms import refuse
from campaigns.table.long_work import giving_way
from campaigns.table.models import Plan
from campaigns.table.sheet_forms import SheetForm
from campaigns.table.state import THE_WARDEN, TableState
from combat.prep import bestiary
from combat.prep.fights import Fight, fights_of, write_fight
from combat.prep.forms import FightForm, FightMobForm, MobForm, NewFightForm


def _page(request: HttpRequest, name: str, campaign: Campaign, **context: Any) -> HttpResponse:
    return render(
        request, f"combat/prep/{name}.html", {"campaign": campaign, "viewer": THE_WARDEN, **context}
    )


def _facts(state: TableState, mob: Mob) -> str:
    vitals = state.system.vitals(state, mob.foe)
    each_hp = ", ".join(map(str, mob.each_hp))
    tracks = (f"{track.label} {each_hp or track.most}" for track in vitals.tracks)
    return " · ".join((*tracks, *vitals.facts, *vitals.marks))


def _sheet_form(request: HttpRequest, campaign: Campaign, foe: Creature | None) -> SheetForm:
    state = TableState(campaign.id)
    blank = state.system.creature(id="", name="", side=Side.FOES)
    return state.system.foe_form(request.POST or None, foe or blank, board=state.board, campaign=campaign)


def _fight(campaign: Campaign, plan_id: str) -> Fight:
    if not (found := fights_of(campaign, id=plan_id)):
        raise Http404
    return found[0]


@never_cache
def fights(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign = access.warden_campaign(request.user, campaign_id)
    form = NewFightForm(request.POST or None)
    if form.is_valid():
        usual = registry.procedures[registry.systems[campaign.system].fights[0]]
        plan = Plan.objects.create(
            campaign=campaign, name=form.cleaned_data["name"], pieces=write_fight(usual, [])
        )
        return redirect("fight", campaign_id, plan.id)
    return _page(request, "fights", campaign, form=form, fights=fights_of(campaign))


@never_cache
def fight(request: HttpRequest, campaign_id: str, plan_id: str) -> HttpResponse:
    campaign = access.warden_campaign(request.user, campaign_id)
    fight = _fight(campaign, plan_id)
    if "delete" in request.POST:
        fight.plan.delete()
        messages.success(request, f"{fight.plan.name} is deleted.")
        return redirect("fights", campaign_id)
    form = FightForm(request.POST or None, campaign, fight)
    if form.is_valid():
        try:
            form.save()
        except Refused as refusal:
            refuse(form, refusal)
        else:
            return _after_saving(request, form)
    state = TableState(campaign_id)
    rows = [(row, _facts(state, row)) for row in fight.rows]
    return _page(
        request, "fight", campaign, form=form, fight=fight, rows=rows, pictures=portraits.names(campaign)
    )


def _after_saving(request: HttpRequest, form: FightForm) -> HttpResponse:
    ids, then = (form.campaign.id, form.fight.plan.id), request.POST.get("then")
    if then == "new":
        return redirect("fight-new-foe", *ids)
    if then == "paste":
        return redirect(reverse("imports:box", args=ids[:1], query={"for": "foes", "fight": ids[1]}))
    for row in form.fight.rows:
        if row.key == then and (edited := form.edited_row(row)).count:
            return redirect("fight-foe", *ids, edited.key)
    if then == "done":
        messages.success(request, f"{form.fight.plan.name} is ready to start from the table.")
        return redirect("fights", form.campaign.id)
    return redirect("fight", *ids)


@never_cache
def fight_foe(request: HttpRequest, campaign_id: str, plan_id: str, key: str = "") -> HttpResponse:
    campaign = access.warden_campaign(request.user, campaign_id)
    fight = _fight(campaign, plan_id)
    old = next((row for row in fight.rows if row.key == key), None)
    if key and old is None:
        messages.warning(request, "That foe has been changed or taken out since.")
        return redirect("fight", campaign_id, plan_id)
    form = _sheet_form(request, campaign, old.foe if old else None)
    mob_form = FightMobForm(request.POST or None, old or Mob(form.creature))
    if form.is_valid() and mob_form.is_valid():
        try:
            mob = mob_form.mob(form.edited())
            fight.put(old, mob)
        except Refused as refusal:
            refuse(mob_form if refusal.field in mob_form.fields else form, refusal)
        else:
            if mob_form.cleaned_data["keep"]:
                _keep(request, campaign, old, mob)
            return redirect("fight", campaign_id, plan_id)
    return _page(request, "foe", campaign, form=form, mob_form=mob_form, fight=fight, beast=None)


def _keep(request: HttpRequest, campaign: Campaign, old: Mob | None, mob: Mob) -> None:
    foe = regrouped(old.foe, mob.foe, [])[0] if old else mob.foe
    if bestiary.keep_mobs(campaign, [replace(mob, foe=foe)])[1]:
        messages.warning(request, f"The bestiary already has {foe.name}, which is left as it was.")


@never_cache
@giving_way()
def bestiary_page(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign = access.warden_campaign(request.user, campaign_id)
    state, sought = TableState(campaign_id), request.GET.get("q", "").strip()
    beasts = [
        (beast, mob := bestiary.mob_of(beast), _facts(state, mob))
        for beast in bestiary.beasts(campaign)
        if sought.casefold() in beast.name.casefold()
    ]
    return _page(
        request, "bestiary", campaign, beasts=beasts, sought=sought, pictures=portraits.names(campaign)
    )


@never_cache
def beast(request: HttpRequest, campaign_id: str, beast_id: str = "") -> HttpResponse:
    campaign = access.warden_campaign(request.user, campaign_id)
    beast = get_object_or_404(bestiary.beasts(campaign), id=beast_id) if beast_id else None
    if beast and "delete" in request.POST:
        beast.delete()
        messages.success(request, f"{beast.name} is out of the bestiary.")
        return redirect("bestiary", campaign_id)
    old = bestiary.mob_of(beast) if beast else None
    form = _sheet_form(request, campaign, old.foe if old else None)
    mob_form = MobForm(request.POST or None, old or Mob(form.creature))
    if form.is_valid() and mob_form.is_valid():
        try:
            bestiary.rewrite(campaign, beast, mob_form.mob(form.edited()))
        except Refused as refusal:
            refuse(mob_form if refusal.field in mob_form.fields else form, refusal)
        else:
            return redirect("bestiary", campaign_id)
    return _page(request, "foe", campaign, form=form, mob_form=mob_form, fight=None, beast=beast)
