import pytest

from locations import DatabaseError


@pytest.mark.parametrize(
    "sequence",
    ["locations_id_seq", "location_edges_id_seq", "locations_queue_public.procrastinate_jobs_id_seq"],
)
def test_a_lagging_sequence_is_named_with_the_statement_that_mends_it(tree, raw, sequence):
    def write():
        ends = [tree.add(None, "Deep", "dungeon") for _ in range(2)]
        tree.link(*ends, 1)
        tree.enqueue(ends[0])

    write()
    assert tree.check() == []
    raw.execute(f"ALTER SEQUENCE {sequence} RESTART")
    (fault,) = tree.check()
    assert f"The sequence {sequence} lags" in fault
    with pytest.raises(DatabaseError, match="db check"):
        write()
    raw.execute(f"ALTER SEQUENCE {sequence} RESTART")
    raw.execute(fault.partition("To mend it: ")[2])
    assert tree.check() == []
    write()
