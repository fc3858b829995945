"""The Mothership round as stages: who declares when, and in whose sight."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from campaigns.engine.creatures import Side
from campaigns.engine.dice import Dice
from campaigns.engine.events import EVERYONE, Event, Viewer
from campaigns.engine.house_rules import Setting
from campaigns.engine.pieces import Scene
from campaigns.engine.procedure import Outcome, Play, Procedure
from campaigns.engine.prompts import Button, Prompt, Stage
from campaigns.engine.words import counted, head_count, listed, roll_call, short
from campaigns.games.mothership.spacers import Cover, Spacer
from combat.rules.mothership import beats, declarations, slip_fields
from combat.rules.mothership.declarations import Declaration

ORDER = "mothership#who-declares-first"

DECLARES_FIRST = Setting(
    "declares_first",
    "Who declares first",
    {
        "warden": "The Warden",
        "players": "The players",
        "roll": "Whichever side rolls lower on a d10, each round",
    },
    ORDER,
)
DECLARATIONS = Setting(
    "declarations",
    "The players' declarations are",
    {
        "sealed": "Sealed until the reveal",
        "open": "Open, and Priority can be added until the Warden resolves",
    },
    "mothership#the-round",
)

# The Warden leads with FOES, PARTY and perhaps QUICK. The players lead with PARTY_FIRST, then FOES_LAST.
FOES, PARTY, QUICK, PARTY_FIRST, FOES_LAST, DONE = (
    "foes",
    "party",
    "quick",
    "party-first",
    "foes-last",
    "done",
)
_ADDED_PRIORITY = "/priority"

FightPlay = Play[Scene, Declaration]


class MothershipRound(Procedure[Scene, Declaration]):
    key = "mothership"
    title = "Mothership fight"
    scene_type = Scene
    answer_type = Declaration
    settings = (DECLARES_FIRST, DECLARATIONS, beats.CRITICAL_SUCCESS, beats.CRITICAL_FAILURE)

    def stage(self, play: FightPlay) -> Stage:
        key = play.scene.stage
        if key in (Scene.SETUP, DONE):
            return _between_rounds(play)
        players_turn, last = key in (PARTY, PARTY_FIRST), _after(play) == DONE
        sealed = players_turn and play.rules[DECLARATIONS] == "sealed"
        button = (
            "Reveal"
            if sealed
            else "Resolve"
            if last
            else "Ask the players"
            if key == FOES
            else "Now the foes"
        )
        return Stage(
            key=key,
            title="Slips down" if sealed else "The party declares" if players_turn else "The foes declare",
            buttons=(Button(button),),
            prompts=_prompts(play, sealed),
            advice="" if players_turn else "Declare in the open. A foe with no declaration does nothing.",
        )

    def check(self, play: FightPlay, prompt: Prompt, answer: Declaration) -> None:
        declarations.check_declaration(play.board.get(prompt.who, Spacer), answer)

    def describe(self, play: FightPlay, prompt: Prompt, answer: Declaration) -> str:
        if prompt.key.endswith(_ADDED_PRIORITY):
            return "Try for Priority." if answer.priority else "No Priority."
        return declarations.describe(play.board.get(prompt.who, Spacer), answer, play.board)

    def resolve(self, play: FightPlay, dice: Dice) -> Outcome:
        if play.scene.stage in (Scene.SETUP, DONE):
            return _open_round(play, dice)
        board = play.board.put(replace(play.scene, stage=(following := _after(play))))
        if following == DONE:
            return beats.resolve_round(board, _declared(play), dice, play.rules)
        return Outcome(board, [Event(EVERYONE, text, ORDER) for text in _announcement(play, following)])

    def view(self, play: FightPlay, viewer: Viewer) -> None:
        return None

    def summary(self, play: FightPlay, history: Sequence[Event]) -> str:
        foes = [one for one in play.board.all(Spacer) if one.side is Side.FOES and not one.hidden]
        if not play.scene.round:
            return ""
        enemy = head_count(one.name for one in foes) or "their foes"
        sentences = [f"The crew fought {enemy} for {counted(play.scene.round, 'round')}."]
        if turning := next((one for one in history if one.kind in ("down", "panic")), None):
            how = "panicked" if turning.kind == "panic" else "went down"
            current = f"{turning.data['name']} {how}."
            sentences.append(f"It turned when {current}" if play.scene.round > 1 else current)
        elif hurts := [one.data for one in history if one.kind == "hurt"]:
            worst = max(hurts, key=lambda hurt: hurt["damage"])
            sentences.append(f"{worst['name']} had the worst of it, taking {worst['damage']} in one beat.")
        if fallen := [
            one.name for one in play.board.all(Spacer) if one.is_character and one.present and one.down
        ]:
            sentences.append(f"At the end {listed(fallen)} lay still.")
        elif foes and all(one.down for one in foes):
            sentences.append("No foe was left standing.")
        return " ".join(sentences)

    def close(self, play: FightPlay, history: Sequence[Event]) -> Outcome:
        covered = [one for one in play.board.all(Spacer) if one.cover is not Cover.NONE]
        board = play.board.put(*(replace(one, cover=Cover.NONE) for one in covered))
        return Outcome(board, super().close(play, history).events)

    def roller(self, play: FightPlay, who: str) -> str:
        if who != Side.PARTY:
            return who
        return next((one.id for one in _acting(play) if one.is_character), who)


def _acting(play: FightPlay) -> list[Spacer]:
    return [one for one in play.board.all(Spacer) if one.standing and one.from_round <= play.scene.round]


def _declarers(play: FightPlay, stage: str) -> list[Spacer]:
    if stage in (PARTY, PARTY_FIRST):
        return [one for one in _acting(play) if one.side is Side.PARTY]
    foes = [one for one in _acting(play) if one.side is Side.FOES]
    if stage == FOES_LAST:
        return foes
    # A foe that has declared in the open does not get a second go by being marked quick.
    early = {key for key in play.answers if stage == QUICK and play.scene.stage == PARTY}
    return [one for one in foes if one.quick == (stage == QUICK) and one.id not in early]


def _after(play: FightPlay) -> str:
    following = {FOES: PARTY, PARTY: QUICK, PARTY_FIRST: FOES_LAST}.get(play.scene.stage, DONE)
    return following if following in (PARTY, DONE) or _declarers(play, following) else DONE


def _between_rounds(play: FightPlay) -> Stage:
    foes = [one for one in play.board.all(Spacer) if one.side is Side.FOES and one.standing]
    if play.scene.stage == Scene.SETUP:
        advice = "" if foes else "Add the foes first, or begin without any."
        return Stage(
            key=Scene.SETUP, title="Get ready", buttons=(Button("Begin"),), advice=advice, opens_round=True
        )
    advice = "" if foes else "No foe is standing in sight. End the scene, or play on."
    return Stage(key=DONE, title="Results", buttons=(Button("Next round"),), advice=advice, opens_round=True)


def _open_round(play: FightPlay, dice: Dice) -> Outcome:
    events = [Event(EVERYONE, f"Round {play.scene.round}", tone="heading")]
    players_first = play.rules[DECLARES_FIRST] == "players"
    if play.rules[DECLARES_FIRST] == "roll":
        party, foes = (dice.roll(side.value, "initiative", 10) for side in Side)
        players_first = party < foes
        first = "The players declare" if players_first else "The Warden declares"
        events.append(Event(EVERYONE, f"The party rolls {party}, the foes {foes}. {first} first.", ORDER))
    stage = PARTY_FIRST if players_first else FOES if _declarers(play, FOES) else PARTY
    return Outcome(play.board.put(replace(play.scene, stage=stage)), events)


def _announcement(play: FightPlay, following: str) -> list[str]:
    if following == PARTY:
        return []
    if following == FOES_LAST:
        return ["The party's declarations are face up and locked. The foes declare."]
    quick = listed(one.name for one in _declarers(play, QUICK))
    return [f"All other declarations are face up and locked. Quick enough to answer them: {quick}."]


def _declared(play: FightPlay) -> dict[str, Declaration]:
    declared = {key: answer for key, answer in play.answers.items() if not key.endswith(_ADDED_PRIORITY)}
    for key, declaration in declared.items():
        if (added := play.answers.get(key + _ADDED_PRIORITY)) and added.priority:
            declared[key] = replace(declaration, priority=True)
    return declared


def _prompts(play: FightPlay, sealed: bool) -> tuple[Prompt, ...]:
    stage, spacers = play.scene.stage, play.board.all(Spacer)
    aims = {one.id: answer.victim for one in spacers if one.standing and (answer := play.answers.get(one.id))}
    names = {one.id: one.name for one in spacers if not one.hidden}
    declaring = _declarers(play, stage)
    # Only the other side's aims are hinted, so a form does not change as its own side declares.
    own = {one.id for one in declaring}
    doing = {
        who: f"aiming at {short(names[aim], 16)}"
        for who, aim in aims.items()
        if aim in names and who not in own
    }
    aiming = defaultdict(list)
    for who, aim in aims.items():
        aiming[aim].append(short(names[who]))
    standing = slip_fields.targets(spacers, doing)
    quick = [one.name for one in _declarers(play, QUICK)] if stage == PARTY else []
    prompts = [
        Prompt(
            key=one.id,
            who=one.id,
            name=one.name,
            fields=slip_fields.fields(one, standing),
            holders=(one.id,) if one.is_character else (),
            sealed=sealed,
            group=one.group if one.side is Side.FOES else "",
            alerts=_alerts(aiming[one.id], quick) if one.is_character else (),
        )
        for one in declaring
    ]
    if stage in (QUICK, FOES_LAST) and play.rules[DECLARATIONS] == "open":
        prompts += _added_priority(play, aiming)
    return tuple(prompts)


def _alerts(aiming: list[str], quick: list[str]) -> tuple[str, ...]:
    alerts = [f"{roll_call(aiming)} {'is' if len(aiming) == 1 else 'are'} aiming at YOU"] if aiming else []
    return (*alerts, *([f"{listed(quick)} will see your slip before declaring"] if quick else []))


def _added_priority(play: FightPlay, aiming: Mapping[str, list[str]]) -> list[Prompt]:
    return [
        Prompt(
            key=one.id + _ADDED_PRIORITY,
            who=one.id,
            name=one.name,
            fields=(slip_fields.priority_field(one),),
            holders=(one.id,),
            sealed=False,
            repeatable=False,
            optional=True,
            alerts=_alerts(aiming[one.id], []),
        )
        for one in _acting(play)
        if one.is_character and (answer := play.answers.get(one.id)) and not answer.priority
    ]
