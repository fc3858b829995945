"""The forms in which a Warden edits classes, and how characters are made."""

from collections.abc import Callable
from typing import Any

from django import forms
from msgspec.structs import replace

from campaigns.engine import limits
from campaigns.engine.refusal import Refused, at_field
from campaigns.games.mothership import class_lines
from campaigns.games.mothership.classes import SKILLS, TIERS, SpacerClass
from campaigns.games.mothership.spacers import MAX_STRESS, Skill
from campaigns.games.old_school import class_numbers, class_tables
from campaigns.games.old_school.arms import name_key
from campaigns.games.old_school.classes import KINDREDS, SHORT, TWO_PRIMES, AdventurerClass, TwoPrimes
from campaigns.party.fields import ReadField
from campaigns.party.rules.classes import AdventurerClasses, ClassBook, Classes, SpacerClasses
from campaigns.table.forms import DiceField, NameField
from campaigns.table.sheet_forms import ListField, number


def _box(read: Callable[[str], Any], empty: Any, label: str, hint: str = "", rows: int = 3) -> ReadField:
    return ReadField(read, empty, label=label, help_text=hint, widget=forms.Textarea({"rows": rows}))


def _table(read: Callable[[str], Any], empty: Any, label: str, hint: str, rows: int) -> ReadField:
    widget = forms.Textarea({"rows": rows, "wrap": "off", "spellcheck": "false"})
    return ReadField(read, empty, label=label, help_text=hint, widget=widget, strip=False)


class BookForm(forms.Form):
    """Changes the campaign's book of classes."""

    def __init__(self, data: Any, classes: Any, **options: Any) -> None:
        super().__init__(data, **options)
        self.classes = classes

    def book(self, classes: Any) -> ClassBook:
        """The book afterwards, given the classes as they stand under the table's lock. May raise Refused."""
        raise NotImplementedError

    def notice(self) -> str:
        return "Saved."


class OfferForm(BookForm):
    """Which classes a new character can have, and what is rolled for them."""

    def __init__(self, data: Any, classes: Classes[Any]) -> None:
        super().__init__(data, classes)
        for key, (title, usual) in classes.DICE.items():
            widget = forms.TextInput({"placeholder": usual or "such as 3d6×10", "autocapitalize": "none"})
            self.fields[key] = DiceField(
                label=title, required=False, widget=widget, initial=classes.dice(key)
            )
        self.order_fields(list(classes.DICE))

    def book(self, classes: Any) -> ClassBook:
        data, ticked = self.cleaned_data, self.data.getlist("offered")  # type: ignore[attr-defined]
        # A class that was added since the page was drawn is left as it is.
        listed = self.data.getlist("listed")  # type: ignore[attr-defined]
        changed = {
            name_key(listing.name): not listing.offered
            for listing in classes.listings()
            if listing.name in listed and listing.offered != (listing.name in ticked)
        }
        dice = {key: data[key] for key, (_, usual) in classes.DICE.items() if data[key] not in ("", usual)}
        book: ClassBook = replace(classes.book, offered=classes.book.offered | changed, dice=dice)
        return book


class AdventurerOfferForm(OfferForm):
    kindreds = ListField(
        class_numbers.read_kindred,
        class_numbers.write_kindred,
        label="Kindreds to choose from",
        help_text="One to a line, with any change to XP: Human +10%. With none, the class is the kindred.",
    )
    prime_xp = forms.BooleanField(label="Prime abilities and kindreds change XP", required=False)

    def __init__(self, data: Any, classes: AdventurerClasses) -> None:
        super().__init__(data, classes)
        self.initial = {"kindreds": classes.kindreds, "prime_xp": classes.book.prime_xp}
        self.fields["kindreds"].widget.attrs["rows"] = max(2, len(classes.kindreds))

    def book(self, classes: Any) -> ClassBook:
        kindreds = self.cleaned_data["kindreds"]
        own = None if kindreds == KINDREDS.get(classes.game, ()) else kindreds
        return replace(super().book(classes), kindreds=own, prime_xp=self.cleaned_data["prime_xp"])


class SpacerOfferForm(OfferForm):
    stress = number("Least Stress", MAX_STRESS, required=True)

    def __init__(self, data: Any, classes: SpacerClasses) -> None:
        super().__init__(data, classes)
        self.initial = {"stress": classes.book.stress}
        for bonus, tier in TIERS.items():
            self.fields[tier] = _box(class_lines.read_names, (), f"{tier.capitalize()} skills, +{bonus}")
            self.initial[tier] = ", ".join(skill.name for skill in classes.skills if skill.bonus == bonus)

    def book(self, classes: Any) -> ClassBook:
        skills: dict[str, Skill] = {}
        for bonus, tier in TIERS.items():
            for name in self.cleaned_data[tier]:
                if skills.setdefault(name.casefold(), Skill(name, bonus)).bonus != bonus:
                    raise Refused(f"{name} is in two of the lists.", tier)
        own = None if tuple(skills.values()) == SKILLS else tuple(skills.values())
        return replace(super().book(classes), skills=own, stress=self.cleaned_data["stress"])


