from collections.abc import Iterator, Sequence
from datetime import timedelta, timezone
from typing import Any

from django import forms
from django.forms.boundfield import BoundField
from msgspec.structs import replace

from campaigns.engine import limits
from campaigns.engine.refusal import Refused
from campaigns.journal import session_summary, sessions
from campaigns.journal.models import OUTCOME_LENGTH, TAB_LENGTH, WARNING_LENGTH, Page, Session
from campaigns.journal.writing import passages
from campaigns.journal.writing.links import Kind, fold
from campaigns.journal.writing.note_syntax import ParsedNote, Sort, clean_text, parse_note
from campaigns.journal.writing.record import Attendee, SessionSummary
from campaigns.models import Campaign
from campaigns.table.forms import NameField

SORTS = {
    Sort.NOTE: "Note",
    Sort.CLUE: "Clue",
    Sort.QUOTE: "Quote",
    Sort.THREAD: "Thread",
    Sort.PLACE: "Arrival",
}


def _text_box(rows: int, links: str = "any") -> forms.Textarea:
    return forms.Textarea({"rows": rows, "data-links": links})


def _number_field(*, required: bool) -> forms.IntegerField:
    return forms.IntegerField(label="Session number", min_value=0, max_value=99_999, required=required)


def _refuse_passages(text: str) -> None:
    """Refuses a Warden's passage in a line that players are shown just as it was typed."""
    if passages.private(text):
        raise forms.ValidationError("Players read all of this line. Put the Warden's part in a secret note.")


class NoteForm(forms.Form):
    text = forms.CharField(label="Note", required=False, widget=_text_box(2))
    sort = forms.ChoiceField(
        label="Kind of note", choices=SORTS, initial=Sort.NOTE, required=False, widget=forms.RadioSelect
    )
    secret = forms.BooleanField(label="For the Warden only", required=False)

    def parsed_note(self) -> ParsedNote:
        data = self.cleaned_data
        return parse_note(data["text"], Sort(data["sort"] or Sort.NOTE), data["secret"])


class LateNoteForm(NoteForm):
    after = forms.CharField(label="Its place in the session", required=False, widget=forms.Select)

    def __init__(
        self, data: Any = None, places: Sequence[tuple[str, str]] = (), moves: bool = False, **options: Any
    ) -> None:
        """`places` lists what the note could follow, as keys and words. `moves` allows an arrival."""
        super().__init__(data, auto_id="note-%s", **options)
        self.moves = moves
        if not moves:
            self.fields["sort"].widget.choices = [
                (sort, name) for sort, name in SORTS.items() if sort is not Sort.PLACE
            ]
        if places:
            self.fields["after"].widget.choices = places
        else:
            del self.fields["after"]

    def keep_secret(self) -> None:
        self.fields["secret"].disabled = True
        self.fields["secret"].help_text = "Only the Warden can show this note to the others."

    def parsed_note(self) -> ParsedNote:
        parsed = super().parsed_note()
        return parsed if self.moves and not parsed.secret else parsed.without_arrival()


class PageForm(forms.ModelForm):  # type: ignore[type-arg]
    name = NameField()
    kind = forms.ChoiceField(choices=[(kind.value, kind.title()) for kind in Kind], widget=forms.RadioSelect)

    class Meta:
        model = Page
        fields = ("name", "kind", "within", "secret", "believed", "truth", "former_names")
        labels = {
            "within": "Found in",
            "secret": "The party does not know of it yet",
            "believed": "What the party knows or believes",
            "truth": "The truth, for the Warden only",
        }
        help_texts = {"former_names": "One to a line. Links that use them lead here."}
        widgets = {
            "believed": _text_box(6),
            "truth": _text_box(6),
            "former_names": forms.Textarea({"rows": 2}),
        }

    def __init__(self, data: Any, page: Page) -> None:
        super().__init__(data, instance=page)
        places = page.campaign.pages.filter(kind=Kind.PLACE).exclude(key=page.key)
        if page.within:
            places |= page.campaign.pages.filter(pk=page.within.pk)
            self.initial["within"] = page.within.key
        self.fields["within"] = forms.ModelChoiceField(
            places.order_by("name"),
            label="Found in",
            required=False,
            to_field_name="key",
            empty_label="Nowhere",
        )
        for name in ("believed", "truth"):  # a browser would cut a long paste short without a word
            del self.fields[name].widget.attrs["maxlength"]

    def clean_believed(self) -> str:
        return clean_text(self.cleaned_data["believed"], limits.NOTE, "A page")

    def clean_truth(self) -> str:
        return clean_text(self.cleaned_data["truth"], limits.NOTE, "A page")


