"""A check, save or other roll that is waiting on a character's phone, in a round or out of one."""

from enum import StrEnum

from msgspec.structs import replace

from campaigns.engine.conditions import RollEdge, edge_for
from campaigns.engine.creatures import Creature
from campaigns.engine.dice import Dice, TableDice, Wanted
from campaigns.engine.events import EVERYONE, WARDEN, Audience, Event, Tone, half_secret, private_to
from campaigns.engine.house_rules import HouseRules
from campaigns.engine.notation import Edge, Expression, Term, net_edge, parse
from campaigns.engine.pieces import Board, Piece
from campaigns.engine.procedure import Outcome
from campaigns.engine.result_cards import ResultCard
from campaigns.engine.stories.deeds import Deed, actor, noting
from campaigns.engine.words import listed
from campaigns.games.mothership.checks import Grade, roll_check
from campaigns.games.mothership.lasting import rested
from campaigns.games.mothership.offers import Offer, with_offers
from campaigns.games.mothership.spacers import (
    REST,
    SKILL_BONUSES,
    Spacer,
    after_check,
    check_card,
    panic_check,
)
from campaigns.games.mothership.wounds import HARMS, UNTYPED, Harm, wound_roll

PANIC, WOUND = "panic", "wound"
ONLY_CHARACTERS = {PANIC: "Panic checks", REST: "rest saves"}
_AFTER_A_CRITICAL = "a critical failure"
ANY_DICE = "roll"  # the name of a call for dice that are on no sheet


class Secrecy(StrEnum):
    OPEN = ""
    PRIVATE = "private"  # between the Warden and the roller's player
    SECRET = "secret"  # the Warden rolls it, and the player learns nothing


class Call(Piece, frozen=True, kw_only=True, tag="call"):
    """A roll that a creature has been asked to make. Its name is its title, such as "Fear save"."""

    who: str
    stat: str  # a number on the sheet, PANIC, REST or WOUND
    edge: Edge = Edge.NONE
    reason: str = ""
    for_foe: bool = False
    secrecy: Secrecy = Secrecy.OPEN
    own: bool = False  # it comes of a tap on their own sheet, and nobody asked for it

    @property
    def on_phone(self) -> bool:
        """Whether the roller's player is told of it."""
        return self.secrecy is not Secrecy.SECRET

    @property
    def rule(self) -> str:
        return "mothership#panic" if self.stat == PANIC else "mothership#checks"

    @property
    def transient(self) -> bool:
        return self.for_foe


class DiceCall(Call, frozen=True, kw_only=True, tag="dice_call"):
    """Any dice against a number: the sheet's `stat`, as for an old-school save, or else `target`."""

    dice: str
    target: int | None = None
    under: bool = False
    modifier: int = 0  # helps when it is positive: it is added to the dice, or to a number to stay under
    adds: str = ""  # the ability whose modifier is added to the dice

    @property
    def rule(self) -> str:
        if self.stat.startswith("save_"):
            return "old-school#saves"
        if self.stat or self.adds:
            return "rolls#ability-checks"
        return "" if self.name == ANY_DICE else "rolls#skills"

    @property
    def expression(self) -> Expression:
        """The dice as they are shown: [+] is advantage, whether it was typed with the dice or ticked."""
        typed = parse(self.dice)
        return replace(typed, edge=net_edge(typed.edge, self.edge))

    @property
    def rolled(self) -> Expression:
        """The dice as they are rolled. [+] keeps the higher total, so the edge is reversed to roll under."""
        opposite = {Edge.ADVANTAGE: Edge.DISADVANTAGE, Edge.DISADVANTAGE: Edge.ADVANTAGE}
        dice = self.expression
        return replace(dice, edge=opposite.get(dice.edge, dice.edge)) if self.under else dice

    def aim(self, target: int) -> str:
        if not self.under:
            return f"{target} or more"
        eased = (
            f" ({target} {'+' if self.modifier > 0 else '-'} {abs(self.modifier)})" if self.modifier else ""
        )
        return f"{target + self.modifier} or less{eased}"

    def passes(self, total: int, target: int) -> bool:
        return total <= target + self.modifier if self.under else total >= target


def panic_call(id: str, who: str, reason: str = "") -> Call:
    return Call(id=id, name="Panic check", who=who, stat=PANIC, reason=reason)


