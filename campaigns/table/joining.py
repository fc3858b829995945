"""The pages by which a player joins: from a link, a code or their own key to a seat."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django_htmx.http import HttpResponseClientRedirect

from campaigns.accounts.guesses import TooManyGuesses, refund_guess, spend_guess
from campaigns.engine.creatures import Creature, characters
from campaigns.engine.refusal import Refused
from campaigns.models import Campaign
from campaigns.table import access, missed, seat_keys, seating
from campaigns.table.changing import changing
from campaigns.table.forms import NameField, refuse
from campaigns.table.htmx import htmx_of
from campaigns.table.state import TableState
from campaigns.tokens import CODE_LENGTH, new_token

_AS_TYPED = {
    "autocapitalize": "characters",
    "autocomplete": "off",
    "autocorrect": "off",
    "spellcheck": "false",
}


class CodeForm(forms.Form):
    code = forms.CharField(
        label="Table code or seat key", max_length=40, widget=forms.TextInput(_AS_TYPED | {"autofocus": True})
    )

    def clean_code(self) -> str:
        return seat_keys.plain(self.cleaned_data["code"])


class KeyForm(forms.Form):
    key = forms.CharField(label="Seat key", max_length=40, widget=forms.TextInput(_AS_TYPED))

    def clean_key(self) -> str:
        key = seat_keys.plain(self.cleaned_data["key"])
        if len(key) != seat_keys.KEY_LENGTH:
            raise forms.ValidationError(f"A seat key has {seat_keys.KEY_LENGTH} letters, not {len(key)}.")
        return key


class CharacterForm(forms.Form):
    character = forms.CharField(required=False, widget=forms.HiddenInput)
    name = NameField(required=False, label="New character's name")


@never_cache
def by_code(request: HttpRequest) -> HttpResponse:
    """Takes a seat key too, since a Home Screen app starts with no link and no cookies."""
    form = CodeForm(request.POST or None)
    if form.is_valid():
        code = form.cleaned_data["code"]
        try:
            return (_use_key if len(code) == seat_keys.KEY_LENGTH else _use_code)(request, code)
        except Refused as refusal:
            _refuse_guess(form, "code", refusal)
    return render(request, "table/code.html", {"form": form}, status=_status(form))


def _use_code(request: HttpRequest, code: str) -> HttpResponse:
    spend_guess(request, "join")
    if (campaign := Campaign.objects.filter(join_code=code).first()) is None:
        if len(code) > CODE_LENGTH + 2:
            raise Refused(f"A seat key has {seat_keys.KEY_LENGTH} letters, not {len(code)}.")
        raise Refused("No table has that code. Check it with your Warden.")
    refund_guess(request, "join")
    return redirect("join", campaign.join_token)


def _use_key(request: HttpRequest, key: str, only_at: str = "") -> HttpResponse:
    """Gives this browser the key's seat. `only_at` is the campaign whose page it was typed on, if any."""
    spend_guess(request, "key")
    campaign_id = seat_keys.campaign_of(key)
    if only_at not in ("", campaign_id):
        raise Refused("That is the key to a seat at another table.")
    refund_guess(request, "key")
    cookie = request.COOKIES.get(access.DEVICE_COOKIE) or new_token()
    with changing(campaign_id) as state:
        seat_keys.let_in(state, access.digest(cookie), key)
    response = redirect("phone", campaign_id)
    access.set_device_cookie(response, cookie)
    access.set_key_cookie(response, campaign_id, key)
    return response


def _key_form(request: HttpRequest) -> KeyForm:
    return KeyForm(request.POST if "key" in request.POST else None)


def _try_key(request: HttpRequest, form: KeyForm, campaign_id: str) -> HttpResponse | None:
    """The way to the seat, if a good key was posted. A refusal is left on the form."""
    if form.is_valid():
        try:
            return _use_key(request, form.cleaned_data["key"], campaign_id)
        except Refused as refusal:
            _refuse_guess(form, "key", refusal)
    return None


def _refuse_guess(form: forms.Form, field: str, refusal: Refused) -> None:
    code = "throttled" if isinstance(refusal, TooManyGuesses) else "wrong"
    form.add_error(field, forms.ValidationError(refusal.message, code))


def _status(form: forms.Form) -> int:
    return 429 if any(form.has_error(field, "throttled") for field in form.fields) else 200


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
    key_form = _key_form(request)
    if seated := _try_key(request, key_form, campaign.id):
        return seated
    form = CharacterForm(request.POST if request.method == "POST" and not key_form.is_bound else None)
    cookie = request.COOKIES.get(access.DEVICE_COOKIE) or new_token()
    response: HttpResponse | None = None
    if form.is_valid():
        data = form.cleaned_data
        try:
            with changing(campaign.id) as state:
                if seat := seating.seat_of(state, access.digest(cookie)):
                    missed.not_news_to(state, state.viewer(seat))
                seat = seating.sit_down(state, access.digest(cookie), data["character"], data["name"])
                if not seat.characters:  # so that one stranger cannot push the others' requests out at once
                    spend_guess(request, f"request:{campaign.id}")
            response = redirect("waiting" if seat.wants else "phone", campaign.id)
        except Refused as refusal:
            refuse(form, refusal)
    if response is None:
        state, own_seat = TableState(campaign.id), access.device_seat(request.COOKIES, campaign.id)
        own_characters = own_seat.characters if own_seat else []
        free = seating.free_for(state, own_seat)
        taken = {id for seat in state.seats if not seat.on_console for id in seat.characters}
        cast = [
            (character.id, character.name, character.id not in free, character.id in taken)
            for character in characters(state.board)
            if character.id not in own_characters and not character.dead
        ]
        context = {
            "campaign": campaign,
            "form": form,
            "key_form": key_form,
            "keys_exist": any(seat.key_digest for seat in state.seats),
            "anyone_seated": bool(taken),
            "cast": cast,
            "shut": seating.is_shut_out(state, own_seat),
            "may_make": seating.may_make_character(state, own_seat),
            "seated": bool(own_characters),
        }
        response = render(request, "table/join.html", context, status=_status(key_form))
    # The page of choices sets the cookie too, so that a double tap on it cannot make two seats.
    access.set_device_cookie(response, cookie)
    return response


@never_cache
def waiting(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """The page that a phone shows, and polls, until the Warden answers its request for a character."""
    seat = access.device_seat(request.COOKIES, campaign_id)
    if htmx_of(request):
        # Not a reload, which would post a mistyped key again.
        return HttpResponse(status=204) if seat and seat.wants else HttpResponseClientRedirect(request.path)
    if seat is None or (seat.removed and not seat.wants):
        raise access.no_seat_error(seat)
    if seat.characters and not seat.wants:
        return redirect("phone", campaign_id)
    key_form = _key_form(request)
    if seated := _try_key(request, key_form, campaign_id):
        return seated
    wanted = TableState(campaign_id).board.find(seat.wants, Creature)
    context = {
        "campaign": seat.campaign,
        "name": wanted.name if wanted else "",
        "seated": bool(seat.characters),
        "key_form": key_form,
    }
    return render(request, "table/waiting.html", context, status=_status(key_form))
