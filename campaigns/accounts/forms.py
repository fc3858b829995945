import unicodedata
from typing import Any

from django import forms
from django.contrib.auth import password_validation
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.models import User
from django.core.validators import RegexValidator
from django.db.models import QuerySet, Value
from django.db.models.functions import Replace

from campaigns.accounts.signals import signed_out
from campaigns.engine import limits


def _tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).split())


def wardens_named(name: str) -> QuerySet[User]:
    """The Wardens with this name, ignoring case and the kind of apostrophe."""
    wardens = User.objects.alias(plain=Replace("username", Value("’"), Value("'")))
    return wardens.filter(plain__iexact=_tidy(name).replace("’", "'"))


def _new_password(label: str) -> forms.CharField:
    return forms.CharField(
        label=label,
        help_text="At least 8 characters.",
        strip=False,
        max_length=1000,
        validators=[password_validation.validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )


class NameForm(forms.Form):
    """Allows the spaces and apostrophes of real names, which Django's own form refuses."""

    username = forms.CharField(
        label="Your name",
        max_length=limits.NAME,
        validators=[RegexValidator(r"\A\w", "Start with a letter or a digit.")],
        widget=forms.TextInput({"autocomplete": "username", "autofocus": True}),
    )

    def __init__(self, *args: Any, instance: User | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.instance = instance or User()

    def clean_username(self) -> str:
        name = _tidy(self.cleaned_data["username"])
        self.fields["username"].run_validators(name)
        if wardens_named(name).exists():
            raise forms.ValidationError("Another Warden has that name. Choose a different one.")
        return name

    def save(self) -> User:
        self.instance.username = self.cleaned_data["username"]
        self.instance.save()
        return self.instance


class SignUpForm(NameForm):
    password = _new_password("Password")

    def save(self) -> User:
        self.instance.set_password(self.cleaned_data["password"])
        return super().save()


class SignInForm(AuthenticationForm):
    error_messages = {"invalid_login": "That name and password do not match."}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = "Your name"

    def clean_username(self) -> str:
        """The name as it is stored, since a phone capitalises the first letter unasked."""
        name = _tidy(self.cleaned_data["username"])
        stored = wardens_named(name).values_list("username", flat=True)
        return name if name in stored else stored.first() or name


class NewPasswordForm(forms.Form):
    password = _new_password("New password")

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user

    def save(self) -> User:
        self.user.set_password(self.cleaned_data["password"])
        self.user.save()
        signed_out.send(type(self), warden=self.user)
        return self.user


class ChangePasswordForm(NewPasswordForm):
    current = forms.CharField(
        label="Current password",
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password", "autofocus": True}),
    )
    field_order = ["current", "password"]

    def clean_current(self) -> str:
        if not self.user.check_password(self.cleaned_data["current"]):
            raise forms.ValidationError("That is not your current password.")
        return ""
