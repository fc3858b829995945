"""Two sessions as a busy Warden types them, with the players chiming in."""

from datetime import timedelta

from django.utils import timezone

from campaigns.engine.sheet_entries import Item, OwnRoll
from campaigns.games.calls import Call, call_needs
from campaigns.games.old_school.spells import Spell
from campaigns.journal import reports, sessions
from tests.questions.kit import ask, reveal
from tests.trade.shop import haggle, leave
from trade.rules.merchants import Merchant
from trade.rules.prices import Disposition
from trade.rules.treasure import Treasure


class Evening:
    """A table whose clock moves on a minute with each thing that is done."""

    def __init__(self, table, monkeypatch):
        self.table, self.now = table, timezone.now()
        monkeypatch.setattr(timezone, "now", lambda: self.now)

    def wait(self, minutes=15):
        self.now += timedelta(minutes=minutes)

    def do(self, command, by=None, **data):
        self.wait(1)
        (by or self.table.warden).do(command, **data)

    def note(self, *texts, by=None):
        for text in texts:
            self.do("note", by, text=text)

    def call(self, stat, reason, faces):
        """Calls for a roll from each person in `faces`, who rolls that on a real die."""
        self.do("call", who=[person.id for person in faces], stat=stat, reason=reason)
        self.roll(faces)

    def roll(self, faces):
        for person, face in faces.items():
            board = self.table.board
            (call,) = (call for call in board.all(Call) if call.who == person.id)
            (die,) = call_needs(board, call, self.table.campaign.rules).dice
            self.do("answer_call", calls=call.id, **{f"{call.id}/{die.key}": face})

    def ask(self, text, answers, field="choice", **terms):
        stage = ask(self.table, text, who=list(answers), **terms)
        for person, answer in answers.items():
            person.seal(stage=stage.token, **{field: answer})
        self.wait(1)
        reveal(self.table, stage)

    def sell(self, merchant, names, speaker, argument, faces):
        table = self.table
        table.put(Merchant(id="dealer", name=merchant, disposition=Disposition.FAIR))
        items = [item.id for item in table.board.all(Treasure) if item.name in names]
        self.do("move_treasure", merchant="dealer", items=items)
        self.do("argue", speaker, stage=table.token, speaker=speaker.id, argument=argument)
        haggle(table, *faces)
        self.wait(1)
        table.advance()
        leave(table)

    def end(self):
        self.wait()
        return self.table.change(lambda state: reports.end_session(state, sessions.current(state.campaign)))


def salvage(evening):
    """Mothership."""
    table, note = evening.table, evening.note
    alice, bob, okoro = table.alice, table.bob, table.join("Dr. Okoro")
    for name, player in (("Alice", "Sam"), ("Bob", "Jo"), ("Dr. Okoro", "Kit")):
        numbers = dict.fromkeys(("strength", "speed", "intellect", "sanity", "fear", "body"), 35)
        table.edit(name, player=player, stress=6, **numbers)
    note(
        "@ Tolliver Station",
        "[[Mara Venn]] offers 20kcr for the flight recorder of the [[place:Patient Heron]]. no questions",
        "> mara: it went quiet nine days ago, and i want to know why",
        "! mara knows why. she sold them the [[item:Seed Vault]]",
        "thread: What happened on the Heron?",
    )
    note("i don't trust mara", by=bob)
    note("@ Patient Heron > Galley", "table laid for six, food still warm")
    evening.call("intellect", "", {okoro: 61})
    note("i knocked on the window of the cold store", "something knocked back", by=alice)
    evening.ask("Open the cold store?", {alice: 0, bob: 1, okoro: 0}, answer="yes_no")
    evening.call("strength", "force the door", {bob: 72, alice: 20})
    note("the cook was inside, rooted to the deck :::warden on top of the seed vault ::: and still breathing")
    evening.call("fear", "the cook", {alice: 12, bob: 88, okoro: 50})
    evening.roll({bob: 3})
    evening.do("afflict", who=alice.id, condition="[-] on all rolls")
    note("? soil in the air filters [[What happened on the Heron?]]")
    evening.wait()
    evening.ask("Did you touch the soil?", {okoro: 0}, answer="yes_no", readers="warden")
    note("@ Patient Heron > Bridge", "found the flight recorder under the captain's chair")
    evening.do(
        "add_treasure", lines="Flight recorder, 20,000 cr\nSurvey drone, 6,000 cr\n3 stimpaks, 500 cr each"
    )
    evening.do("afflict", who=okoro.id, condition="Cracked rib")
    evening.do("say", text="Behind you, one deck at a time, the lights of the Heron begin to come back on.")
    evening.do("say", text="brb")
    evening.call("speed", "reaching the airlock", {alice: 11, bob: 95, okoro: 30})
    evening.do("set_alive", who=bob.id)
    note("bob died in the airlock, holding it open")
    note("we should have gone back", by=okoro)
    note("@ Tolliver Station")
    table.join("Yuri")
    evening.do("call_rest", who=[alice.id, okoro.id], comfort=False)
    evening.roll({alice: 24, okoro: 70})
    evening.ask("Tell Mara the truth?", {alice: 0, okoro: 1}, answer="yes_no", readers="unnamed")
    evening.sell("Dunmore", ["Survey drone"], alice, "one careful owner", (5, 5))
    note("okoro kept the recorder. mara's people are asking for it")


