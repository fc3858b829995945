"""One count: its actions are judged together, and their effects land at its end."""

from collections import Counter
from enum import StrEnum

from msgspec.structs import replace

from campaigns.engine.dice import Dice, Total
from campaigns.engine.events import EVERYONE, Event
from campaigns.engine.procedure import Outcome
from campaigns.engine.result_cards import ResultCard
from campaigns.engine.sheet_entries import Effect
from campaigns.engine.stories.deeds import Deed, actor, noting, noting_first
from campaigns.engine.words import ruled
from campaigns.games.old_school.adventurers import Adventurer
from campaigns.games.old_school.spell_slots import spell_named, with_spell
from campaigns.games.old_school.spells import Spell
from combat.rules.old_school import blows, castable, casting, lasting_spells
from combat.rules.old_school.after_blows import after_blows
from combat.rules.old_school.cards import action_card, tell
from combat.rules.old_school.settings import PERFECT_PARRY
from combat.rules.old_school.wielding import chosen_arm, weapon_suffix
from combat.rules.speed_dice import actions, cards
from combat.rules.speed_dice.actions import SPOKEN, Action, Parry
from combat.rules.speed_dice.count_state import CountState, Strike
from combat.rules.speed_dice.orders import COUNT_HEADING, RULE, CountPlay, Order

SURVIVES_A_PERFECT_PARRY = 3  # Hit Dice
VERBS = {
    Action.ATTACK: "attacks",
    Action.HEAVY: "makes a heavy attack on",
    Action.CLEAVE: "cleaves at",
    Action.CHARGE: "charges",
    Action.THROW: "throws at",
}

_MANNERS = {Action.CHARGE: "charge", Action.THROW: "throw"}


class Brace(StrEnum):
    SET = "set in time"
    TOO_SLOW = "too slow"


def resolve_count(play: CountPlay, number: int, dice: Dice) -> Outcome:
    count = _Count(play, number, dice)
    strikes = count.meet_charges(count.take_actions()) + count.meet_approaches()
    place = {id: n for n, id in enumerate(count.now.orders)}
    count.strike(sorted(strikes, key=lambda strike: place[strike.attacker.id]))
    landed = count.land()
    after = after_blows(landed.board, ((strike.attacker.id, strike.weapon) for strike in strikes))
    return Outcome(after.board, [*landed.events, *after.events])


def _opening(strike: Strike) -> str:
    instead = "" if strike.named == strike.target.id else " instead"
    weapon = weapon_suffix(strike.weapon)
    return f"{strike.attacker.name} {VERBS[strike.action]} {strike.target.name}{instead}{weapon}"


def _answer(strike: Strike, guard: Order) -> Strike:
    """The blow that a parry or a brace deals back."""
    return replace(strike, attacker=strike.target, target=strike.attacker, weapon=guard.weapon)


