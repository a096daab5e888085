"""Invented names."""

import pytest

from generators.names import Namer, first_unused


@pytest.mark.parametrize("seed", range(12))
def test_names_never_run_out_or_repeat(seed):
    namer = Namer(seed)
    namer.reserve(taken := Namer(seed).river().upper())
    names = [namer.river() for _ in range(1500)] + [namer.place("town") for _ in range(500)]
    assert len({name.casefold() for name in (*names, taken)}) == 2001
    assert all(name.isalpha() and len(name) <= 18 for name in names)


def test_names_fit_their_site_in_one_flavour():
    for seed in range(12):
        namer = Namer(seed)
        ports, towns = ({namer.place(kind)[-3:] for _ in range(60)} for kind in ("port", "town"))
        assert len(ports) <= 6
        assert len(ports & towns) <= 1


def test_no_name_is_rude_or_silly():
    words = "boner", "dildo", "moron", "sick", "sodom", "vomit", "wham"
    for seed in range(12):
        namer = Namer(seed)
        names = [name for _ in range(400) for name in (namer.river(), namer.place("town"))]
        assert [name for name in names if name.lower().startswith(words)] == []


def test_first_unused_draws_no_more_candidates_than_it_needs():
    candidates = iter("abc")
    assert (first_unused(candidates, {"a"}), next(candidates)) == ("b", "c")
    assert first_unused("ab", {"a", "b"}) == ""
