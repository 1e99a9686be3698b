"""The words and numbering conventions of American, British and European legislation in English."""

from segcli.legal.languages.table import LegalLanguage

LANGUAGE = LegalLanguage(
    function_words="the of and to shall be by or is this that for any such act may with sec. "
    "congress",
    coordinators="and or",
    own_coordinators="to nor",
    article_words="article|art",
    section_words=r"sec\.|section",
    divisions={
        "division": "division",
        "book": "book",
        "title": "title",
        "subtitle": "subtitle",
        "chapter": "chapter",
        "subchapter": "subchapter",
        "section": "section",
        "subpart": "subpart",
        "part": "part",
    },
    division_names=r"prelimin\w+|final|second|one|two|three",
    numbered_annex_headings="annex|schedule",
    after_cited_article="of",
    after_cited_division="of|is",
    after_cited_annex="of|to|is",
    summary_openings="to [a-z]",
    preamble_openings=r"be it enacted|resolved\b|whereas",
    closing_openings=r"done at |approved \w+ \d|passed the (?:sen|hou)",
    amendment_words="is amended",
    conjunctions="and|or",
    contents_headings="(?:table of )?contents|arrangement of (?:sections|articles|regulations)",
    contents_announcements="table of contents (?:for|of) this",
    note_words=r"see\b|note\b|as amended|(?:amended|inserted|added|repealed|substituted) by",
    act_types=r"resolut\w+|constitu\w+|code",
    act_openings=r"public law|an act|a bill|chapter(?= \d+—)",
    act_qualifiers="joint|concurrent",
    sections_are_articles=True,
    numbers_are_articles=True,
    has_parenthesized_hierarchy=True,
)
