from locations.generation.edge_merge import describe_losses, merge_edges
from locations.generation.peoples_work import PeoplesWork

MILL, SMITHY, CORNER = 1, 2, 3
NAMES = {MILL: "Mill", SMITHY: "Smithy", CORNER: "Corner"}


def street(start, end, **columns):
    return {"from_location_id": start, "to_location_id": end, "kind": "street", "travel_cost": 1} | columns


def merged(unlinked):
    """A closed mill, whose way led to the smithy and now leads to the corner."""
    old = street(MILL, SMITHY, id=7, closed=True, as_generated={"closed": False})
    work = PeoplesWork(edges=[old], place_edits={MILL: {"closed": True}}, unlinked=unlinked)
    return merge_edges(work, [street(MILL, CORNER)])


def test_a_closed_place_closes_its_new_ways():
    changes = merged(unlinked=())
    assert [edge["closed"] for edge in changes.inserted] == [True] and not changes.lost


def test_the_closing_of_a_place_that_is_left_without_a_way_is_listed_as_lost():
    changes = merged(unlinked={(MILL, CORNER)})
    (loss,) = describe_losses(changes, NAMES)
    assert not changes.inserted and "between Mill and Smithy had closed = true" in loss
