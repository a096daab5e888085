import gc

import pytest

from generators.garbage_collection import rare_collections


def test_the_threshold_is_restored_after_overlapping_calls_and_after_an_error():
    usual, first, second = gc.get_threshold(), rare_collections(), rare_collections()
    first.__enter__()
    second.__enter__()
    assert gc.get_threshold()[0] > usual[0]
    first.__exit__(None, None, None)
    second.__exit__(None, None, None)
    with pytest.raises(KeyError), rare_collections():
        raise KeyError
    assert gc.get_threshold() == usual
