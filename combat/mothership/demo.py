"""The Mothership demo: a crew of three, and an ambush that is ready for them."""

from msgspec.structs import replace

from campaigns.engine.creatures import Side
from campaigns.engine.pieces import Scene
from campaigns.engine.procedure import Outcome
from campaigns.engine.sheet_entries import Item
from campaigns.games.mothership.spacers import SAVES, STATS, Cover, Skill, Spacer, Weapon
from campaigns.table.boards import write_board
from campaigns.table.models import Plan
from campaigns.table.state import TableState
from campaigns.tokens import new_id
from combat.rules.mothership.round import MothershipRound

# Strength, Speed, Intellect, Combat, Sanity, Fear, Body, Health and armour; then weapons and skills.
_CREW = {
    "Alice": (
        (36, 35, 32, 40, 24, 38, 33, 15, 3),
        (Weapon("Carbine", "2d10"), Weapon("Boarding axe", "2d10", melee=True)),
        (Skill("Firearms", 15), Skill("Athletics")),
    ),
    "Bob": (
        (41, 30, 37, 30, 29, 27, 35, 14, 1),
        (Weapon("Rivet gun", "1d10+2"), Weapon("Hull cutter", "3d10", melee=True, anti_armor=True)),
        (Skill("Piloting", 15), Skill("Jury-rigging")),
    ),
    "Dr. Imre": (
        (28, 39, 47, 27, 52, 22, 21, 12, 1),
        (Weapon("Flare pistol", "1d10"), Weapon("Scalpel", "1d5", melee=True)),
        (Skill("Surgery", 20), Skill("Chemistry")),
    ),
}
_CLASSES = {"Alice": "Marine", "Bob": "Teamster", "Dr. Imre": "Scientist"}
_GEAR = {
    "Alice": (Item("Flak vest", armour=3, worn=True), Item("Stimpak", 2), Item("Flashlight")),
    "Bob": (Item("Work coveralls", armour=1, worn=True), Item("Patch kit", uses=3)),
    "Dr. Imre": (Item("Lab coat", armour=1, worn=True), Item("First aid kit", uses=4)),
}
_NUMBERS = (*STATS, *SAVES, "max_health", "armor")


def fill(state: TableState) -> None:
    crew = [
        replace(
            Spacer(id=new_id(), name=name, calling=_CLASSES[name], weapons=weapons, skills=skills),
            **dict(zip(_NUMBERS, numbers, strict=True)),
            minimum_stress=2,
            items=_GEAR[name],
        )
        for name, (numbers, weapons, skills) in _CREW.items()
    ]
    state.step("The crew signs on", Outcome(state.board.put(*crew)))
    hunters = [
        _foe("Hunter A", Weapon("Riot shotgun", "2d10"), group="Hunters", cover=Cover.NONE),
        _foe("Hunter B", Weapon("Pistol", "1d10"), group="Hunters", cover=Cover.INSIGNIFICANT),
        _foe("Rafter drone", Weapon("Arc probe", "1d10", melee=True), hidden=True),
    ]
    scene = Scene(id=new_id(), name="Warehouse ambush", procedure=MothershipRound.key)
    Plan.objects.create(campaign=state.campaign, name=scene.name, pieces=write_board([scene, *hunters]))


def _foe(
    name: str, weapon: Weapon, *, group: str = "", cover: Cover = Cover.NONE, hidden: bool = False
) -> Spacer:
    return Spacer(
        id=new_id(),
        name=name,
        side=Side.FOES,
        group=group,
        hidden=hidden,
        cover=cover,
        combat=45,
        instinct=30,
        max_health=0,
        max_wounds=1 if hidden else 2,
        weapons=(weapon,),
    )
