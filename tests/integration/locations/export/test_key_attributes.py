def test_only_the_game_masters_key_has_attributes(tree):
    manor = tree.add(None, "Manor", "building")
    hall = tree.add(manor, "Hall", "room", attributes={"plot": "The butler | did it", "loot": ["épée", 3]})
    tree.link(hall, tree.add(manor, "Study", "room"), 0.1, kind="door", attributes={"trap": "needle"})
    (key,) = tree.export(manor, "markdown").values()
    assert "| loot | épée, 3 |\n| plot | The butler \\| did it |" in key.decode()
    assert "| door; trap: needle |" in key.decode()
    (handout,) = tree.for_players().export(manor, "markdown").values()
    assert b"Hall" in handout
    assert not [word for word in (b"Attribute", b"butler", b"loot", b"needle") if word in handout]