class MergeForm(forms.Form):
    into = forms.ChoiceField(label="It is the same as")

    def __init__(self, data: Any, page: Page) -> None:
        super().__init__(data)
        others = sorted(page.campaign.pages.exclude(key=page.key), key=lambda other: fold(other.name))
        self.fields["into"] = forms.ChoiceField(
            label="It is the same as",
            choices=[
                ("", "Choose a page"),
                *((other.key, other.name + " (secret)" * other.secret) for other in others),
            ],
        )


class PublishForm(forms.Form):
    version = forms.IntegerField(widget=forms.HiddenInput)


class SettleForm(forms.Form):
    closed = forms.BooleanField(required=False)
    outcome = forms.CharField(max_length=OUTCOME_LENGTH, required=False, validators=[_refuse_passages])


class ThreadForm(SettleForm):
    thread = forms.CharField()


class SessionForm(forms.Form):
    """Who came, and when. The system and the place come from the table until the session has ended."""

    number = _number_field(required=True)
    played_on = forms.DateField(
        label="Played on", required=False, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d")
    )
    system = NameField(required=False)
    place = NameField(label="Where the party stopped", required=False)
    minutes_west = forms.IntegerField(min_value=-900, max_value=900, required=False, widget=forms.HiddenInput)

    def __init__(self, data: Any, session: Session, summary: SessionSummary) -> None:
        place = next(iter(summary.place), "")
        initial = {"number": session.number, "played_on": session.played_on, "system": summary.system}
        super().__init__(data, initial=initial | {"place": place})
        self.session, self.summary = session, summary
        for name in ("number",) if session.ended else ("system", "place"):
            del self.fields[name]
        if not session.ended:
            if not sessions.before(session):
                self.fields["number"].help_text = (
                    "Make it 0 if you only set up and made characters."
                    if session.number
                    else "0 is for setting up. Make it 1 if play has begun."
                )
            self.fields["played_on"].help_text = "Left empty, it is the day of the notes."
        for attendee in summary.party:
            self.fields[f"present-{attendee.id}"] = forms.BooleanField(
                required=False, initial=attendee.present
            )
            self.fields[f"waited-{attendee.id}"] = NameField(
                required=False, initial=attendee.waited, label="Waited at"
            )

    def details(self) -> Iterator[BoundField]:
        return (self[name] for name in ("number", "played_on", "system", "place") if name in self.fields)

    def clean_number(self) -> int:
        number: int = self.cleaned_data["number"]
        try:
            sessions.check_number(self.session, number)
        except Refused as refusal:
            raise forms.ValidationError(refusal.message) from None
        return number

    @property
    def zone(self) -> timezone:
        return timezone(-timedelta(minutes=self.cleaned_data["minutes_west"] or 0))

    def save(self, campaign: Campaign) -> None:
        data, session = self.cleaned_data, self.session
        summary = replace(
            self.summary, party=tuple(self._as_ticked(attendee) for attendee in self.summary.party)
        )
        if session.ended:
            place = session_summary.place_path(campaign, data["place"])
            session.summary = replace(summary, system=data["system"], place=place)
        else:
            session.number, session.summary = data["number"], SessionSummary(summary.party)
        session.played_on = data["played_on"] or (session.played_on if session.ended else None)
        session.save()

    def _as_ticked(self, attendee: Attendee) -> Attendee:
        if f"waited-{attendee.id}" not in self.data:  # they joined after the page was opened
            return attendee
        present = self.cleaned_data[f"present-{attendee.id}"]
        return replace(
            attendee, present=present, waited="" if present else self.cleaned_data[f"waited-{attendee.id}"]
        )


class ReportForm(forms.Form):
    version = forms.IntegerField(widget=forms.HiddenInput)
    title = NameField(required=False, validators=[_refuse_passages])
    warning = forms.CharField(
        label="Spoiler warning: the adventure that this gives away",
        max_length=WARNING_LENGTH,
        required=False,
        validators=[_refuse_passages],
    )
    text = forms.CharField(
        label="Report, in Markdown", required=False, strip=False, widget=_text_box(24, links="known")
    )
    # The editor's script adds these two: see `reports.edit`.
    tab = forms.CharField(max_length=TAB_LENGTH, required=False)
    edits = forms.IntegerField(min_value=0, max_value=10**9, required=False)
    # The other tab's version that a conflict showed, which is all that "Keep mine" may replace.
    replaces = forms.IntegerField(required=False)


class EditorForm(ReportForm):
    """What the editor's buttons send. Autosave leaves the number alone, since it changes the address."""

    number = _number_field(required=False)
