import pytest
from rdflib import RDF, RDFS, SKOS, Graph, URIRef
from reports import event, freed, put, report, swap
from support import SEEDS, SWAP, TALKS

from kg import Article, Store
from kg.gazetteer import known_parties
from kg.rdf import PL
from kg.records import Stage
from kg.resources import ONTOLOGY

# Wordings that the sample reports happen to lack.
RARE = """Colombia will free ten ELN prisoners a day if the truce holds. The ELN offered to release 8 hostages.
The ELN refused to release the hostage Lucia Ferrer. Former ELN spokesman Pablo Urrutia said the pause would last.
Colombia has freed 20 ELN prisoners, leaving 15 still to be released."""
RIVAL = [
    Article(id=f"rival-{count}", date="2021-05-05", text=text)
    for count, text in {
        60: "Peru freed 60 Shining Path prisoners on Tuesday in a prisoner exchange, Peruvian officials said.",
        64: "Peru released 64 Shining Path prisoners on Tuesday in a prisoner swap with Shining Path.",
    }.items()
]
# What only a language model reads.
BY_A_MODEL = report(
    "model", "2020-01-02", [swap(), freed(9, bodies=True)], freed(900, over_many_swaps=True, recalled=True)
)
ONE_WAY = report("one way", "2015-01-02", freed(47))
A_LIFE = report(
    "life",
    "2020-01-02",
    event("agreement", "offered", topic="peace", stage=Stage.SOUGHT),
    *(event("agreement", "agreed", topic="peace", stage=stage, on="2020-01-02") for stage in list(Stage)[1:]),
)


def terms(graph):
    return {term for triple in graph for term in triple if isinstance(term, URIRef) and term in PL}


@pytest.fixture(scope="module")
def ontology():
    return Graph().parse(ONTOLOGY / "parley.ttl")


def test_the_ontology_has_exactly_the_terms_that_are_emitted(ontology, tmp_path):
    with Store(tmp_path) as store:
        store.build(SEEDS, Article(**SWAP), Article(**TALKS), Article(text=RARE), *RIVAL)
        put(store, A_LIFE, BY_A_MODEL, ONE_WAY)
        emitted = terms(store.query("CONSTRUCT WHERE { ?s ?p ?o }").graph)
    assert emitted == {term for term in ontology.subjects(RDF.type) if term in PL}


def test_every_term_has_a_label_and_a_definition(ontology):
    for term in terms(ontology):
        assert ontology.value(term, RDFS.label) and ontology.value(term, SKOS.definition), term


def test_the_shapes_use_only_defined_terms(ontology):
    assert terms(Graph().parse(ONTOLOGY / "shapes.ttl")) <= terms(ontology)


def test_known_parties_refer_only_to_known_parties():
    parties = known_parties()
    assert {other for p in parties.values() for other in (*p.opponents, p.country, p.side) if other} <= set(parties)
