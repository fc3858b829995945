def test_going_down_is_not_death_until_the_warden_says_so(table):
    table.warden.do("hurt", who=table.alice.id, amount=999)
    assert "decide their fate: Alice" in table.warden.reads("party-due")
    assert "Heal them" in table.warden.dialog("character", table.alice.id)
    assert not table.piece("Alice").dead
    table.warden.do("set_alive", who=table.alice.id)
    assert "Alice dead" in table.bob.reads("roster")
    table.warden.do("set_alive", who=table.alice.id, alive=True)
    assert table.piece("Alice").standing


def test_a_condition_outlasts_a_scene(table):
    table.warden.do("afflict", who=table.alice.id, condition=" floating ")
    table.start("Warehouse ambush")
    table.warden.do("end_scene", scene=table.board.scene.id)
    assert "floating" in table.alice.reads("roster")
    table.warden.do("relieve", who=table.alice.id, condition="floating")
    assert "floating" not in table.alice.reads("roster")


def test_a_successor_appears_on_the_same_phone_and_an_undo_brings_the_old_one_back(table):
    assert list(table.warden.attempt("retire", who=table.alice.id, successor="bob")) == ["successor"]
    table.warden.do("retire", who=table.alice.id, successor="Nib")
    assert "Nib" in table.alice.reads("me")
    assert "Alice" not in table.alice.reads("me")
    table.undo()
    assert "Alice" in table.alice.reads("me")
    assert "Nib" not in table.alice.reads("me")


def test_with_no_successor_the_player_chooses(table):
    table.warden.do("retire", who=table.alice.id)
    assert "Choose one" in table.alice.reads("idle")
    table.warden.do("recall", who=table.alice.id)
    assert "Alice" in table.alice.reads("me")


def test_the_dead_are_offered_their_fate_first_and_no_level(wood):
    living = wood.warden.dialog("character", wood.alice.id)
    assert (
        living.index("A condition that lasts") < living.index("Life and soul") < living.index("Grant level")
    )
    wood.warden.do("befall", who=wood.alice.id, fate="die")
    dead = wood.warden.dialog("character", wood.alice.id)
    assert dead.index("Life and soul") < dead.index("A condition that lasts")
    assert "Grant level" not in dead


def test_a_crew_member_writes_their_class_on_the_sheet(table):
    table.alice.do("edit_sheet", who=table.alice.id, name="Alice", calling="Teamster")
    assert "Teamster" in table.alice.reads("sheet")
