from campaigns.party.rules.souls import life_of


def life(table, name):
    found = life_of(table.board, table.piece(name))
    return found.nature, found.alive, found.soul


def test_each_fate_is_previewed_before_it_is_applied(wood):
    wood.warden.do("befall", who=wood.alice.id, fate="die")
    preview = wood.warden.dialog("character", wood.alice.id)
    assert "they live on soulless" in preview
    assert "The soul comes home" in preview
    assert life(wood, "Alice") == ("mortal", False, "afterlife")
    wood.warden.do("befall", who=wood.alice.id, fate="unravel_death")
    assert life(wood, "Alice") == ("mortal", True, "afterlife")


def test_a_lost_soul_needs_the_wardens_ruling(wood):
    for fate in ("lose_soul", "die"):
        wood.warden.do("befall", who=wood.alice.id, fate=fate)
    assert list(wood.warden.attempt("befall", who=wood.alice.id, fate="resurrect", works="")) == ["works"]
    wood.warden.do("befall", who=wood.alice.id, fate="resurrect", works="false")
    assert life(wood, "Alice") == ("mortal", False, "lost")
    wood.warden.do("befall", who=wood.alice.id, fate="resurrect", works="true")
    assert life(wood, "Alice") == ("mortal", True, "present")


def test_a_soul_changes_nothing_that_players_get_until_it_is_revealed(wood):
    def seen():
        return [wood.everything_for(person)[1:] for person in (wood.alice, wood.bob, wood.screen)]

    before = seen()
    wood.warden.do("befall", who=wood.alice.id, fate="lose_soul")
    wood.warden.do("decree_soul", who=wood.bob.id, nature="fairy", soul="none")
    wood.undo()
    assert seen() == before
    wood.warden.do("reveal_soul", who=wood.alice.id)
    assert wood.bob.reads("party-today") == "Alice is known to be mortal, with a lost soul."


def test_souls_follow_the_game_unless_the_house_rules_otherwise(make_table):
    table = make_table("bx")
    assert "Life and soul" not in table.warden.dialog("character", table.alice.id)
    table.house_rules(souls="on")
    assert "Life and soul" in table.warden.dialog("character", table.alice.id)
