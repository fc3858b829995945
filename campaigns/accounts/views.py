from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, views
from django.db import IntegrityError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.generic import FormView

from campaigns.accounts import forms, wardens
from campaigns.accounts.guesses import TooManyGuesses, refund_guess, spend_guess
from campaigns.accounts.signals import signed_out


class RateLimitedPasswordView(FormView):  # type: ignore[type-arg]
    """A form that checks a password. Each wrong try counts against the client's limit."""

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            spend_guess(request, "password")
        except TooManyGuesses as refusal:
            # Unbound, so that the page cannot tell whether the guess was right.
            form = self.get_form_class()(**self.get_form_kwargs() | {"data": None, "files": None})
            form.initial["username"] = request.POST.get("username", "")
            messages.error(request, refusal.message)
            return self.render_to_response(self.get_context_data(form=form), status=429)
        response = super().post(request, *args, **kwargs)
        if response.status_code == 302:
            refund_guess(request, "password")
        return response


class SignIn(RateLimitedPasswordView, views.LoginView):
    form_class = forms.SignInForm
    template_name = "accounts/sign_in.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        first = not wardens.anyone_can_sign_in()
        return super().get_context_data(first=first, open_signups=settings.OPEN_SIGNUPS, **kwargs)


class SignOut(views.LogoutView):
    def post(self, request: Any, *args: Any, **kwargs: Any) -> HttpResponse:
        warden = request.user
        response = super().post(request, *args, **kwargs)
        if warden.is_authenticated:
            signed_out.send(type(self), warden=warden)
        return response


class ChangePassword(RateLimitedPasswordView, views.PasswordChangeView):
    form_class = forms.ChangePasswordForm
    template_name = "accounts/password.html"
    success_url = "/"

    def form_valid(self, form: Any) -> HttpResponse:
        messages.success(self.request, "Your password is changed. Your other devices are signed out.")
        return super().form_valid(form)


class SetPasswordByLink(views.PasswordResetConfirmView):
    """Where the link from `facedown login` leads."""

    form_class = forms.NewPasswordForm
    template_name = "accounts/password.html"
    post_reset_login = True
    success_url = "/"

    def render_to_response(self, context: dict[str, Any], **kwargs: Any) -> HttpResponse:
        return (
            super().render_to_response(context, **kwargs)
            if self.validlink
            else _expired_link_page(self.request)
        )


def welcome(request: HttpRequest, token: str) -> HttpResponse:
    """Makes the first account, by the link that `facedown serve` prints."""
    if not wardens.opens_first_account(token):
        return _expired_link_page(request)
    return _sign_up(request, forms.SignUpForm(request.POST or None, instance=wardens.unclaimed()))


def sign_up(request: HttpRequest) -> HttpResponse:
    if not settings.OPEN_SIGNUPS:
        raise Http404
    if not wardens.anyone_can_sign_in():
        return redirect("login")  # The first account is for whoever has the terminal.
    form = forms.SignUpForm(request.POST or None)
    if form.is_valid():
        try:
            spend_guess(request, "sign-up")
        except TooManyGuesses as refusal:
            form.add_error(None, refusal.message)
            return render(request, "accounts/sign_up.html", {"form": form}, status=429)
    return _sign_up(request, form)


def _sign_up(request: HttpRequest, form: forms.SignUpForm) -> HttpResponse:
    if form.is_valid():
        try:
            login(request, form.save())
            return redirect("/")
        except IntegrityError:
            form.add_error("username", "That name has just been taken. If it was you, sign in.")
    return render(request, "accounts/sign_up.html", {"form": form})


def _expired_link_page(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/spent_link.html", status=404)
