"""The words and numbering conventions of legislation in French."""

from segcli.legal.languages.table import LegalLanguage

LANGUAGE = LegalLanguage(
    function_words="les du et est une pour par dans sont aux au sur être peut qui ne pas loi code "
    "à cette",
    coordinators="et ou",
    article_words="article|art",
    code_prefixes="[LRDA]O?",
    first_ordinals="premier|unique",
    ordinal_suffixes=r"er\b",
    ordinal_stems="premier",
    only_ordinals="unique",
    divisions={
        "book": "livre",
        "title": "titre",
        "subtitle": "sous-titre",
        "chapter": "chapitre",
        "section": "section",
        "subsection": "sous-section",
        "subpart": "paragraphe",
        "part": "partie",
    },
    division_names="pr[ée]liminaire|l[ée]gislative|r[ée]glementaire",
    leading_ordinals=r"\w+i[eè](?:re|me)",
    roman_suffixes="er|re",
    numbered_annex_headings="annexe",
    after_cited_article="d[eu]s?",
    after_cited_annex="de|du|des",
    preamble_openings="vu ",
    preamble_endings="suit|décrète|arrête",
    closing_openings="fait (?:à|le) ",
    before_date="le",
    amendment_words="rédigée?s? :",
    conjunctions="et|ou",
    entry_into_force=r"entr\w+ en vig",
    contents_headings="sommaire|table des mati[eè]res",
    note_words=r"voir\b|nota\b|abrogé|modifié|créé|inséré",
    act_types=r"loi|décret|résolut\w+|ordonnance|règlement|constitu\w+|code|arrêté",
    act_qualifiers="projet de",
)
