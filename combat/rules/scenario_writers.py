"""Finished rounds of fighting, as scenario files. Each actor is given only the weapon that they used."""

from itertools import groupby

from msgspec.structs import asdict

from campaigns.engine.played import Played, Table, Written, without_defaults, written_conditions
from campaigns.games.mothership.spacers import SAVES, STATS, Cover, Spacer
from campaigns.games.old_school.adventurers import ABILITIES, Adventurer
from campaigns.games.old_school.adventurers import SAVES as SAVE_FIELDS
from campaigns.games.old_school.arms import SHIELD, Weapon, weapon_named
from campaigns.games.old_school.spell_lines import spell_line
from campaigns.games.old_school.spell_slots import spell_named
from campaigns.games.old_school.spells import Spell
from campaigns.party.rules.classes import AdventurerClasses
from combat.rules.morale.modifiers import in_force, modifiers_for
from combat.rules.mothership.declarations import ELSEWHERE, OTHER, Declaration, weapon_of, weapon_to_reload
from combat.rules.old_school.settings import MORALE_MODE
from combat.rules.old_school.skirmish import Skirmish
from combat.rules.old_school.turns import TurnAction
from combat.rules.old_school.wielding import UNARMED, Arm, chosen_arm
from combat.rules.speed_dice.actions import SHORTEST_CHARGE, Action, Slip
from combat.rules.speed_dice.orders import CountRulings


def write_mothership(played: Played) -> Written:
    present = [spacer for spacer in played.before.all(Spacer) if spacer.present]
    declared = {spacer.id: played.answers[spacer.id] for spacer in present if spacer.id in played.answers}
    harm = ("health", "wounds", "stress", "armor", "cover", "down")
    return Written(
        actors=[_spacer(played, spacer, declared.get(spacer.id, Declaration())) for spacer in present],
        round={
            "declare": {
                played.name(id): _declaration(played, declaration) for id, declaration in declared.items()
            }
        },
        expect={
            played.name(spacer.id): {key: getattr(played.ended(spacer), key) for key in harm}
            for spacer in present
        },
    )


def _spacer(played: Played, spacer: Spacer, declaration: Declaration) -> Table:
    weapon = weapon_to_reload(spacer, declaration) or weapon_of(spacer, declaration)
    keys = ("side", "group", "npc", *STATS, *SAVES, "instinct", "wounds", "max_wounds", "stress", "armor")
    actor = {key: getattr(spacer, key) for key in ("name", *keys, "reduction", "cover", "quick")}
    actor |= {"name": played.name(spacer.id), "damage": weapon.damage}
    actor |= {"melee": weapon.melee, "anti_armor": weapon.anti_armor}
    actor |= {"shots": weapon.left, "max_shots": weapon.shots, "targets": weapon.targets}
    actor |= {"wound": weapon.wound, "wound_edge": weapon.wound_edge}
    actor |= {"bleeding": spacer.bleeding, "conditions": written_conditions(spacer)}
    if spacer.max_health:
        actor |= {"health": spacer.max_health - spacer.health_lost, "max_health": spacer.max_health}
    usual = {
        "wounds": 0,
        "max_wounds": 2,
        "stress": 2,
        "armor": 0,
        "reduction": 0,
        "bleeding": 0,
        "targets": 1,
    }
    return without_defaults(actor, cover=Cover.NONE, **usual)


def _declaration(played: Played, declaration: Declaration) -> Table:
    victims = played.names(declaration.victims)
    acts = bool(victims) or declaration.action == OTHER
    table: Table = {"attack": victims[0] if len(victims) == 1 else victims, "reload": declaration.reloads}
    table["priority"] = declaration.priority
    table["take_cover"] = Cover.NONE if declaration.move == ELSEWHERE else declaration.move
    if declaration.action == OTHER:
        table |= {"other": declaration.text or "Something else", "check": declaration.check}
    return without_defaults(
        table | ({"skill": declaration.skill, "edge": declaration.edge} if acts else {}), skill=0
    )


def write_morale(played: Played) -> Written:
    fight, present = _fight(played)
    modifiers = modifiers_for(played.boards[0], played.scene.round)
    deeds: dict[str, TurnAction] = {
        id: deed for id, deed in played.answers.items() if deed.action == "attack" or deed.spell
    }
    personal = modifiers.personal if played.scene.rules[MORALE_MODE] == "players" else {}
    actors, declared = [], {}
    for fighter in present:
        deed = deeds.get(fighter.id, TurnAction())
        arm = chosen_arm(fighter, fight, deed.weapon, deed.mounted)
        is_plain = len(arm.blows) == 1 and not arm.weapon.bonus and not arm.weapon.giant
        is_plain &= not (arm.weapon.missile and (fighter.strength or fighter.dexterity))
        nerve = {"morale": fighter.morale, "leader": fighter.leader, "mindless": fighter.mindless}
        actors.append(
            _combatant(
                played, fighter, nerve | ({"damage": arm.weapon.damage} if is_plain else _armed(fighter, arm))
            )
        )
        said: Table = {"attack": played.name(deed.target)}
        if deed.spell:
            said = {"spell": deed.spell, "targets": played.names(deed.spell_targets)}
        said["modifier"] = personal.get(fighter.id, 0)
        declared[played.name(fighter.id)] = without_defaults(said, modifier=0)
    in_roster_order = list(deeds) == [fighter.id for fighter in present if fighter.id in deeds]
    round = {
        "modifier": sum(in_force(played.boards[0], fight, modifiers).values()),
        "surprise": modifiers.surprise,
        "cramped": fight.cramped,
        "acting": None if in_roster_order else played.names(deeds),
        "declare": without_defaults(declared),
    }
    return Written(actors=actors, round=without_defaults(round, modifier=0), expect=_wounds(played, present))


