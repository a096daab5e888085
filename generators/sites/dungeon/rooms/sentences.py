"""Deals a theme's sentences out, so that none is used twice in a dungeon or where it is untrue."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from zlib import crc32

from generators.seeds import Stream
from generators.sites.briefs import LevelBrief
from generators.sites.dungeon.rooms.sights import Thing

_CONDITIONS = re.compile(r"\[([-+*\w ]+)\] ")


class Dealer:
    """Picks one level's sentences. Levels are generated separately, so each has a slice of every list."""

    def __init__(self, brief: LevelBrief, founder: str, random: Stream) -> None:
        self._founder, self._random, self._used = founder, random, set[str]()
        self._depth, self._levels = brief.depth, brief.levels or 1
        peers = list(brief.peers or range(1, self._levels + 1))
        self._turn, self._turns = peers.index(brief.depth) if brief.depth in peers else 0, len(peers)

    def deal(self, lines: Sequence[str], things: Mapping[str, Thing], shared: bool = True) -> str:
        """An unused line that is true of the things, or "". Lines not `shared` are all this level's."""
        if shared and lines:
            lines = lines[
                (self._turn + crc32(f"{self._founder}{lines[0]}".encode())) % self._turns :: self._turns
            ]
        line = self.pick([line for line in lines if line not in self._used], things)
        self._used.add(line)
        return self.worded(line)

    def pick(self, lines: Sequence[str], things: Mapping[str, Thing]) -> str:
        """Any line that is true of the things, with its conditions, or ""."""
        true = [line for line in lines if line[:1] != "[" or _is_true(line, things)]
        return self._random.choice(true) if true else ""

    def worded(self, line: str) -> str:
        return _split(line)[1].replace("{founder}", self._founder)

    def claim(self, sentence: str) -> bool:
        """Takes a composed sentence, if it is unused and its checksum gives it to this level."""
        if (
            sentence in self._used
            or crc32(sentence.encode()) % self._levels != (self._depth - 1) % self._levels
        ):
            return False
        self._used.add(sentence)
        return True


@lru_cache(maxsize=4096)
def _split(line: str) -> tuple[list[str], str]:
    found = _CONDITIONS.match(line)
    return (found[1].split(), line[found.end() :]) if found else ([], line)


def _is_true(line: str, things: Mapping[str, Thing]) -> bool:
    for condition in _split(line)[0]:
        thing = things.get(condition.strip("-+*"))
        amount = thing.amount if thing else 0
        if not {"+": amount > 1, "*": amount > 0}.get(condition[-1], amount == (condition[0] != "-")):
            return False
    return True
