from typing import Any

from django import forms

from campaigns.notifications.addresses import discord_webhook, is_push_service
from campaigns.notifications.webpush import are_browser_keys


class SubscriptionForm(forms.Form):
    """Filled by the page's script, with what the browser's push service gave it."""

    endpoint = forms.CharField(required=False)
    p256dh = forms.CharField(required=False)
    auth = forms.CharField(required=False)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if not is_push_service(data.get("endpoint", "")):
            raise forms.ValidationError(
                "This browser uses a push service that Facedown does not call. "
                "Those of Chrome, Edge, Firefox and Safari work."
            )
        if not are_browser_keys(data.get("p256dh", ""), data.get("auth", "")):
            raise forms.ValidationError(
                "This browser's keys could not be read. Reload the page and try again."
            )
        return data


class WebhookForm(forms.Form):
    webhook = forms.CharField(
        label="Webhook address",
        help_text="In Discord: Edit Channel, Integrations, Webhooks, then Copy Webhook URL.",
        widget=forms.TextInput({"autocomplete": "off", "spellcheck": "false", "inputmode": "url"}),
    )

    def clean_webhook(self) -> str:
        if webhook := discord_webhook(self.cleaned_data["webhook"]):
            return webhook
        raise forms.ValidationError(
            "That is not a Discord webhook. Its address starts with https://discord.com/api/webhooks/."
        )
