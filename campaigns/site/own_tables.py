"""The page where a Warden pastes in their own tables, since none that is published comes with Facedown."""

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from msgspec.structs import replace

from campaigns.engine.events import EVERYONE, Event
from campaigns.engine.house_rules import Row
from campaigns.engine.refusal import Refused
from campaigns.engine.roll_tables import RollTable, as_numbered, read_rows, write_rows
from campaigns.engine.words import listed
from campaigns.games.mothership.tables import PANIC, WOUND, read_wound_columns
from campaigns.imports.readers.foundry.tables import is_export, read_export
from campaigns.table import access, registry
from campaigns.table.htmx import htmx_of
from campaigns.table.missed import changing_as_warden
from campaigns.table.state import THE_WARDEN

tables = registry.by_key(RollTable)


class TableForm(forms.Form):
    """A table's rows as text. An empty box takes the Warden's own table away."""

    rows = forms.CharField(required=False, strip=False, widget=forms.Textarea({"rows": 14}))

    def __init__(self, data: object, table: RollTable, rows: tuple[Row, ...]) -> None:
        super().__init__(data, initial={"rows": write_rows(as_numbered(table, rows))})  # type: ignore[arg-type]
        self.table = table
        self.fields["rows"].label = f"{table.title} table, rolled on a d{table.sides}"

    def clean_rows(self) -> dict[str, tuple[Row, ...]]:
        """The rows of each table that this changes, by key. A paste of Wound columns fills several."""
        text, table = self.cleaned_data["rows"], self.table
        try:
            if is_export(text):
                return {table.key: read_export(text, table)}
            if WOUND.key in (table.key, table.variant_of) and (columns := read_wound_columns(text)):
                return {table.key: (), **columns}
            return {
                table.key: read_rows(text, table.sides, from_zero=table.from_zero) if text.strip() else ()
            }
        except Refused as refusal:
            raise ValidationError(refusal.message) from None


@never_cache
def edit(request: HttpRequest, campaign_id: str, key: str = PANIC.key) -> HttpResponse:
    campaign = access.warden_campaign(request.user, campaign_id)
    if (table := tables.get(key)) is None:
        raise Http404
    own = campaign.rules.tables.get(key, ())
    form = TableForm(request.POST if "rows" in request.POST else None, table, own or table.stand_in)
    if form.is_valid():
        pasted = form.cleaned_data["rows"]
        _save(campaign_id, table, pasted)
        filled = [tables[key].title for key, rows in pasted.items() if rows]
        saved = f"Saved as {len(filled)} tables: {listed(filled)}." if len(filled) > 1 else "Saved."
        messages.success(request, f"{saved} It applies from the next round.")
        # The first table has two addresses, and going to the other one would load the page.
        return redirect(request.path) if htmx_of(request) else redirect("own_table", campaign_id, key)
    general = tables[table.variant_of or table.key]
    context = {
        "table": table,
        "tables": [other for other in tables.values() if not other.variant_of],
        "general": general,
        "variants": [other for other in tables.values() if other.variant_of == general.key],
        "pasted": campaign.rules.tables.keys(),
        "own": as_numbered(table, own),
        "form": form,
    }
    return render(request, "site/own_table.html", {"campaign": campaign, "viewer": THE_WARDEN, **context})


def _save(campaign_id: str, table: RollTable, pasted: dict[str, tuple[Row, ...]]) -> None:
    with changing_as_warden(campaign_id) as state:
        rules = state.campaign.rules
        kept = {key: own for key, own in rules.tables.items() if key not in pasted}
        kept |= {key: rows for key, rows in pasted.items() if rows and rows != tables[key].stand_in}
        if kept != rules.tables:
            state.campaign.rules = replace(rules, tables=kept)
            state.campaign.save(update_fields=["house_rules"])
            text = f"House rule, from the next round: the Warden has changed the {table.title} table."
            state.say(Event(EVERYONE, text, table.rule, kind="house rule"))
