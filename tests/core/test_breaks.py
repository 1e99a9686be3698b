from itertools import pairwise, product

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from segcli.core import breaks

WORDS = st.lists(st.tuples(st.integers(1, 30), st.floats(0.001, 0.8)), min_size=1, max_size=8)


def places(words):
    right = np.cumsum([0, *(length + 1 for length, _ in words)])
    forced = np.isin(np.arange(len(right)), [0, len(words)])
    return breaks.Places(right - 1, right, right * 0, forced, np.array([1, *(p for _, p in words)]))


def fits(found, chosen, cap):
    lines = pairwise(np.flatnonzero(chosen))
    return all(b == a + 1 or found.left[b] - found.right[a] <= (cap or 999) for a, b in lines)


@given(WORDS, st.sampled_from([None, 25]))
def test_no_other_breaks_score_better(words, cap):
    found, costs = places(words), breaks._costs(15, 30)

    def score(chosen):
        at = np.flatnonzero(chosen)
        gains = breaks.logit(found.probs[at[1:-1]]) - breaks.logit(0.4)
        return gains.sum() - sum(costs[found.left[b] - found.right[a]] for a, b in pairwise(at))

    choices = ([True, *inner, True] for inner in product([False, True], repeat=len(words) - 1))
    best = breaks.balanced(found, 0.4, (15, 30), cap)
    assert fits(found, best, cap)
    assert score(best) >= max(score(c) for c in choices if fits(found, c, cap)) - 1e-9


@given(WORDS)
def test_a_cap_keeps_the_likely_breaks_and_is_met(words):
    found = places(words)
    chosen = breaks.likely(found, 0.6, 25)
    assert fits(found, chosen, 25) and chosen[found.probs > 0.6].all()


def test_a_cap_takes_the_likeliest_place():
    found = places([(9, 0.1), (9, 0.3), (9, 0.2), (9, 1)])
    assert breaks.likely(found, 0.5, 30).tolist() == [True, False, True, False, True]
