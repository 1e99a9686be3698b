"""The words and numbering conventions of legislation in German."""

from segcli.legal.languages.table import LegalLanguage

LANGUAGE = LegalLanguage(
    function_words="der die und von für den zur zum ist nach im mit oder eine werden sind über "
    "wird nicht dieses diese gesetz verordnung am tritt",
    coordinators="und oder bzw sowie beziehungsweise",
    own_coordinators="bis als wie noch",
    article_words="artikel|art",
    section_words="§§?",
    divisions={
        "book": "buch",
        "title": "titel",
        "subtitle": "untertitel",
        "chapter": "kapitel",
        "section": "abschnitt",
        "subsection": "unterabschnitt",
        "part": "teil",
    },
    leading_ordinals=r"\w+te[rs]",
    numbered_annex_headings="anlage|anhang",
    after_cited_article="des|Nr|Abs(?:atz)?|Satz|gilt|und",
    after_cited_annex="der|des|zu",
    preamble_openings="auf ?grund|gestützt",
    preamble_endings="verordnet|beschlossen|beschliesst",
    before_date="den",
    amendment_words="wie folgt",
    conjunctions="und",
    entry_into_force=r"\btritt\b.{0,80} in kraft",
    contents_headings="inhalt(?:sübersicht|sverzeichnis)?",
    note_words=r"siehe\b|vgl\b|geändert|eingefügt|aufgehoben|textnachweis",
    act_types="reglement",
    compound_act_types="gesetz|ordnung|gesetzbuch",
    sections_are_articles=True,
    numbers_precede_divisions=True,
)