class _Count:
    """Gathers what one count does. `now` stays as the count began."""

    def __init__(self, play: CountPlay, number: int, dice: Dice) -> None:
        self.play, self.number, self.dice = play, number, dice
        self.now = CountState(play, number)
        self.scene, track = play.scene, play.scene.track
        self.harm: Counter[str] = Counter()
        self.hits: Counter[str] = Counter()
        self.healing: Counter[str] = Counter()
        self.spells: dict[str, Spell] = {}  # by caster, as this count leaves them
        self.lasting: list[tuple[str, Effect]] = []
        self.events: list[Event] = []
        self.pools = dict(track.pools)
        self.spent, self.charged = dict.fromkeys(track.spent), dict.fromkeys(track.charged)
        self.cast = False

    def say(self, text: str, heading: str, card: ResultCard | None = None, *deeds: Deed) -> None:
        self.events.append(noting(Event(EVERYONE, text, f"old-school#{heading}", card=card), *deeds))

    def say_blow(
        self, text: str, heading: str, card: ResultCard, blow: Strike, how: str, amount: int
    ) -> None:
        left = self.wound(blow.target, amount)
        told = tell(text, f"old-school#{heading}", "grave" if card.moment else card.mood, card, left)
        # These lines do not name a foe's weapon, and the amount of a perfect parry can be a foe's hp.
        weapon = "" if blow.attacker.transient else blow.weapon.name
        self.events += noting_first(told, blows.hit(blow.attacker, left, weapon, how, 0))

    def wound(self, victim: Adventurer, amount: int) -> Adventurer:
        blows.hp_of(victim, self.dice)
        self.harm[victim.id] += amount
        self.hits[victim.id] += 1
        return self.as_left(victim)

    def take_actions(self) -> list[Strike]:
        strikes, dropped = [], []
        for order in self.now.orders.values():
            if order.speed != self.number or order.action in actions.GUARDS:
                continue
            fighter = self.now.creatures[order.id]
            made = [] if self.now.hindrance(order) else self.now.strikes(order)
            if not made:
                self.without_a_blow(fighter, order)
            elif order.action is Action.THROW:
                dropped.append((fighter.id, chosen_arm(fighter, self.scene, order.slip.weapon).item))
            strikes += made
        self.scene = self.scene.dropping(dropped)
        return strikes

    def without_a_blow(self, fighter: Adventurer, order: Order) -> None:
        reason = self.now.hindrance(order) or ("has nobody left to strike" if order.slip.named else "")
        if not reason and order.slip.spell:
            self.cast_spell(fighter, order)
        elif not reason and order.action is Action.SPELL:
            self.cast = True
            casts = f"casts {order.slip.text.rstrip('.') or 'a spell'}"
            cast = Deed("cast", actor(fighter), means=order.slip.text.rstrip("."))
            self.say(f"{fighter.name} {casts}.", "action-dice", action_card(fighter, casts), cast)
        elif not reason:
            written = self.now.written(order)
            tried = Deed("try", actor(fighter), means=order.slip.text if order.action in SPOKEN else "")
            self.say(f"{fighter.name}: {written}", "action-dice", action_card(fighter, written), tried)
            if order.action is Action.RECOVER:
                self.scene = self.scene.rearming(fighter.id)
        elif fighter.present:
            if fighter.standing:
                spoilt = []
                if order.action is Action.SPELL and fighter.id in self.now.interrupted:
                    spoilt.append(Deed("cast", actor(fighter), means=order.slip.spell, how="interrupted"))
                self.say(f"{fighter.name} {reason}.", "speed-dice", action_card(fighter, reason), *spoilt)
            if fighter.id in self.now.interrupted and (spell := spell_named(fighter, order.slip.spell)):
                self.spoil(fighter, spell)

    def cast_spell(self, caster: Adventurer, order: Order) -> None:
        slip, warned = order.slip, caster.id in self.scene.track.flagged
        worked = casting.work_out(
            self.play.board,
            caster,
            slip.spell,
            slip.spell_targets,
            self.dice,
            self.scene.rules,
            hurt_first=self.now.is_hurt_casting(order) and not warned,
            landed=self.as_left,
        )
        self.events += worked.events
        self.harm.update(worked.harm)
        self.hits.update(id for id, amount in worked.harm.items() if amount)
        self.healing.update(worked.healing)
        self.lasting += worked.lasting.items()
        self.cast |= worked.for_the_warden
        if worked.spent:
            self.spells[caster.id] = worked.spent

    def spoil(self, caster: Adventurer, spell: Spell) -> None:
        if (spent := castable.paid_for(spell, self.scene.rules)) != spell:
            self.spells[caster.id] = spent
            self.say(f"{caster.name}'s slot for {spell.name} is spent all the same.", "interruptions")

    def meet_charges(self, strikes: list[Strike]) -> list[Strike]:
        """A brace strikes just before the charge, which is lost if that drops the charger."""
        stopped = set()
        for strike in strikes:
            if brace := self.now.brace_against(strike):
                self.charged[brace.id] = None
                if brace.id not in self.spent and self.brace(strike, brace):
                    stopped.add(strike.attacker.id)
        self.dice.settle()
        return [strike for strike in strikes if strike.attacker.id not in stopped]

    def brace(self, strike: Strike, brace: Order) -> bool:
        """Resolves a brace against a charge, and returns whether it stopped the charger."""
        bracer, charger = strike.target, strike.attacker
        natural = Brace.SET if actions.brace_is_set(brace.speed, strike.speed) else Brace.TOO_SLOW
        result = self.dice.judge(bracer.id, "brace", natural)
        race = f"speed {brace.speed} against {strike.speed}{ruled(result is not natural)}"
        if result is Brace.TOO_SLOW:
            text = f"{bracer.name} is not braced in time for {charger.name} ({race})."
            self.say(text, "brace", cards.slow_brace(strike, race))
            return False
        self.spent[bracer.id] = None
        damage = blows.roll_damage(self.dice, bracer, brace.weapon, times=2)
        text = f"{charger.name} runs onto {bracer.name}'s brace ({race}): {damage.sum} damage."
        stopped = damage.value >= blows.hp_of(charger, self.dice)
        text += " The charge is lost." if stopped else ""
        card = cards.brace(strike, race, damage, stopped=stopped)
        self.say_blow(text, "brace", card, _answer(strike, brace), "brace", damage.value)
        return stopped

    def meet_approaches(self) -> list[Strike]:
        strikes = []
        for brace in self.now.doing(Action.BRACE):
            approach = None if brace.id in self.spent else self.now.approach(brace)
            if approach and approach[1] == self.number:
                self.spent[brace.id] = None
                strikes += self.now.strikes(brace, approach[0])
        return strikes

    def strike(self, strikes: list[Strike]) -> None:
        """Every d20 is asked for together, and then all the damage."""
        parries = {n: parry for n, strike in enumerate(strikes) if (parry := self.parry_for(strike))}
        swings = {
            n: blows.roll_swing(
                self.dice,
                strike.attacker,
                strike.target,
                strike.weapon,
                self.now.edges(strike),
                self.scene.rules,
                thrown=strike.action is Action.THROW,
            )
            for n, strike in enumerate(strikes)
            if n not in parries and strike.target.id not in self.now.shields
        }
        self.dice.settle()
        splitting = []  # these come off a pool last
        for n, strike in enumerate(strikes):
            if n in swings:
                self.swing(strike, swings[n])
            elif n in parries:
                self.parry(strike, parries[n])
            elif strike.weapon.splitting:
                splitting.append((strike, self.damage(strike)))
            else:
                self.block(strike, self.damage(strike))
        for strike, damage in splitting:
            self.block(strike, damage)
        self.dice.settle()

    def damage(self, strike: Strike) -> Total:
        times = 2 if strike.action is Action.CHARGE else 1
        heavy, thrown = strike.action is Action.HEAVY, strike.action is Action.THROW
        return blows.roll_damage(self.dice, strike.attacker, strike.weapon, times, heavy, thrown)

    def swing(self, strike: Strike, swing: blows.Swing) -> None:
        attacker, target = strike.attacker, strike.target
        hit = self.dice.judge(attacker.id, "attack", swing.natural) is blows.Aim.HIT
        damage = self.damage(strike) if hit else None
        left = self.wound(target, damage.value) if damage else target
        opening, does = _opening(strike), cards.does(strike)
        self.events += blows.tell_swing(
            opening,
            does,
            attacker,
            left,
            swing,
            damage,
            self.scene.rules,
            strike.weapon,
            _MANNERS.get(strike.action, ""),
        )

    def parry_for(self, strike: Strike) -> Order | None:
        """The parry that meets this strike, if any. It meets the first that no shield takes, and is spent."""
        parry = None if strike.target.id in self.now.shields else self.now.parry_against(strike)
        if parry is None or parry.id in self.spent:
            return None
        self.spent[parry.id] = None
        if not actions.defeats_parry(strike.action, strike.weapon):
            return parry
        self.say(f"{strike.target.name}'s parry cannot turn so heavy a blow.", "parry")
        return None

    def parry(self, strike: Strike, parry: Order) -> None:
        attacker, parrier = strike.attacker, strike.target
        natural = actions.parry_result(parry.speed, strike.speed)
        result = self.dice.judge(parrier.id, "parry", natural)
        race = f"speed {parry.speed} against {strike.speed}{ruled(result is not natural)}"
        if result is Parry.TOO_SLOW:
            damage = blows.roll_damage(self.dice, attacker, strike.weapon, times=3)
            text = f"{parrier.name} parries too late ({race}), and {attacker.name} deals {damage.sum} damage."
            self.say_blow(
                text, "parry", cards.parry(strike, race, result, damage), strike, "late parry", damage.value
            )
            return
        if result is Parry.PERFECT:
            self.perfect_parry(strike, parry, race)
            return
        damage = blows.roll_damage(self.dice, parrier, parry.weapon, times=3)
        text = f"{parrier.name} parries {attacker.name} ({race}), and strikes back: {damage.sum} damage."
        self.say_blow(
            text,
            "parry",
            cards.parry(strike, race, result, damage),
            _answer(strike, parry),
            "parry",
            damage.value,
        )

    def perfect_parry(self, strike: Strike, parry: Order, race: str) -> None:
        attacker, parrier, damage = strike.attacker, strike.target, None
        if attacker.hit_dice < SURVIVES_A_PERFECT_PARRY:
            amount, fate = blows.hp_of(attacker, self.dice), "is slain outright"
        else:
            damage = self.dice.total(parrier.id, "damage", self.scene.rules[PERFECT_PARRY])
            amount, fate = damage.value, f"takes {damage.sum} damage"
        text = f"A perfect parry by {parrier.name} ({race})! {attacker.name} {fate}."
        card = cards.parry(strike, race, Parry.PERFECT, damage)
        self.say_blow(text, "parry", card, _answer(strike, parry), "perfect parry", amount)

    def block(self, strike: Strike, damage: Total) -> None:
        blocker = self.now.creatures[self.now.shields[strike.target.id]]
        pool = self.pools[blocker.id]
        amount = damage.value * (2 if strike.weapon.splitting else 1)
        self.pools[blocker.id] = left = max(0, pool - amount)
        doubled = f", doubled to {amount} by Splitting," if strike.weapon.splitting else ""
        text = f"{_opening(strike)}. {blocker.name} blocks: {damage.sum}{doubled} off a pool of {pool}"
        if left:
            text += f" leaves {left}."
        else:
            text += ". The shield breaks." if pool else "."
        through = max(0, amount - pool) if strike.weapon.splitting else 0
        splinters = f" {through} gets through to {strike.target.name}." if through else ""
        card = cards.block(strike, blocker, damage, left, through)
        if through:
            self.say_blow(text + splinters, "block", card, strike, "split", through)
        else:
            how = "" if left else "broken" if pool else "in pieces"
            self.say(
                text,
                "block",
                card,
                Deed("block", actor(blocker), actor(strike.attacker), strike.weapon.name, how),
            )

    def as_left(self, fighter: Adventurer, harm: int = 0, healing: int = 0) -> Adventurer:
        if spent := self.spells.get(fighter.id):
            fighter = with_spell(fighter, spent)
        return fighter.healed(self.healing[fighter.id] + healing).hurt(self.harm[fighter.id] + harm)

    def land(self) -> Outcome:
        before = self.now.creatures
        changed = [
            self.as_left(fighter)
            for id, fighter in before.items()
            if self.harm[id] or self.healing[id] or id in self.spells
        ]
        self.events += blows.tell_changes(self.play.board, changed, self.hits)
        hurt = [fighter for fighter in changed if self.harm[fighter.id]]
        off_balance = self.hurt_before_acting(hurt, self.scene.track.off_balance, *actions.WIND_UPS)
        flagged = self.hurt_before_acting(hurt, self.scene.track.flagged, Action.SPELL)
        for fighter in off_balance:
            self.say(f"{fighter.name} is off balance: attacks on them have advantage.", "off-balance")
        for fighter in flagged:
            self.say(
                f"{fighter.name} is hurt while casting. The Warden says if the spell holds.", "interruptions"
            )
        track = replace(
            self.scene.track,
            count=self.number,
            cast=self.cast,
            pools=self.pools,
            spent=tuple(self.spent),
            charged=tuple(self.charged),
            off_balance=(*self.scene.track.off_balance, *(fighter.id for fighter in off_balance)),
            flagged=(*self.scene.track.flagged, *(fighter.id for fighter in flagged)),
        )
        heading = [Event(EVERYONE, f"{COUNT_HEADING}{self.number}", RULE, "heading")] if self.events else []
        board = self.play.board.put(replace(self.scene, track=track), *changed)
        return Outcome(lasting_spells.laid_on(board, self.lasting), heading + self.events)

    def hurt_before_acting(
        self, hurt: list[Adventurer], before: tuple[str, ...], *doing: Action
    ) -> list[Adventurer]:
        """Those newly hurt ahead of their own count."""
        orders = self.now.orders
        early = {id for id, order in orders.items() if order.action in doing and order.speed > self.number}
        early.difference_update(before)
        return [fighter for fighter in hurt if fighter.id in early and not fighter.down]
