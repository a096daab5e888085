"""How many people live in a settlement."""

from generators.catalog.kinds import kind_of
from generators.seeds import Stream


def population(seed: int, key: str, kind: str, fertility: float = 1, *, capital: bool = False) -> int:
    """To two digits, from the size of the kind's own map and its land. 0 for a kind that is no settlement."""
    if not (size := kind_of(kind).town_size):
        return 0
    luck = Stream(seed, "population", key).uniform()
    people = (size[0] * size[1]) ** 2 / 5 * (0.55 + 1.3 * luck * luck) * (0.3 + 0.7 * fertility)
    return max(int(float(f"{people * (1.8 if capital else 1):.2g}")), 10)
