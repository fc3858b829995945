"""The words of a fight's story, from deeds that are written out."""

import re
from functools import partial
from random import Random
from typing import get_args

import pytest

from campaigns.engine.stories.deeds import Actor, Deed, Verb, deeds_in
from campaigns.engine.stories.naming import Names, row_name
from campaigns.engine.stories.telling import Account
from combat.rules.speed_dice.actions import Action, Slip
from combat.rules.speed_dice.procedure import SPEED_DICE
from combat.rules.story.fight import tell_fight
from combat.rules.story.weapons import Arm, arm
from ships.rules.chase.story import tell_chase
from ships.rules.ship_combat.story import tell_combat
from tests.combat.rules.old_school.kit import Fight, foe, hero

WREN, ODO = Actor("w", "Wren", True), Actor("o", "Odo", True)
OGRE = Actor("ogre", "Ogre")


def mob(name, size):
    return [Actor(f"{name}{n}", f"{name} {n}") for n in range(1, size + 1)]


def opening(*foes):
    return [*(Deed("enter", enemy) for enemy in foes), Deed("round", number=1)]


def fells(who, whom, means="Axe", how=""):
    return [Deed("hit", who, whom, means, how), Deed("fall", whom, number=1)]


def ending(rounds, *standing):
    return [Deed("end", number=rounds), *(Deed("standing", one) for one in standing)]


def told(*deeds, since=0, seed=""):
    return " ".join(sentence.text for sentence in tell_fight(Account(deeds, since, seed), "party"))


@pytest.mark.parametrize(
    ("name", "first", "later"),
    [
        ("Ogre", "an Ogre", "the Ogre"),
        ("Goblin chief", "a Goblin chief", "the Goblin chief"),
        ("bone rat", "a bone rat", "the bone rat"),
        ("Swarm of bats", "a Swarm of bats", "the Swarm of bats"),
        ("The Specimen", "the Specimen", "the Specimen"),
        ("A thing in the vents", "a thing in the vents", "the thing in the vents"),
        ("Grimwald", "Grimwald", "Grimwald"),
        ("Sir Wolf", "Sir Wolf", "Sir Wolf"),
        ("Hob the miller", "Hob the miller", "Hob the miller"),
        ("Unit 7", "Unit 7", "Unit 7"),
    ],
)
def test_a_lone_foe_gets_an_article_unless_it_has_a_name(name, first, later):
    names = Names([Deed("enter", lone := Actor("x", name))])
    assert (names(lone), names(lone)) == (first, later)


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("Hand Axe", Arm("hand axe", " with a hand axe", "cut")),
        ("PULSE RIFLE", Arm("pulse rifle", " with a pulse rifle", "shot")),
        ("SMG", Arm("SMG", " with an SMG", "shot")),
        ("Longsword +1 (mounted)", Arm("longsword", " with a longsword", "cut")),
        ("Claws", Arm("claws")),
        ("Excalibur", Arm("Excalibur")),
        ("Attack", Arm()),
    ],
)
def test_a_weapon_reads_as_english(typed, words):
    assert arm(typed) == words


def test_a_row_is_named_only_by_words():
    rows = ["Broken Rib: [-] on Body saves.", "Bleeding +2.", "You drop what you hold."]
    assert list(map(row_name, rows)) == ["broken rib", "", ""]


def test_a_brush_is_three_sentences_and_folds_its_falls():
    rats = mob("Rat", 3)
    blows = *fells(ODO, rats[0]), *fells(ODO, rats[1]), *fells(WREN, rats[2], "DAGGER")
    assert told(*opening(*rats), *blows, *ending(1, WREN, ODO)) == (
        "The party clashed with three Rats. Odo brought down two of the Rats with an axe, and Wren the last "
        "with a dagger. The fight lasted a single round, and none of the party was hurt."
    )


def test_a_fall_is_told_with_its_cure_and_the_last_foe_with_a_parting_blow():
    cure = Deed("cast", ODO, WREN, "mend"), Deed("heal", ODO, WREN), Deed("rise", WREN, how="spell")
    first = *opening(OGRE), *fells(OGRE, WREN, "Club"), *cure
    second = Deed("round", number=2), *fells(OGRE, ODO, "Club"), *fells(ODO, OGRE)
    assert told(*first, *second, *ending(2, WREN), Deed("lying", ODO)) == (
        "The party clashed with an Ogre. Wren fell to the Ogre's club, but soon got up again thanks to Odo's "
        "Mend. A round later, the Ogre brought Odo down. Odo's parting blow brought down the Ogre. The fight "
        "lasted two rounds. Odo was still down at the end."
    )


def test_foes_that_go_down_together_by_hand_share_a_sentence():
    foes = [*mob("Scav", 2), OGRE, Actor("g", "Grimwald")]
    story = told(*opening(*foes), *(Deed("fall", enemy) for enemy in foes), *ending(1, WREN))
    assert ". Both Scavs, the Ogre and Grimwald went down. " in story


