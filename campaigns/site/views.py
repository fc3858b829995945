"""The pages around a table: home, a campaign's settings and house rules, and the rule pages."""

from collections import defaultdict
from contextlib import suppress

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect
from msgspec.structs import replace

from campaigns.accounts.addresses import phone_origin
from campaigns.engine.events import EVERYONE, Event
from campaigns.engine.refusal import Refused
from campaigns.models import Campaign
from campaigns.site import rulebook
from campaigns.site.demo import alone
from campaigns.site.forms import HouseRulesForm, NewCampaignForm, SettingsForm
from campaigns.site.founding import found_campaign, found_demo
from campaigns.site.plugins import Demo
from campaigns.site.waiting_tables import with_what_they_await
from campaigns.table import access, registry
from campaigns.table.forms import refuse
from campaigns.table.htmx import htmx_of
from campaigns.table.missed import changing_as_warden
from campaigns.table.outages import disk_warning
from campaigns.table.plugins import Chapter
from campaigns.table.state import THE_SCREEN, THE_WARDEN, socket_group
from campaigns.tokens import new_code, new_token


@never_cache
def home(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return render(request, "site/welcome.html", {"tables": access.seated_campaigns(request.COOKIES)})
    form = NewCampaignForm(request.POST or None)
    if form.is_valid():
        name = form.cleaned_data["name"] or "New campaign"
        try:
            return redirect(found_campaign(request.user, name, form.cleaned_data["system"]))
        except Refused as refusal:
            refuse(form, refusal)
    if warning := disk_warning():
        messages.warning(request, warning)
    context = {
        "form": form,
        "tables": with_what_they_await(request.user.pk),
        "systems": registry.systems,
        "demos": registry.every(Demo),
    }
    return render(request, "site/home.html", context)


@require_POST
@login_required
def demo(request: HttpRequest) -> HttpResponse:
    key = request.POST.get("alone") or request.POST.get("demo", next(iter(registry.by_key(Demo))))
    if key not in registry.by_key(Demo):
        raise Http404
    try:
        campaign = found_demo(request.user, key)
    except Refused as refusal:
        messages.error(request, refusal.message)
        return redirect("home")
    if request.POST.get("alone"):
        with changing_as_warden(campaign.id) as state:
            alone.set_up(state)
    return redirect(campaign)


@never_cache
def settings(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign = access.warden_campaign(request.user, campaign_id)
    form = SettingsForm(request.POST or None, instance=access.warden_campaign(request.user, campaign_id))
    if form.is_valid():
        with changing_as_warden(campaign_id) as state:
            for name, value in form.cleaned_data.items():
                setattr(state.campaign, name, value)
            state.campaign.save(update_fields=list(form.cleaned_data))
            state.system = registry.systems[state.campaign.system]
            if "theme" in form.changed_data:
                # A push cannot change a style sheet, so every open screen reloads.
                viewers = (THE_WARDEN, THE_SCREEN, *map(state.viewer, state.seats))
                state.dismissed += (socket_group(state.campaign, viewer) for viewer in viewers)
        messages.success(request, "Saved.")
        if htmx_of(request) and {"theme", "system"} & set(form.changed_data):
            # The style sheets and the menu are outside the fragment.
            return HttpResponseClientRedirect(request.path)
        return redirect("settings", campaign_id)
    context = {"campaign": campaign, "viewer": THE_WARDEN, "form": form, "origin": phone_origin(request)}
    return render(request, "site/settings.html", context)


@require_POST
def replace_link(request: HttpRequest, campaign_id: str) -> HttpResponse:
    access.warden_campaign(request.user, campaign_id)
    with changing_as_warden(campaign_id) as state:
        campaign = state.campaign
        if request.POST.get("link") == "screen":
            state.dismissed.append(socket_group(campaign, THE_SCREEN))
            campaign.screen_token = new_token()
            messages.success(request, "The table screen has a new link. The old one shows nothing more.")
        elif request.POST.get("link") == "join":
            campaign.join_token, campaign.join_code = new_token(), new_code()
            messages.success(request, "There is a new join link and code. Everyone seated keeps their seat.")
        campaign.save(update_fields=["join_token", "join_code", "screen_token"])
    return redirect("settings", campaign_id)


@never_cache
def house_rules(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign, viewer = access.member_campaign(request, campaign_id)
    if request.method == "POST" and not viewer.is_warden:
        raise Http404
    form = HouseRulesForm(request.POST or None, campaign)
    if form.is_valid():
        _change_rules(campaign_id, form)
        messages.success(request, "Saved. Changes apply from the next round.")
        return redirect("house_rules", campaign_id)
    return render(request, "site/house_rules.html", {"campaign": campaign, "viewer": viewer, "form": form})


def _change_rules(campaign_id: str, form: HouseRulesForm) -> None:
    with changing_as_warden(campaign_id) as state:
        rules, changed = state.campaign.rules, {}
        for setting in (setting for chapter in form.chapters for setting in chapter.settings):
            if (value := form.cleaned_data[setting.key]) and value != rules[setting]:
                changed[setting.key] = value
                text = f"House rule, from the next round. {setting.title}: {setting.choices[value]}."
                state.say(Event(EVERYONE, text, setting.rule, kind="house rule"))
        state.campaign.rules = replace(rules, chosen=rules.chosen | changed)
        state.campaign.save(update_fields=["house_rules"])


def rules(request: HttpRequest, page: str = rulebook.INDEX) -> HttpResponse:
    pages = rulebook.pages()
    if page not in pages:
        raise Http404
    context: dict[str, object] = {"page": pages[page], "pages": pages, "chosen": {}, "query": ""}
    if (table := request.GET.get("table", "")).isalnum():
        with suppress(Http404):
            campaign, viewer = access.member_campaign(request, table)
            context |= {
                "campaign": campaign,
                "viewer": viewer,
                "chosen": _chosen(campaign),
                "query": f"?table={table}",
            }
    return render(request, "site/rules.html", context)


def _chosen(campaign: Campaign) -> dict[str, list[tuple[str, str]]]:
    """This table's house rules, by the rule that each varies."""
    chosen, rules = defaultdict(list), campaign.rules
    for chapter in registry.for_game(Chapter, campaign.system):
        for setting in chapter.settings:
            chosen[setting.rule].append((setting.title, setting.choices[rules[setting]]))
    return chosen
