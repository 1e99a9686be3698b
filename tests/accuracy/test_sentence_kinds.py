"""The bundled sentence model cuts kinds of text that treebanks have little or none of."""

import pytest

from segcli import Segmenter


@pytest.fixture(scope="module")
def sentences():
    segmenter = Segmenter("sentence", markup="text")
    return lambda text: [segment.text for segment in segmenter(text)]


@pytest.mark.parametrize(
    "marked",
    [
        "Es regnete den ganzen Tag. |„Kommt die Fähre noch?“, fragte der Wirt. |Keiner wusste es.",
        "— Você viu o barco? — perguntou a menina. |— Não vi nada. |O cais estava vazio.",
        "The ferry — who would have thought it? — left on time. |We waved from the pier.",
        "The mill closed after the flood.7 |Its wheel was sold for scrap.8 |The pond remains.",
        "They sang “Who Goes There?” at the fair. |Everyone clapped.",
        "A carta foi enviada ao Sr(a). Fulano de Tal. |Não houve resposta.",
        "我们看了《谁来了？》这部电影。|大家都很喜欢。",
        "“船已经开了。”老人说。|我们只好回家。",
        "他们沿着河边走了很久。|天黑以前终于到了村口。",
        "আজ খুব বৃষ্টি হচ্ছে। |তুমি কি আসবে? |আমরা বাড়িতে থাকব।",
        "آج بارش ہو رہی ہے۔ |کیا تم آؤ گے؟ |ہم گھر پر رہیں گے۔",
        "ዛሬ ዝናብ እየዘነበ ነው። |እኛ ቤት እንቆያለን።",
        "დღეს ძლიერად წვიმს. |ჩვენ სახლში დავრჩებით.",
        "Το πλοίο έφυγε νωρίς. |Κανείς δεν το περίμενε.",
        "Title: Notes on Bees\n|Shelf: Upper Hall\n|Copies: 3",
        "keeper: is the lamp lit\n|mate: not yet\n|keeper: then hurry up",
    ],
)
def test_it_cuts_at_each_bar(sentences, marked):
    assert sentences(marked.replace("|", "")) == [part.strip() for part in marked.split("|")]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", " \n  "])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("港口的灯塔建于\n1920年，至今\n仍在使用。", "港口的灯塔建于1920年，至今仍在使用。"),
        ("港の灯台はいまも\n使われています。", "港の灯台はいまも使われています。"),
        ("이 등대는 지금도\n사용되고 있다.", "이 등대는 지금도 사용되고 있다."),
        ("The sign reads\n灯塔 in red.", "The sign reads 灯塔 in red."),
    ],
)
def test_a_line_end_is_no_space_inside_chinese_or_japanese(text, expected, line_end):
    [segment] = Segmenter("sentence", markup="text", threshold=1)(text.replace("\n", line_end))
    assert segment.text == expected