def barrow(evening):
    """Dolmenwood."""
    table, note = evening.table, evening.note
    wren, will, rose = table.alice, table.bob, table.join("Rose")
    lantern = Item("Lantern", uses=2, light=True, lit=True)
    table.edit("Alice", name="Wren", player="Sam", rolls=(OwnRoll("Pick Lock", "1d6", 5),), next_level=300)
    table.edit("Bob", name="Will", player="Jo", save_doom=12)
    table.edit("Rose", player="Kit", spells=(Spell("Glimmer"),))
    note(
        "@ Ludder > The Old Mill",
        "[[Hob Tarrant]] the miller has lost his daughter [[Linnet]]",
        "thread: Where is Linnet?",
        "hob will pay 50 gp. says she walked into [[place:Thrumwood]] in her sleep",
        "! hob promised her to the [[Thorn King]] years ago",
        "? her shoes are still by the bed [[Where is Linnet?]]",
    )
    note("Hob wouldn't look at me", by=rose)
    evening.ask(
        "Which way?", {wren: 0, will: 0, rose: 1}, answer="option", options="the river path, the old road"
    )
    evening.do("set_out", destination="Thrumwood", days=2)
    note("mist rose off the water all day", "met a pedlar who had seen linnet", "@ Thrumwood > Hollow Barrow")
    table.edit("Will", items=(lantern,))
    evening.do("begin_turns")
    evening.call("listen", "", {will: 2})
    evening.call("pick lock", "", {wren: 2})
    evening.call("pick lock", "", {wren: 6})
    note("the door opened on a stair of roots")
    evening.call("save_doom", "the black thorns", {will: 4})
    evening.do("afflict", who=will.id, condition="drowsy")
    evening.do("pass_turn")
    evening.do("pass_turn")
    evening.do("cast", rose, who=rose.id, spell="Glimmer")
    evening.wait()
    note("linnet asleep on a bier ::warden she is a changeling :: with a crown of haws")
    note("? the crown is still growing. [[Where is Linnet?]]", "took a silver cup, sorry", by=wren)
    evening.do("add_treasure", lines="Silver cup, 400 gp\nAmber brooch, 350 gp, appraised\n150 gp")
    evening.ask("Who carries her?", {wren: 1, will: 1, rose: 1}, answer="character")
    evening.do("nights_rest")
    evening.do("relieve", who=will.id, condition="drowsy")
    evening.do("set_out", destination="Ludder", days=2)
    note("met hob at the old mill. he did not seem glad", "> she's not mine - hob")
    evening.do(
        "close_thread", thread=table.campaign.pages.get(name="Where is Linnet?").key, outcome="in the barrow"
    )
    note("thread: Why won't she wake?")
    evening.do("secure_treasure", who=[wren.id, will.id, rose.id])
    evening.sell("Jessamy Prale", ["Silver cup", "Amber brooch"], wren, "fairy work, look at the rim", (4, 5))
    evening.do("pass_days", days=1)
    evening.do("pass_days", days=2)
    evening.do("level_up", who=wren.id, level=2, hp=3)