class PasteForm(BookForm):
    """Several classes at once, one to a row."""

    def __init__(self, data: Any, classes: Classes[Any]) -> None:
        super().__init__(data, classes)
        old_school = isinstance(classes, AdventurerClasses)
        self._read: Any = class_tables.read_classes if old_school else class_lines.read_classes
        headings = class_tables.SUMMARY_HEADINGS if old_school else class_lines.HEADINGS
        hint = f"One to a row, under headings such as: {headings}"
        self.fields["rows"] = _table(str, "", "Classes, from a spreadsheet or a Markdown table", hint, 5)
        self._names: list[str] = []

    def book(self, classes: Any) -> ClassBook:
        with at_field("rows"):
            callings = self._read(self.cleaned_data["rows"], classes.named)
            self._names = [calling.name for calling in callings]
            book: ClassBook = classes.keeping(*callings)
        return book

    def notice(self) -> str:
        return f"Saved: {', '.join(self._names)}."


class ClassForm(BookForm):
    """One class. Under a new name it is a copy, and the first stays."""

    name = NameField(label="Name")
    kit = ListField(
        label="Gear, when one is rolled at random",
        help_text="One to a line. A line with dice, or a name from the armoury, is a weapon.",
    )

    def __init__(self, data: Any, classes: Classes[Any], name: str) -> None:
        super().__init__(data, classes)
        self.known = classes.named(name)
        self.initial = {"name": name} | (self.written(self.known) if self.known else {})
        self.fields["kit"] = self.fields.pop("kit")

    def written(self, calling: Any) -> dict[str, Any]:
        return {"name": calling.name, "kit": calling.kit}

    def calling(self) -> Any:
        raise NotImplementedError

    def book(self, classes: Any) -> ClassBook:
        calling = self.calling()
        if (other := classes.named(calling.name)) and not (self.known and self.known.name == other.name):
            raise Refused(f"There is already a class called {other.name}. Open it to change it.", "name")
        book: ClassBook = classes.keeping(calling)
        return book


class AdventurerClassForm(ClassForm):
    primes = ReadField(class_numbers.read_primes, (), label="Prime abilities", help_text="Such as INT, STR")
    two_primes = forms.TypedChoiceField(
        label="With two of them",
        choices=list(TWO_PRIMES.items()),
        coerce=TwoPrimes,
        required=False,
        empty_value=TwoPrimes.LOWEST,
    )
    die = ReadField(class_numbers.read_die, label="Hit Die", help_text="Such as d8, unless the table has it")
    kindred = NameField(label="Kindred", required=False, help_text="If everyone of this class has the same")
    levels = _table(
        class_tables.read_levels,
        class_tables.ReadTable(()),
        "Levels",
        "Type here, or paste the table from your book or a spreadsheet, with its headings: "
        "Level, XP, HD, THAC0 or Attack, the five saves, and spells by rank.",
        8,
    )
    skills = _table(
        class_tables.read_skills,
        class_tables.ReadTable(()),
        "Skills by level",
        "Level, then a column for each skill. A chance is written 20%, 2 in 6, or 5+ on a d6.",
        4,
    )

    def written(self, calling: AdventurerClass) -> dict[str, Any]:
        return super().written(calling) | {
            "primes": ", ".join(SHORT[prime] for prime in calling.primes),
            "two_primes": calling.two_primes,
            "die": f"d{calling.die}" if calling.die else "",
            "kindred": calling.kindred,
            "levels": class_tables.write_levels(calling),
            "skills": class_tables.write_skills(calling),
        }

    def calling(self) -> AdventurerClass:
        data = self.cleaned_data
        table: class_tables.ReadTable = data["levels"]
        fields = {name: data[name] for name in ("name", "primes", "two_primes", "kindred", "kit")}
        calling = AdventurerClass(die=table.die or data["die"], levels=table.levels, **fields)
        for row in data["skills"].levels:
            calling = calling.with_level(replace(calling.at(row.level), rolls=row.rolls))
        return calling

    def notice(self) -> str:
        left_out = [*self.cleaned_data["levels"].left_out, *self.cleaned_data["skills"].left_out]
        named = ", ".join(f"“{words[: limits.NAME]}”" for words in left_out[:8])
        return f"Saved, without what was not understood: {named}." if named else "Saved."


class SpacerClassForm(ClassForm):
    adjustments = ReadField(
        class_lines.read_adjustments,
        {},
        label="Adjustments",
        help_text="Such as Combat +10, every save +5, one stat -10",
    )
    wounds = forms.IntegerField(label="Max Wounds", min_value=1, max_value=99, initial=2)
    skills = ReadField(class_lines.read_names, (), label="Skills that it has")
    picks = ReadField(
        class_lines.read_picks, (), label="Skills to pick", help_text="Such as 1 expert or 2 trained"
    )

    def written(self, calling: SpacerClass) -> dict[str, Any]:
        return super().written(calling) | {
            "adjustments": class_lines.write_adjustments(calling),
            "wounds": calling.wounds,
            "skills": ", ".join(calling.skills),
            "picks": class_lines.write_picks(calling.picks),
        }

    def calling(self) -> SpacerClass:
        data = dict(self.cleaned_data)
        return SpacerClass(**data.pop("adjustments"), **data)