def wound_call(id: str, who: str, harm: Harm = UNTYPED) -> Call:
    """Its reason is the wound type, which picks the table."""
    return Call(id=id, name="Wound roll", who=who, stat=WOUND, reason=str(harm))


def audience_of(call: Call, roller: Creature) -> Audience:
    """Who hears of a call. A foe that has been hidden since it was made rolls for the Warden alone."""
    if roller.hidden or not call.on_phone:
        return WARDEN
    return private_to(roller.id) if call.secrecy else EVERYONE


def answer_call(board: Board, call: Call, dice: Dice, rules: HouseRules, skill: int = 0) -> Outcome:
    """Rolls the call and takes it off the board.

    A secret roll changes nothing else, since Stress or a Panic check would give its result away.
    """
    audience, board = audience_of(call, board.get(call.who, Creature)), board.without(call.id)
    outcome = _answer(board, call, dice, rules, skill)
    events = [_noting_failure(board, call, event) for event in outcome.events]
    if audience != EVERYONE:
        events = [
            replace(event, audience=audience if event.audience.table else WARDEN, twin=False)
            for event in events
            if event.audience.warden
        ]
    if call.on_phone:
        return Outcome(_with_offers(outcome.board, call, events), events)
    if outcome.board != board:
        events.append(Event(WARDEN, "It was secret, so none of that is applied.", "rolls#secret-rolls"))
    return Outcome(board, events)


def _noting_failure(board: Board, call: Call, event: Event) -> Event:
    """Marks a failed save, for the story of the scene in which it was rolled."""
    failed = event.card and event.card.outcome.lower().endswith("failure")
    if not (failed and call.name.endswith(" save") and call.stat != REST):
        return event
    return noting(event, Deed("fail", actor(board.get(call.who, Creature)), means=call.name, how=call.reason))


def _with_offers(board: Board, call: Call, events: list[Event]) -> Board:
    """A roll that nobody asked for leaves other offers and their ids alone, so that a round can be undone."""
    offered = with_offers(board, events)
    if not call.own:
        return offered
    new = (offer for offer in offered.all(Offer) if not board.find(offer.id, Offer))
    return board.put(*(replace(offer, id=f"{call.id}-offer") for offer in new))


def call_edge(call: Call, roller: Creature) -> RollEdge:
    """The call's edge together with the roller's conditions, which change only a roll that can fail."""
    if call.stat == PANIC:
        return edge_for(roller, PANIC)
    if not isinstance(call, DiceCall):
        if call.stat == WOUND or not isinstance(roller, Spacer):
            return RollEdge(Edge.NONE, "")
        return edge_for(roller, *roller.roll_names(call.stat), chosen=call.edge)
    if not call.stat and call.target is None:
        return RollEdge(call.expression.edge, "")
    kind = "save" if call.name.endswith(" save") else "check"
    name = call.stat or call.adds or call.name.rpartition(" ")[0]
    return edge_for(roller, name, kind, chosen=call.expression.edge)


def _answer(board: Board, call: Call, dice: Dice, rules: HouseRules, skill: int) -> Outcome:
    """A critical failure leaves a Panic check waiting in its place."""
    edge = call_edge(call, board.get(call.who, Creature))
    title = call.name + (f" ({call.reason})" if call.reason else "") + edge.note
    if isinstance(call, DiceCall):
        return _roll_against(board, call, title, dice)
    spacer = board.get(call.who, Spacer)
    if call.stat == PANIC:
        event = panic_check(spacer, dice, rules)
        return Outcome(board, [_graded(call, event, PANIC if event.kind == PANIC else "")])
    if call.stat == WOUND:
        rolled = wound_roll(spacer, dice, rules, HARMS.get(call.reason, UNTYPED))
        return Outcome(
            board, [_graded(call, replace(event, card=_alone(spacer, event)), WOUND) for event in rolled]
        )
    check = roll_check(dice, spacer.id, call.stat, spacer.stat(call.stat, dice), skill, edge.edge)
    spacer, events = after_check(spacer, title, check, card=check_card(spacer, call.name, check))
    stress = spacer.stress
    spacer, relief = rested(spacer, check.face) if call.stat == REST and check.passed else (spacer, ())
    grade = ("rested" if spacer.stress < stress else "restless") if call.stat == REST else check.grade.value
    events = (*(_graded(call, event, grade) for event in events), *relief)
    if check.grade is Grade.CRITICAL_FAILURE and spacer.is_character:
        panic = panic_call(f"{call.id}-panic", spacer.id, _AFTER_A_CRITICAL)
        board = board.put(replace(panic, secrecy=call.secrecy, own=call.own))
    return Outcome(board.put(spacer), tuple(replace(event, kind="check") for event in events))


