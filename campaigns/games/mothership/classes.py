"""Mothership's classes and skills as data, and the bare numbers that Facedown ships for them."""

from typing import Annotated

from msgspec import Meta, Struct

from campaigns.games.mothership.spacers import SAVES, STATS, Skill

TIERS = {10: "trained", 15: "expert", 20: "master"}  # by bonus
MOST_PICKS = 20

Adjustment = Annotated[int, Meta(ge=-99, le=99)]
Count = Annotated[int, Meta(ge=0, le=MOST_PICKS)]
Picks = tuple[Count, Count, Count]  # how many trained, expert and master skills


class SpacerClass(Struct, frozen=True, omit_defaults=True):
    name: str
    adjustments: dict[str, Adjustment] = {}  # by the sheet's field
    one_stat: Adjustment = 0  # to a stat of the player's choice
    wounds: Annotated[int, Meta(ge=1, le=99)] = 2
    skills: tuple[str, ...] = ()
    picks: tuple[Picks, ...] = ()  # any one of these
    kit: tuple[str, ...] = ()  # lines of gear for a character who is rolled at random

    def __post_init__(self) -> None:
        if not self.adjustments.keys() <= {*STATS, *SAVES}:
            raise ValueError("A class adjusts only stats and saves.")


_NAMES = {
    10: "Archaeology, Art, Athletics, Botany, Chemistry, Computers, Geology, Industrial Equipment, "
    "Jury-Rigging, Linguistics, Mathematics, Military Training, Rimwise, Theology, Zero-G, Zoology",
    15: "Asteroid Mining, Ecology, Explosives, Field Medicine, Firearms, Hacking, Hand-to-Hand Combat, "
    "Mechanical Repair, Mysticism, Pathology, Pharmacology, Physics, Piloting, Psychology, "
    "Wilderness Survival",
    20: "Artificial Intelligence, Command, Cybernetics, Engineering, Exobiology, Hyperspace, Planetology, "
    "Robotics, Sophontology, Surgery, Xenoesotericism",
}
SKILLS = tuple(Skill(name, bonus) for bonus, names in _NAMES.items() for name in names.split(", "))

CLASSES = (
    SpacerClass(
        "Marine",
        {"combat": 10, "body": 10, "fear": 20},
        wounds=3,
        skills=("Military Training", "Athletics"),
        picks=((0, 1, 0), (2, 0, 0)),
        kit=("Carbine 2d10",),
    ),
    SpacerClass(
        "Android",
        {"intellect": 20, "fear": 60},
        one_stat=-10,
        wounds=3,
        skills=("Linguistics", "Computers", "Mathematics"),
        picks=((0, 1, 0), (2, 0, 0)),
        kit=("Pry bar 1d10, melee",),
    ),
    SpacerClass(
        "Scientist",
        {"intellect": 10, "sanity": 30},
        one_stat=5,
        picks=((2, 1, 1),),
        kit=("Flare pistol 1d10",),
    ),
    SpacerClass(
        "Teamster",
        dict.fromkeys(STATS, 5) | dict.fromkeys(SAVES, 10),
        skills=("Industrial Equipment", "Zero-G"),
        picks=((1, 1, 0),),
        kit=("Rivet gun 1d10+2",),
    ),
)
