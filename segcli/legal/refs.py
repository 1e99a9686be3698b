"""Builds LexML ids, such as "art5_par2_inc3", from the labels of provisions."""

from segcli.legal.labels import ARTICLE, PARAGRAPH, Marker

_PREFIXES = ("_art", "_par", "_inc", "_ali", "_ite")  # by rank


def provision_ref(markers: list[Marker], quotation: str | None) -> str | None:
    """Return the id of the last of these labels, each of which is inside the one before.

    `quotation` is the id of what they are quoted in, and is empty for the law's own.
    There is no id if a number is left blank, as in "Art. ...", here or in the quotation's.
    """
    if quotation is None:
        return None
    ref = quotation
    is_in_article = False
    for marker in markers:
        if not marker.key:
            return None
        rank = marker.rank
        if is_in_article and rank > PARAGRAPH:
            ref += "_cpt"
        ref += _PREFIXES[rank] + marker.key
        is_in_article = rank == ARTICLE
    return ref.lstrip("_")


def quotation_ref(markers: list[Marker], quotation: str | None) -> str | None:
    """Return the id of what the last of these labels quotes, as in "art6_cpt_alt1"."""
    ref = provision_ref(markers, quotation)
    if ref is None:
        return None
    caput = "_cpt" if markers and markers[-1].rank == ARTICLE else ""
    return f"{ref}{caput}_alt1".lstrip("_")