def write_speed_dice(played: Played) -> Written:
    fight, present = _fight(played)
    slips: dict[str, Slip] = {
        fighter.id: played.answers[fighter.id] for fighter in present if fighter.id in played.answers
    }
    rulings = played.after.find(f"marks-{played.scene.round}", CountRulings) or CountRulings(id="", name="")
    actors = []
    for fighter in present:
        arm = chosen_arm(fighter, fight, slips[fighter.id].weapon if fighter.id in slips else "")
        shield = fighter.shield and (fighter.shield == SHIELD or asdict(fighter.shield))
        actors.append(
            _combatant(played, fighter, {"hd": fighter.hit_dice, "shield": shield, **_armed(fighter, arm)})
        )
    declared = {played.name(id): _slip(played, id, slip, rulings) for id, slip in slips.items()}
    cramped = played.after.get(fight.id, Skirmish).cramped
    return Written(
        actors=actors, round={"cramped": cramped, "declare": declared}, expect=_wounds(played, present)
    )


def _slip(played: Played, id: str, slip: Slip, rulings: CountRulings) -> Table:
    named = played.names(rulings.targets.get(id, slip.named or slip.spell_targets))
    several = slip.action is Action.CLEAVE or slip.spell
    table = {
        "action": slip.action,
        "spell": slip.spell,
        **({"targets": named} if several else {"target": "".join(named[:1])}),
        "guard": played.names(slip.guard) if slip.action is Action.BLOCK else None,
        "distance": slip.distance,
        "mounted": slip.mounted,
        "die": played.after.get(played.scene.id, Skirmish).own_actions.get(slip.own),
        "partners": played.names(slip.partners),
        "if_alone": slip.if_alone if slip.partners else None,
        "interrupted": rulings.interrupted.get(id),
    }
    return without_defaults(table, distance=SHORTEST_CHARGE, if_alone="go")


def _fight(played: Played) -> tuple[Skirmish, list[Adventurer]]:
    present = [fighter for fighter in played.before.all(Adventurer) if fighter.present]
    return played.before.get(played.scene.id, Skirmish), present


def _combatant(played: Played, fighter: Adventurer, more: Table) -> Table:
    actor = {
        "name": played.name(fighter.id),
        "side": fighter.side,
        "group": fighter.group,
        "npc": fighter.npc,
    }
    numbers = {"hp": None if fighter.max_hp is None else fighter.hp, "ac": fighter.ac, "bonus": fighter.bonus}
    return without_defaults(
        {**actor, **numbers, "damage_bonus": fighter.damage_bonus, **more}, bonus=0, damage_bonus=0, hd=1
    ) | _scores_and_spells(played, fighter)


def _scores_and_spells(played: Played, fighter: Adventurer) -> Table:
    """Their scores and conditions, the spell that they cast, and what this round's spells need of them."""
    cast: dict[str, Spell] = {
        id: spell
        for id, answer in played.answers.items()
        if (caster := played.before.find(id, Adventurer)) and (spell := spell_named(caster, answer.spell))
    }
    saves = sorted({spell.save for spell in cast.values()} & SAVE_FIELDS.keys())
    table = {field: getattr(fighter, field) for field in (*ABILITIES, *saves)}
    table["max_hp"] = fighter.max_hp if any(spell.healing for spell in cast.values()) else None
    if fighter.id in cast:
        calling = AdventurerClasses(played.before).of(fighter)
        table |= {"class": calling and calling.name, "spells": [spell_line(cast[fighter.id])]}
    table["conditions"] = written_conditions(fighter)
    return without_defaults(table)


def _armed(fighter: Adventurer, arm: Arm) -> Table:
    if arm.name == UNARMED:
        return {}
    if len(arm.blows) == 1:
        usual = asdict(Weapon(""))
        is_listed = arm.weapon == weapon_named(arm.weapon.name)
        return {"weapon": arm.weapon.name if is_listed else without_defaults(asdict(arm.weapon), **usual)}
    lines = [(blow, len(list(same))) for blow, same in groupby(arm.blows)]
    return {
        "attacks": [
            without_defaults(
                {
                    "name": blow.name,
                    "damage": blow.damage,
                    "count": count,
                    "bonus": fighter.bonus + blow.bonus,
                },
                count=1,
                bonus=fighter.bonus,
            )
            for blow, count in lines
        ]
    }


def _wounds(played: Played, present: list[Adventurer]) -> dict[str, Table]:
    ended: list[Adventurer] = [played.ended(fighter) for fighter in present]
    return {
        played.name(fighter.id): without_defaults({"hp": None if fighter.max_hp is None else fighter.hp})
        | {"down": fighter.down}
        for fighter in ended
    }
