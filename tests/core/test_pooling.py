import math
from statistics import NormalDist

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from segcli import OptionError
from segcli.core.pooling import Pool, probabilities
from segcli.core.tokens import tokenize
from segcli.core.windows import shift_in_tokens, windows

POOLINGS = ["sum", "max", "gaussian", "asymmetric-max"]
shapes = st.tuples(st.integers(1, 40), st.integers(1, 12), st.integers(1, 12))


def naive(pooling, scored, count, size, shift):
    if len(scored) == 1:
        return scored[0]
    density = NormalDist((size - 1) / 2, size / 6).pdf
    result = np.zeros((count, 4))
    for token, label in np.ndindex(count, 4):
        places = [(rows, token - k * shift) for k, rows in enumerate(scored)]
        seen = [(rows[at, label], at) for rows, at in places if 0 <= at < len(rows)]
        values = [value for value, _ in seen]
        result[token, label] = {
            "sum": sum(values),
            "max": max(values),
            "gaussian": sum(value * density(at) for value, at in seen),
            "asymmetric-max": max(values) if label else min(values),
        }[pooling]
    return result


@pytest.mark.parametrize("pooling", POOLINGS)
@given(shapes)
def test_each_pooling_equals_a_naive_version(pooling, shape):
    count, size, shift = shape[0], shape[1], min(shape[1:])
    found = list(windows([tokenize("a " * count).ids], size, shift))
    assert len(found) == 1 + max(0, math.ceil((count - size) / shift))

    rng, pool = np.random.default_rng(count), Pool(pooling, size, shift)
    scored = [rng.normal(size=(len(window.ids), 4)) for window in found]
    rows = np.concatenate([pool.add(s, w.is_last) for s, w in zip(scored, found, strict=True)])
    np.testing.assert_allclose(rows[:, :-1], naive(pooling, scored, count, size, shift), atol=1e-5)


@pytest.mark.parametrize("pooling", POOLINGS)
def test_overlap_does_not_change_a_probability(pooling):
    pool, logits = Pool(pooling, 4, 1), np.log([[0.1, 0.6, 0.2, 0.1]] * 4)
    rows = np.concatenate([pool.add(logits, last) for last in (False, False, True)])
    np.testing.assert_allclose(probabilities(rows)[1], 0.6, atol=1e-6)


def test_shift_is_a_count_or_a_fraction():
    assert [shift_in_tokens(shift, 10) for shift in (1, 1.0, 0.25, 99)] == [1, 10, 3, 10]


@pytest.mark.parametrize("shift", [0, -1, 0.0, 1.5, math.nan])
def test_a_shift_that_would_stall_or_skip_is_refused(shift):
    with pytest.raises(OptionError):
        shift_in_tokens(shift, 10)


@given(shapes, st.integers(0, 2), st.integers(0, 2))
def test_a_frame_is_read_and_gives_no_rows(shape, before, after):
    count, size, shift = shape[0], shape[1], min(shape[1:])
    ids = np.arange(2 * count).reshape(-1, 2)
    found = list(windows(np.split(ids, [3]), size, shift, ([-1] * before, [-2] * after)))
    settled = [w.ids if w.is_last else w.ids[:shift] for w in found]
    assert len(np.concatenate(settled)) == before + count + after
    kept = [rows[window.text_rows] for rows, window in zip(settled, found, strict=True)]
    assert np.concatenate(kept).tolist() == ids.tolist()