def test_three_who_fell_one_each_are_not_called_like_a_roll():
    rats = mob("Rat", 4)
    blows = *fells(ODO, rats[0]), *fells(WREN, rats[1]), *fells(Actor("p", "Pip", True), rats[2])
    assert "Odo, Wren and Pip brought down three of the Rats between them." in told(*opening(*rats), *blows)


def test_a_spell_that_fells_one_of_a_mob_is_told_and_a_plain_hit_on_one_that_falls_is_not():
    rats = mob("Rat", 5)
    spell = Deed("cast", WREN, rats[0], "magic missile"), *fells(WREN, rats[0], "magic missile", "spell")
    rest = (deed for rat in rats[1:] for deed in fells(ODO if rat in rats[1:3] else WREN, rat))
    story = told(*opening(*rats), Deed("hit", WREN, rats[1], "Dagger"), *spell, *rest, *ending(1, WREN, ODO))
    assert "Magic Missile" in story and "dagger" not in story


def test_a_foe_that_was_added_by_mistake_is_not_counted():
    rats = mob("Rat", 3)
    story = told(*opening(*rats), Deed("gone", rats[2]), *fells(ODO, rats[0]), *ending(1, ODO, rats[1]))
    assert " two Rats. " in story and story.endswith(
        "with one Rat still standing, and none of the party was hurt."
    )


def test_newcomers_are_told_where_they_came_in():
    first, *later = mob("Rat", 3)
    arrival = (Deed("enter", rat) for rat in later)
    story = told(
        *opening(first), *fells(ODO, first), *arrival, Deed("flee", later[0]), Deed("flee", later[1])
    )
    assert story == (
        "The party clashed with a Rat. The Rat fell to Odo's axe, but two more Rats appeared. "
        "The last two Rats broke and ran."
    )


def test_a_horde_gets_no_more_words_than_a_hard_fight():
    random, horde = Random(1), mob("Goblin", 190)
    party = [Actor(f"p{n}", name, True) for n, name in enumerate(["Ash", "Bo", "Cy", "Di", "Ed", "Fay"])]
    deeds = opening(*horde)
    for count, goblin in enumerate(horde[:150], 1):
        deeds += fells(random.choice(party), goblin, how=random.choice(["", "", "", "parry"]))
        deeds += [Deed("round", number=count // 10 + 1)] * (count % 10 == 0)
    story = told(*deeds, *(Deed("flee", goblin) for goblin in horde[150:]), *ending(16, *party))
    assert "In all, 150 of the Goblins fell, and 40 fled." in story
    assert len(story.split()) < 170 and not re.search(r"Goblin \d", story)


@pytest.mark.parametrize("tell", [partial(tell_fight, called="crew"), tell_chase, tell_combat])
def test_deeds_in_any_order_are_told_in_whole_sentences(tell):
    """An archive may hold any deeds at all."""
    random = Random(1)
    cast = [Actor(), WREN, Actor("w", "Wren", True, True), ODO, OGRE, *mob("Rat", 3)]
    hows = ["", "", "spell", "critical", "parry", "cover", "broken", "escape", "board", "evade", "pursue dry"]
    for _ in range(300):
        deeds = [
            Deed(
                random.choice(get_args(Verb)),
                *random.choices(cast, k=2),
                random.choice(["", "Axe"]),
                random.choice(hows),
                random.randint(-1, 3),
            )
            for _ in range(30)
        ]
        story = tell(Account(deeds, random.choice([0, 0, 10])))
        assert all(0 <= sentence.at < len(deeds) and sentence.text[-1] in ".”" for sentence in story)


def test_a_parry_is_told_without_the_weapon_that_a_foe_has_not_shown():
    fight = Fight(SPEED_DICE, hero("Wren", "Dagger"), foe("Knight", "Longsword"))
    fight.press()
    fight.declare(Wren=Slip(Action.PARRY, target="Knight"), Knight=Slip(Action.ATTACK, target="Wren"))
    fight.press({"Wren speed": 4, "Knight speed": 1})
    fight.press({"Knight damage": [1, 1, 1]})
    assert "Longsword" not in fight.heard()
    story = told(*(deed for event in fight.events for deed in deeds_in(event.data)))
    assert story.endswith("Wren parried too late, and was hit by the Knight.")


def test_a_whole_mob_falls_in_the_end_and_not_meanwhile():
    rats = mob("Rat", 5)
    strikers = ODO, ODO, WREN, Actor("t", "Tansy", True), Actor("s", "Sorrel", True)
    falls = [fells(who, rat) for who, rat in zip(strikers, rats, strict=True)]
    falls.insert(4, [Deed("round", number=2), Deed("hit", rats[4], WREN, "Bite")])
    story = told(*opening(*rats), *(deed for deeds in falls for deed in deeds), *ending(2, *strikers))
    assert "In the end, all five Rats" in story
