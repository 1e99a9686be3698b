"""Builds LexML ids, such as "art5_par2_inc3", from the labels of provisions."""

from collections.abc import Iterable

from segcli.legal.labels import ARTICLE, PARAGRAPH, Marker

_PREFIXES = ("art", "par", "inc", "ali", "ite")  # by rank


def provision_ref(markers: Iterable[Marker]) -> str:
    """Return the id of the last of these labels, each of which is inside the one before."""
    parts = []
    outer_rank = None
    for marker in markers:
        if outer_rank == ARTICLE and marker.rank > PARAGRAPH:
            parts.append("cpt")
        parts.append(f"{_PREFIXES[marker.rank]}{marker.number}{marker.suffix}")
        outer_rank = marker.rank
    return "_".join(parts)


def quotation_ref(markers: list[Marker]) -> str:
    """Return how the ids start of all that the last of these labels quotes."""
    if not markers:
        return "alt1_"
    caput = "_cpt" if markers[-1].rank == ARTICLE else ""
    return f"{provision_ref(markers)}{caput}_alt1_"
