"""Wardens' accounts, and the one-time links that lead into them."""

from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.contrib.sessions.backends.db import SessionStore
from django.core import signing
from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from campaigns.accounts.forms import NameForm, wardens_named
from campaigns.engine.refusal import Refused
from campaigns.engine.words import listed

# A placeholder user, who owns what `facedown demo` or an import adds before there is an account.
# The first Warden takes it over. No one can choose this name.
UNCLAIMED = "(the first Warden)"

_FIRST_ACCOUNT_SALT = "first-warden"


def anyone_can_sign_in() -> bool:
    return User.objects.exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX).exists()


def signed_in_by(session_key: str | None) -> int | None:
    """The id of the Warden whom that session still signs in, for code that has no request."""
    request = HttpRequest()
    request.session = SessionStore(session_key)
    return get_user(request).pk


def unclaimed() -> User | None:
    return User.objects.filter(username=UNCLAIMED).first()


def first_account_path() -> str:
    return reverse("welcome", args=[signing.TimestampSigner(salt=_FIRST_ACCOUNT_SALT).sign("1")])


def opens_first_account(token: str) -> bool:
    try:
        signing.TimestampSigner(salt=_FIRST_ACCOUNT_SALT).unsign(
            token, max_age=settings.PASSWORD_RESET_TIMEOUT
        )
    except signing.BadSignature:
        return False
    return not anyone_can_sign_in()


def login_link_path(warden: User) -> str:
    """The path of a link to set a password.

    It stops working when the password changes or the Warden signs in.
    """
    key = urlsafe_base64_encode(str(warden.pk).encode())
    return reverse("return", args=[key, default_token_generator.make_token(warden)])


def invite(name: str) -> User:
    if not name.strip():
        raise Refused("Give the new Warden a name: facedown login --new NAME")
    form = NameForm({"username": name}, instance=unclaimed())
    if not form.is_valid():
        raise Refused(f"Name: {form.errors['username'][0]}")
    form.instance.set_unusable_password()
    return form.save()


def find_warden(name: str | None) -> User:
    """The Warden that a command means: the one it names, or else the only one."""
    if name and (warden := User.objects.filter(username=name).first() or wardens_named(name).first()):
        return warden
    everyone = list(User.objects.order_by("username")[:20])
    names = listed([warden.username for warden in everyone], "or")
    if name:
        raise Refused(f"No Warden is called {name}." + (f" Try {names}." if everyone else ""))
    if len(everyone) > 1:
        raise Refused(f"Name the Warden: {names}.")
    return everyone[0] if everyone else User.objects.create_user(UNCLAIMED)
