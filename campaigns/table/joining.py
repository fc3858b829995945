"""The pages by which a player joins: from a link or a code to a seat."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django_htmx.http import HttpResponseClientRefresh

from campaigns.accounts.guesses import TooManyGuesses, refund_guess, spend_guess
from campaigns.engine.creatures import Creature, characters
from campaigns.engine.refusal import Refused
from campaigns.models import Campaign
from campaigns.table import access, seating
from campaigns.table.changing import changing
from campaigns.table.forms import NameField, refuse
from campaigns.table.htmx import htmx_of
from campaigns.table.state import TableState
from campaigns.tokens import new_token


class CodeForm(forms.Form):
    code = forms.CharField(
        label="Table code",
        max_length=40,
        widget=forms.TextInput({"autocapitalize": "characters", "autocomplete": "off", "autofocus": True}),
    )

    def clean_code(self) -> str:
        return "".join(filter(str.isalnum, self.cleaned_data["code"])).upper()


class CharacterForm(forms.Form):
    character = forms.CharField(required=False, widget=forms.HiddenInput)
    name = NameField(required=False, label="New character's name")


def by_code(request: HttpRequest) -> HttpResponse:
    form, status = CodeForm(request.POST or None), 200
    if form.is_valid():
        try:
            spend_guess(request, "join")
            campaign = Campaign.objects.get(join_code=form.cleaned_data["code"])
        except TooManyGuesses as refusal:
            form.add_error("code", refusal.message)
            status = 429
        except Campaign.DoesNotExist:
            form.add_error("code", "No table has that code. Check it with your Warden.")
        else:
            refund_guess(request, "join")
            return redirect("join", campaign.join_token)
    return render(request, "table/code.html", {"form": form}, status=status)


@never_cache
def by_link(request: HttpRequest, token: str) -> HttpResponse:
    campaign = get_object_or_404(Campaign, join_token=token)
    seat = access.device_seat(request.COOKIES, campaign.id)
    if request.method == "GET" and seat and seat.characters:
        return redirect("phone", campaign.id)
    return _choose(request, campaign)


@never_cache
def another(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """A seated player takes up a second character, or a new one."""
    return _choose(request, access.player_campaign(request.COOKIES, campaign_id)[0])


def _choose(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """Shows the characters to pick from, and seats the device with the one that it posts."""
    form = CharacterForm(request.POST if request.method == "POST" else None)
    cookie = request.COOKIES.get(access.DEVICE_COOKIE) or new_token()
    response: HttpResponse | None = None
    if form.is_valid():
        data = form.cleaned_data
        try:
            with changing(campaign.id) as state:
                seat = seating.sit_down(state, access.device_digest(cookie), data["character"], data["name"])
            response = redirect("waiting" if seat.wants else "phone", campaign.id)
        except Refused as refusal:
            refuse(form, refusal)
    if response is None:
        state, own_seat = TableState(campaign.id), access.device_seat(request.COOKIES, campaign.id)
        own_characters = own_seat.characters if own_seat else []
        free = seating.free_for(state, own_seat)
        cast = [
            (character.id, character.name, character.id not in free, bool(state.seats_of(character.id)))
            for character in characters(state.board)
            if character.id not in own_characters and not character.dead
        ]
        context = {
            "campaign": campaign,
            "form": form,
            "cast": cast,
            "shut": seating.is_shut_out(state, own_seat),
            "may_make": seating.may_make_character(state, own_seat),
            "seated": bool(own_characters),
        }
        response = render(request, "table/join.html", context)
    # The page of choices sets the cookie too, so that a double tap on it cannot make two seats.
    access.set_device_cookie(response, cookie)
    return response


@never_cache
def waiting(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """The page that a phone shows, and polls, until the Warden answers its request for a character."""
    seat = access.device_seat(request.COOKIES, campaign_id)
    if htmx_of(request):
        return HttpResponse(status=204) if seat and seat.wants else HttpResponseClientRefresh()
    if seat is None or (seat.removed and not seat.wants):
        raise access.no_seat_error(seat)
    if seat.characters and not seat.wants:
        return redirect("phone", campaign_id)
    wanted = TableState(campaign_id).board.find(seat.wants, Creature)
    context = {
        "campaign": seat.campaign,
        "name": wanted.name if wanted else "",
        "seated": bool(seat.characters),
    }
    return render(request, "table/waiting.html", context)
