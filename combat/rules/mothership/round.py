"""The Mothership round as stages: who declares when, and who sees it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from random import Random

from msgspec.structs import replace

from campaigns.engine.creatures import Side
from campaigns.engine.dice import Dice
from campaigns.engine.events import EVERYONE, Event, Viewer
from campaigns.engine.house_rules import Setting
from campaigns.engine.pieces import Board, Scene
from campaigns.engine.procedure import Outcome, Play, Procedure
from campaigns.engine.prompts import Button, Prompt, Stage
from campaigns.engine.stand_ins import Known, Wishes
from campaigns.engine.stories.deeds import round_heading
from campaigns.engine.stories.telling import Account, Sentence
from campaigns.engine.words import counted, head_count, listed, roll_call, short
from campaigns.games.mothership.offers import without_settled_offers
from campaigns.games.mothership.spacers import Cover, Spacer
from combat.rules.mothership import beats, cover, declarations, priority, slip_fields, stand_in
from combat.rules.mothership.bleeding import still_bleeding
from combat.rules.mothership.declarations import Declaration
from combat.rules.story.fight import tell_fight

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
FOES, PARTY, QUICK = "foes", "party", "quick"
PARTY_FIRST, FOES_LAST = "party-first", "foes-last"
DONE = "done"
_ADDED_PRIORITY = "/priority"

FightPlay = Play[Scene, Declaration]


class MothershipRound(Procedure[Scene, Declaration]):
    key = "mothership"
    title = "Mothership fight"
    scene_type = Scene
    answer_type = Declaration
    settings = (
        DECLARES_FIRST,
        DECLARATIONS,
        priority.CRITICAL_SUCCESS,
        priority.CRITICAL_FAILURE,
        cover.FIRING_FROM_COVER,
    )

    def stage(self, play: FightPlay) -> Stage:
        key = play.scene.stage
        if key in (Scene.SETUP, DONE):
            return _between_rounds(play)
        players_turn = key in (PARTY, PARTY_FIRST)
        sealed = players_turn and play.rules[DECLARATIONS] == "sealed"
        title = "The party declares" if players_turn else "The foes declare"
        if sealed:
            title, button = "Slips down", "Reveal"
        elif _next_stage(play) == DONE:
            button = "Resolve"
        else:
            button = "Ask the players" if key == FOES else "Now the foes"
        return Stage(
            key=key,
            title=title,
            buttons=(Button(button),),
            prompts=_prompts(play, sealed),
            advice="" if players_turn else "Declare in the open. A foe with no declaration does nothing.",
        )

    def check(self, play: FightPlay, prompt: Prompt, answer: Declaration) -> None:
        declarations.check_declaration(play.board.get(prompt.who, Spacer), answer, play.board)

    def stand_in(self, known: Known, random: Random) -> Wishes:
        return stand_in.choose(known, random)

    def describe(self, play: FightPlay, prompt: Prompt, answer: Declaration) -> str:
        if prompt.key.endswith(_ADDED_PRIORITY):
            return "Try for Priority." if answer.priority else "No Priority."
        return declarations.describe(play.board.get(prompt.who, Spacer), answer, play.board)

    def resolve(self, play: FightPlay, dice: Dice) -> Outcome:
        if play.scene.stage in (Scene.SETUP, DONE):
            return _open_round(play, dice)
        board = play.board.put(replace(play.scene, stage=(following := _next_stage(play))))
        if following == DONE:
            return beats.resolve_round(board, _declared(play), dice, play.rules)
        return Outcome(board, [Event(EVERYONE, text, ORDER) for text in _announcement(play, following)])

    def view(self, play: FightPlay, viewer: Viewer) -> None:
        return None

    def summary(self, play: FightPlay, history: Sequence[Event]) -> str:
        foes = [spacer for spacer in play.board.all(Spacer) if spacer.side is Side.FOES and not spacer.hidden]
        if not (rounds := self.rounds_played(play, history)):
            return ""
        enemy = head_count(foe.name for foe in foes) or "their foes"
        sentences = [f"The crew fought {enemy} for {counted(rounds, 'round')}."]
        if turning := next((event for event in history if event.kind in ("down", "panic")), None):
            how = "panicked" if turning.kind == "panic" else "went down"
            what_happened = f"{turning.data['name']} {how}."
            sentences.append(f"It turned when {what_happened}" if rounds > 1 else what_happened)
        elif hurts := [event.data for event in history if event.kind == "hurt"]:
            worst = max(hurts, key=lambda hurt: hurt["damage"])
            sentences.append(f"{worst['name']} had the worst of it, taking {worst['damage']} in one beat.")
        if fallen := [
            spacer.name
            for spacer in play.board.all(Spacer)
            if spacer.is_character and spacer.present and spacer.down
        ]:
            sentences.append(f"At the end {listed(fallen)} lay still.")
        elif foes and all(foe.down for foe in foes):
            sentences.append("No foe was left standing.")
        return " ".join(sentences)

    def is_round_played(self, play: FightPlay) -> bool:
        return play.scene.stage == DONE

    def story(self, account: Account) -> list[Sentence]:
        return tell_fight(account, "crew")

    def close(self, play: FightPlay, history: Sequence[Event]) -> Outcome:
        covered = [spacer for spacer in play.board.all(Spacer) if spacer.cover is not Cover.NONE]
        board = play.board.put(*(replace(spacer, cover=Cover.NONE) for spacer in covered))
        events = [*super().close(play, history).events, *still_bleeding(board)]
        return Outcome(without_settled_offers(board), events)

    def roller(self, play: FightPlay, who: str) -> str:
        if who != Side.PARTY:
            return who
        return next((spacer.id for spacer in _acting(play) if spacer.is_character), who)


def fight_on(board: Board) -> Scene | None:
    return board.scene if board.scene and board.scene.procedure == MothershipRound.key else None


def is_fighting(board: Board, spacer: Spacer) -> bool:
    """Whether their actions go by rounds: one is being played, or one is over and a foe still stands."""
    if (scene := fight_on(board)) is None or scene.stage == Scene.SETUP or not spacer.present:
        return False
    return scene.stage != DONE or any(other.transient and other.standing for other in board.all(Spacer))


def _acting(play: FightPlay) -> list[Spacer]:
    return [
        spacer
        for spacer in play.board.all(Spacer)
        if spacer.standing and spacer.from_round <= play.scene.round
    ]


def _declarers(play: FightPlay, stage: str) -> list[Spacer]:
    """Those who declare in this stage."""
    if stage in (PARTY, PARTY_FIRST):
        return [spacer for spacer in _acting(play) if spacer.side is Side.PARTY]
    foes = [spacer for spacer in _acting(play) if spacer.side is Side.FOES]
    if stage == FOES_LAST:
        return foes
    # A foe that has declared in the open does not get a second go by being marked quick.
    early = {key for key in play.answers if stage == QUICK and play.scene.stage == PARTY}
    return [foe for foe in foes if foe.quick == (stage == QUICK) and foe.id not in early]


def _next_stage(play: FightPlay) -> str:
    following = {FOES: PARTY, PARTY: QUICK, PARTY_FIRST: FOES_LAST}.get(play.scene.stage, DONE)
    return following if following in (PARTY, DONE) or _declarers(play, following) else DONE


def _between_rounds(play: FightPlay) -> Stage:
    foes = [spacer for spacer in play.board.all(Spacer) if spacer.side is Side.FOES and spacer.standing]
    if play.scene.stage == Scene.SETUP:
        advice = "" if foes else "Add the foes first, or begin without any."
        return Stage(
            key=Scene.SETUP, title="Get ready", buttons=(Button("Begin"),), advice=advice, opens_round=True
        )
    advice = "" if foes else "No foe is standing in sight. End the scene, or play on."
    return Stage(key=DONE, title="Results", buttons=(Button("Next round"),), advice=advice, opens_round=True)


def _open_round(play: FightPlay, dice: Dice) -> Outcome:
    events = [round_heading(play.scene.round)]
    players_first = play.rules[DECLARES_FIRST] == "players"
    if play.rules[DECLARES_FIRST] == "roll":
        party, foes = (dice.roll(side.value, "initiative", 10) for side in Side)
        players_first = party < foes
        first = "The players declare" if players_first else "The Warden declares"
        events.append(Event(EVERYONE, f"The party rolls {party}, the foes {foes}. {first} first.", ORDER))
    warden_leads_with = FOES if _declarers(play, FOES) else PARTY
    stage = PARTY_FIRST if players_first else warden_leads_with
    return Outcome(without_settled_offers(play.board).put(replace(play.scene, stage=stage)), events)


def _announcement(play: FightPlay, following: str) -> list[str]:
    if following == PARTY:
        return []
    if following == FOES_LAST:
        return ["The party's declarations are face up and locked. The foes declare."]
    quick = listed(foe.name for foe in _declarers(play, QUICK))
    return [f"All other declarations are face up and locked. Quick enough to answer them: {quick}."]


def _declared(play: FightPlay) -> dict[str, Declaration]:
    declared = {key: answer for key, answer in play.answers.items() if not key.endswith(_ADDED_PRIORITY)}
    for key, declaration in declared.items():
        if (added := play.answers.get(key + _ADDED_PRIORITY)) and added.priority:
            declared[key] = replace(declaration, priority=True)
    return declared


def _prompts(play: FightPlay, sealed: bool) -> tuple[Prompt, ...]:
    stage, spacers = play.scene.stage, play.board.all(Spacer)
    aims = {
        spacer.id: answer.victims
        for spacer in spacers
        if spacer.standing and (answer := play.answers.get(spacer.id))
    }
    names = {spacer.id: spacer.name for spacer in spacers if not spacer.hidden}
    declaring = _declarers(play, stage)
    # Only the other side's aims are hinted, so a form does not change as its own side declares.
    own = {spacer.id for spacer in declaring}
    doing = {
        who: f"aiming at {roll_call(seen)}"
        for who, victims in aims.items()
        if who not in own and (seen := [short(names[victim], 16) for victim in victims if victim in names])
    }
    aiming = defaultdict(list)
    for who, victims in aims.items():
        for victim in victims:
            aiming[victim].append(short(names[who]))
    standing, best = slip_fields.targets(spacers, doing), cover.best_cover(play.board)
    quick = [foe.name for foe in _declarers(play, QUICK)] if stage == PARTY else []
    prompts = [
        Prompt(
            key=spacer.id,
            who=spacer.id,
            name=spacer.name,
            fields=slip_fields.fields(spacer, standing, best),
            holders=(spacer.id,) if spacer.is_character else (),
            sealed=sealed,
            group=spacer.group if spacer.side is Side.FOES else "",
            alerts=_alerts(aiming[spacer.id], quick) if spacer.is_character else (),
        )
        for spacer in declaring
    ]
    if stage in (QUICK, FOES_LAST) and play.rules[DECLARATIONS] == "open":
        prompts += _added_priority(play, aiming)
    return tuple(prompts)


def _alerts(aiming: list[str], quick: list[str]) -> tuple[str, ...]:
    alerts = []
    if aiming:
        alerts.append(f"{roll_call(aiming)} {'is' if len(aiming) == 1 else 'are'} aiming at YOU")
    if quick:
        alerts.append(f"{listed(quick)} will see your slip before declaring")
    return tuple(alerts)


def _added_priority(play: FightPlay, aiming: Mapping[str, list[str]]) -> list[Prompt]:
    """Prompts that let characters who declared in the open still try for Priority."""
    return [
        Prompt(
            key=spacer.id + _ADDED_PRIORITY,
            who=spacer.id,
            name=spacer.name,
            fields=(slip_fields.priority_field(spacer),),
            holders=(spacer.id,),
            sealed=False,
            repeatable=False,
            optional=True,
            alerts=_alerts(aiming[spacer.id], []),
        )
        for spacer in _acting(play)
        if spacer.is_character and (answer := play.answers.get(spacer.id)) and not answer.priority
    ]
