"""Treasure and its sale as the session's report tells them."""

import re
from collections.abc import Iterable

from campaigns.engine.creatures import Creature
from campaigns.engine.wordings import varied
from campaigns.engine.words import listed, number_word, quoted, with_article
from campaigns.games.money import Coinage
from trade.rules.counter import Counter
from trade.rules.treasure import Treasure, appraisal, first_few

_UNCOUNTED = re.compile(
    r"\w*ware|\w+[^sua]s(?<!lens)|gold|silver|ore|wine|oil|salt|silk|spice|incense|data|gear|fuel|ammo|food"
    r"|scrap|salvage|cargo|armou?r|mail|dust|jewell?e?ry|pottery|machinery|equipment|cash|honey|ivory"
)


def _in_a_sentence(item: Treasure, *, is_new: bool) -> str:
    """Such as "a silver cup" when it is found, and "the silver cup" afterwards."""
    label = item.label
    first, _, rest = label.partition(" ")
    if first.lower() in ("a", "an", "the", "some") and rest:
        return f"{first.lower() if is_new else 'the'} {rest}"
    if item.coin or (item.plural and item.quantity == 1):
        return label
    # A name in title case, or somebody's, keeps its capitals.
    is_owned = bool(re.match(r"[A-Z]\w*['’]s? ", item.name))
    is_proper = item.name[0].isupper() and not item.name[1:].islower()
    name = item.name if is_owned or is_proper else item.name[0].lower() + item.name[1:]
    if item.plural:
        return f"{number_word(item.quantity)} {name}"
    if is_owned or name[0].isdigit():
        return name
    if not is_new or (is_proper and name.split()[-1].istitle()):
        return f"the {name}"
    return (
        f"some {name}" if _UNCOUNTED.fullmatch(name.partition(" of ")[0].split()[-1]) else with_article(name)
    )


def spoken_of(items: Iterable[Treasure], *, is_new: bool = False) -> str:
    return listed(first_few([_in_a_sentence(item, is_new=is_new) for item in items]))


def as_found(items: Iterable[Treasure], coinage: Coinage) -> dict[str, str]:
    """Each stack with as much of it as the players know, by the id that it was found under."""

    def words(item: Treasure) -> str:
        value = appraisal(item, coinage) if item.appraised and item.value is not None else ""
        worth = value and f"worth {value}"
        known = ", ".join(filter(None, (worth, "left behind" if item.place else "")))
        return _in_a_sentence(item, is_new=True) + (f" ({known})" if known else "")

    return {item.origin: words(item) for item in items}


def sale_story(counter: Counter) -> str:
    name, goods, price = counter.merchant.name, spoken_of(counter.lot), counter.write(counter.price)
    if not counter.price:
        return f"The party let {name} have {goods} for nothing."
    limit = f", which was all that {name} had" if counter.is_all_they_have else ""
    was, now = counter.scene.haggled or (0, 0)
    speaker = counter.board.find(counter.scene.speaker, Creature)
    who, argument = speaker.name if speaker else "Some haggling", counter.scene.argument.strip('"“” ')
    argued = quoted(argument) if speaker and argument else ""
    if not counter.scene.faces or now != counter.price:
        sold = varied(goods, f"The party sold {goods} to {name}", f"{name} bought {goods}")
        return f"{sold} for {price}{limit}." + (f" {who} had argued: {argued}" if argued else "")
    offer = f"{name} offered {counter.write(was)} for {goods}."
    if now <= was:
        tried = f"{who} argued: {argued}" if argued else f"{who} got nowhere."
        result = "That did not raise it" if argued else "The offer stood"
        return f"{offer} {tried} " + (
            f"{result}, and it was taken." if now == was else f"It fell to {price}, and was taken."
        )
    if argued:
        won = varied(
            goods,
            f"That raised it to {price}{limit}, and the deal was done.",
            f"The offer rose to {price}{limit}, and was taken.",
        )
        return f"{offer} {who} argued: {argued} {won}"
    return f"{offer} {who} got the price up to {price}{limit}, and the deal was done."


def no_sale_story(counter: Counter) -> str:
    name = counter.merchant.name
    if not (counter.lot and counter.price):
        return f"The party called on {name}, and sold nothing."
    haggled = ", even after haggling" if counter.scene.faces else ""
    offer = f"{name}'s offer of {counter.write(counter.price)}"
    return f"The party turned down {offer} for {spoken_of(counter.lot)}{haggled}."
