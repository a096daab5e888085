"""`within` confines every read, write, suggestion and error to one world."""

import io
from datetime import timedelta

import pytest

from locations import Forbidden, InvalidInput, NoRoute, NotFound
from tests.oracles.snapshots import snapshot


@pytest.fixture
def campaign(tree):
    for name in ("Ours", "Theirs"):
        world = tree.add(None, name, "realm")
        for place in ("Fort", "Mill"):
            tree.add(world, f"{place} of {name}", "hamlet", slug=place.lower())
        tree.add_party("Company", at=f"{world.slug}/fort")
    tree.link("ours/fort", "theirs/fort", 1)
    tree.link("theirs/fort", "ours/mill", 1)
    return tree.within("ours")


def test_reads_show_no_other_world(tree, campaign):
    assert [each.slug for each in campaign.roots()] == ["ours"]
    assert [each.address for each in campaign.find("fort")] == ["ours/fort"]
    assert campaign.suggest("theirs/fort") == ["ours/fort"]
    assert campaign.edges("ours/fort") == campaign.near("ours/fort", 9) == []
    assert campaign.parties() == [campaign.party("company")] == tree.parties("ours")
    assert "Theirs" not in str(campaign.changes().as_json())
    assert len(campaign.history()) == 6
    assert tree.route("ours/fort", "ours/mill").hours == 2
    with pytest.raises(NoRoute):
        campaign.route("ours/fort", "ours/mill")


@pytest.mark.parametrize("view", ["game master", "players"])
@pytest.mark.parametrize(
    "read", ["get", "children", "ancestors", "descendants", "edges", "map", "changes", "parties"]
)
def test_another_worlds_location_is_not_found(tree, campaign, view, read):
    reader = campaign if view == "game master" else campaign.for_players()
    for ref in ("theirs", tree.get("theirs/fort").id):
        with pytest.raises(NotFound) as refusal:
            getattr(reader, read)(ref)
        assert all(each.startswith("ours") for each in refusal.value.details["nearest"])


def test_writes_stay_inside(tree, raw, campaign):
    dump = io.BytesIO()
    tree.dump("theirs/mill", dump)
    theirs, crossing = tree.history("theirs/mill")[0], tree.history(limit=1)[0]
    before = snapshot(raw)
    for refused, write in [
        (Forbidden, lambda: campaign.add(None, "Third", "realm")),
        (Forbidden, lambda: campaign.move("ours/mill", None)),
        (Forbidden, lambda: campaign.load(io.BytesIO(dump.getvalue()))),
        (Forbidden, lambda: campaign.set_closed("ours/fort")),
        (Forbidden, lambda: campaign.undo(crossing.id)),
        (Forbidden, lambda: campaign.prune(timedelta(0))),
        (Forbidden, campaign.check),
        (NotFound, lambda: campaign.add("theirs", "Hut", "hut")),
        (NotFound, lambda: campaign.update("theirs/mill", name="Mine")),
        (NotFound, lambda: campaign.delete("theirs/mill")),
        (NotFound, lambda: campaign.move("ours/mill", "theirs")),
        (NotFound, lambda: campaign.link("ours/mill", "theirs/mill", 1)),
        (NotFound, lambda: campaign.undo(theirs.id)),
        (NotFound, lambda: campaign.within("theirs")),
        (NotFound, lambda: campaign.reveal("Company", "theirs/mill")),
        (NotFound, lambda: campaign.delete_party(tree.parties("theirs")[0])),
        (InvalidInput, lambda: campaign.within("ours/mill")),
    ]:
        with pytest.raises(refused):
            write()
    assert snapshot(raw) == before
    assert campaign.acting_as("gm").add("ours/mill", "Loft", "loft").address == "ours/mill/loft"
