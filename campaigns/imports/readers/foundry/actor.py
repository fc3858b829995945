"""What the actors of every Foundry VTT system have in common."""

from collections.abc import Iterable, Iterator
from typing import Any

from campaigns.engine import limits
from campaigns.engine.refusal import Refused
from campaigns.imports.readers.cells import quoted, whole
from campaigns.imports.readers.damage import dice_in
from campaigns.imports.readers.decoding import plain
from campaigns.imports.readers.entries import Doubt
from campaigns.imports.readers.markup import split_secrets


class Part:
    """Some of an actor's data. Any value may be missing, or of another type than it should be."""

    def __init__(self, data: Any, doubts: list[Doubt], name: Any = "", type: Any = "") -> None:
        self.data = data
        self.doubts = doubts  # the actor's
        self.name = " ".join(_text(name).split())
        self.type = _text(type).lower()

    def __getitem__(self, path: str) -> str:
        found = self.find(path)
        return _text(found.get("value") if isinstance(found, dict) else found)

    def find(self, path: str) -> Any:
        found = self.data
        for key in path.split("."):
            found = found.get(key) if isinstance(found, dict) else None
        return found

    def has(self, *paths: str) -> bool:
        return any(self.find(path) is not None for path in paths)

    def on(self, path: str) -> bool:
        return self[path].lower() in ("true", "1")

    def cells(self, **paths: str) -> dict[str, str]:
        return {cell: self[path] for cell, path in paths.items()}

    def each(self, path: str, name: str) -> list["Part"]:
        """The parts of a list, each named by one of its keys."""
        return [Part(item, self.doubts, item.get(name)) for item in _dicts(self.find(path))]

    def doubt(self, field: str, text: str) -> None:
        self.doubts.append(Doubt(field, text))

    def number(self, path: str, field: str) -> int:
        """The whole number at this path, or 0 if there is none."""
        match whole(self[path]):
            case (number, ""):
                return number
        if self[path]:
            self.doubt(field, f"{quoted(self[path])} is not a number, so it is left out.")
        return 0

    def numbers(self, path: str) -> Iterator[str]:
        """The paths, at any depth under this one, of the numbers that are not 0."""
        if isinstance(found := self.find(path), dict):
            for key in found:
                yield from self.numbers(f"{path}.{key}")
        elif (number := whole(self[path])) and number[0]:
            yield path

    def damage(self, given: str) -> str:
        """The dice in the text. If there are none, it gives "" and adds a doubt that names this attack."""
        try:
            damage = dice_in(given[:200].replace("–", "-").replace("*", "×"))
        except Refused:
            damage = ""
        if not damage:
            what = f"{quoted(given)} is not dice" if given else "no dice are given"
            self.doubt("damage", f"For {quoted(self.name)}, {what}, so that attack is left out.")
        return damage

    @property
    def label(self) -> str:
        return self.name[: limits.NAME].strip() or ("Attack" if self.type in ("", "weapon") else "Unnamed")


class Actor(Part):
    def __init__(self, raw: dict[str, Any]) -> None:
        super().__init__(_data(raw), [], raw.get("name"), raw.get("type"))
        self._items = [
            Part(_data(item), self.doubts, item.get("name"), item.get("type"))
            for item in _dicts(raw.get("items"))
        ]
        for effect in _effects(raw):
            name = quoted(_text(effect.get("name") or effect.get("label")))
            self.doubt("effects", f"What the active effect {name} changes is not added.")

    def items(self, types: str) -> list[Part]:
        return [item for item in self._items if item.type in types.split()]

    def worn(self) -> list[Part]:
        return [item for item in self.items("armor") if item.on("equipped")]

    def prose(self, texts: Iterable[str], described: str = "", unlisted: str = "") -> dict[str, str]:
        """The name, notes and secret, from these HTML texts and the actor's items.

        Items of the `described` types give their rules. Any other is named, unless its type is `unlisted`.
        """
        parts = [split_secrets(text) for text in texts]
        gear = []
        for item in self._items:
            notes, secret = split_secrets(item["description"])
            if notes and item.type in described.split():
                parts.append((f"{item.name}: {notes}", ""))
            elif item.type not in unlisted.split() or item.on("treasure"):
                count = item["quantity"]
                gear.append(item.name if count in ("", "0", "1") else f"{item.name} ×{count}")
            parts.append(("", f"{item.name}: {secret}" if secret else ""))
        parts.append((f"Also: {', '.join(gear)}" if gear else "", ""))
        notes, secret = ("\n".join(filter(None, side)) for side in zip(*parts, strict=True))
        return {"name": self.name, "notes": notes, "secret": secret}


def _data(raw: dict[str, Any]) -> dict[str, Any]:
    return next((raw[key] for key in ("system", "data") if isinstance(raw.get(key), dict) and raw[key]), {})


def _effects(raw: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Those of the actor and its items that are on, and change a number."""
    for owner in (raw, *_dicts(raw.get("items"))):
        for effect in _dicts(owner.get("effects")):
            if effect.get("changes") and not effect.get("disabled"):
                yield effect


def _dicts(value: Any) -> list[dict[str, Any]]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def _text(value: object) -> str:
    return "" if value is None else plain(str(value)).strip()
