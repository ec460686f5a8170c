import spacy
from spacy.tokens import Doc
from support import SEEDS, SWAP, TALKS

from kg.extract.nlp import pipeline
from kg.read import read

PARAGRAPHS = [
    *(line for article in read(SEEDS) for line in article.text.splitlines()),
    *(SWAP["text"].replace("\n\n", " "), TALKS["text"].replace("\n\n", " ")),
    *("", "Havana", "He met Elena Barrios", "She saw the United Nations. Marta Quiroga got arrested."),
]


def annotations(nlp, paragraphs):
    docs = nlp.pipe(Doc(nlp.vocab, words) for words in paragraphs)
    return [(t.text, t.tag_, t.dep_, t.head.i, t.lemma_, t.ent_iob_, t.ent_type_) for doc in docs for t in doc]


def test_the_annotations_are_those_of_the_plain_pipeline():
    folder = pipeline.pipeline_folder(None)
    quick, plain = pipeline.load(folder), spacy.load(folder)
    assert not {"ner", "lemmatizer", "attribute_ruler"} & set(quick.pipe_names)
    paragraphs = [[token.text for token in plain.make_doc(text)] for text in PARAGRAPHS]
    for batch in (paragraphs, [[]], [["Marta", "Quiroga", "\n", "left", "Cuba"]]):
        assert annotations(quick, batch) == annotations(plain, batch)