def _graded(call: Call, event: Event, grade: str) -> Event:
    """The roll's event, with how it went and why it was called for, which a report may tell."""
    reason = "" if call.stat == WOUND or call.reason == _AFTER_A_CRITICAL else call.reason
    told = {"grade": grade, "reason": reason} if grade and not call.for_foe else {}
    return replace(event, kind=event.kind if call.stat == PANIC else "check", data=event.data | told)


def _alone(spacer: Spacer, wound_rolled: Event) -> ResultCard | None:
    """A Wound's roll as a card of its own. In a round it is part of the blow's."""
    card = wound_rolled.card
    return card and replace(
        card, who=spacer.name, about=(spacer.id,), outcome="Wound", mood="bad", adds=False
    )


def as_rolled_by(call: DiceCall, roller: Creature) -> DiceCall:
    """The call with the roller's conditions, and all that is added, written into its dice."""
    added = (roller.modifier(call.adds), 0 if call.under else call.modifier)
    terms = (*call.expression.terms, *(Term(0, 0, number) for number in added if number))
    dice = Expression(terms, call_edge(call, roller).edge)
    return replace(call, dice=str(dice), edge=Edge.NONE, adds="", modifier=call.modifier if call.under else 0)


def _roll_against(board: Board, asked: DiceCall, title: str, dice: Dice) -> Outcome:
    creature = board.get(asked.who, Creature)
    call, label = as_rolled_by(asked, creature), asked.name.removesuffix(" check")
    target = dice.number(creature, call.stat, label) if call.stat else call.target
    if asked.adds and not asked.stat:
        dice.number(creature, asked.adds, label)
    if (bonus := creature.modifier(asked.adds)) and not creature.transient:
        title += f" ({asked.adds[:3].upper()} {bonus:+})"
    total = dice.total(creature.id, "save" if call.stat.startswith("save_") else "roll", call.rolled)
    working = total.sum.replace(call.rolled.edge.mark, call.expression.edge.mark, 1)
    rolled, needs, ending = f"{creature.name}, {title}: {working}", "", "."
    tone: Tone = ""
    card = full = ResultCard(
        who=creature.name, does=asked.name, about=(creature.id,), throws=(total.throw(),)
    )
    if target is None:
        card = full = replace(card, outcome=str(total.value))
    else:
        passed = call.passes(total.value, target)
        needs, ending = f", needing {call.aim(target)}", ". Success." if passed else ". Failure."
        if not creature.transient:
            tone = "good" if passed else "bad"
        card = replace(
            card, outcome="Success" if passed else "Failure", mood=creature.mood(fares_well=passed)
        )
        needed = target + call.modifier if call.under else target
        throw = replace(total.throw(), target=needed, needs="at most" if call.under else "at least")
        full = replace(card, throws=(throw,))
    seen = "" if creature.transient and asked.rule else needs
    events = half_secret(
        rolled + seen + ending,
        rolled + needs + ending,
        asked.rule,
        tone,
        card=full if seen else card,
        full_card=full,
    )
    grade = "" if target is None else card.outcome.lower()
    return Outcome(board, [_graded(asked, event, grade) for event in events])


def takes_skill(call: Call) -> bool:
    return call.stat not in (PANIC, WOUND) and not isinstance(call, DiceCall)


def skill_choices(call: Call, roller: Creature) -> list[tuple[int, str]]:
    """Each bonus that they could add to this roll, with the skills that give it."""
    if not takes_skill(call) or not isinstance(roller, Spacer):
        return []
    named = {
        bonus: [skill.name for skill in roller.skills if skill.bonus == bonus] for bonus in SKILL_BONUSES
    }
    return [(bonus, listed(names, "or")) for bonus, names in named.items() if names]


def skill_bonus(chosen: str) -> int:
    return next((bonus for bonus in SKILL_BONUSES if chosen == str(bonus)), 0)


def call_needs(board: Board, call: Call, rules: HouseRules) -> Wanted:
    """The dice that this call takes, and the number if the sheet lacks it."""
    dice = TableDice(by_hand=lambda who: True)
    try:
        answer_call(board, call, dice, rules)
        dice.settle()
    except Wanted as wanted:
        return wanted
    return Wanted((), ())
