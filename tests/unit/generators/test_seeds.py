from collections import Counter

from generators import Stream
from generators.seeds import MAX_SEED, derive_seed


def test_the_stream_is_splitmix64():
    stream = Stream(0)
    stream._state = 0
    assert [stream.below(2**64) for _ in range(2)] == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4]


def test_derived_seeds_are_fixed_and_fit_javascript():
    assert derive_seed(7, "town-1") == 3183856897627864
    seeds = {derive_seed(seed, key) for seed in range(50) for key in ("a", "b", 1)}
    assert len(seeds) == 150 and max(seeds) <= MAX_SEED


def test_a_weighted_choice_follows_its_weights():
    stream = Stream(1)
    drawn = Counter(stream.choice("abc", [1, 0, 3]) for _ in range(4000))
    assert drawn["b"] == 0 and 900 < drawn["a"] < 1100
