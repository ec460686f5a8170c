from dataclasses import replace

import pytest
from reports import COLOMBIA, CUBA, ELN, PERU, event, freed, grouped, held, person, report, role, saying, things

from kg.records import Actor, ActorKind, Tie


def people(*actors):
    return grouped("person", *(report("abcdefgh"[n], None, role(actor, actor.party)) for n, actor in enumerate(actors)))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Rahimullah Wardaki", "Rahimulah Wardaky"),
        ("Mohammed al-Qasri", "Muhammad Kasri"),
        ("Sergei Dubrovsky", "Sergey Dubrovskiy"),
        ("Ana Lucia Ferrer", "Ana Ferrer"),
        ("Abdul Karim Nouri", "Abdulkarim Nouri"),
        ("Karim Abdel-Wahid", "Karim Abdulwahid"),
        ("Yahya Daniyeh", "Yehya Daniya"),
        ("Gul Mohammad Nasir Wardaki", "Nasir Wardaki"),
        ("Usama Nouri", "Osama Nouri"),
        ("Karim Mir-Dastani", "Karim Mirdastani"),
        ("Wołodymyr Marlenko", "Volodymyr Marlenko"),
        ("Ana Ferrer", "Congresswoman Ana Ferrer"),
        ("Ana Ferrer", "Green Party MP Ana Ferrer"),
        ("Ana Ferrer", "Ana Ferrer Reporting"),
        ("Ana Ferrer", "Ana Ferrer Colombian"),
    ],
)
def test_spellings_merge(one, other):
    assert people(person(one, ELN), person(other, ELN)) == ["ab"]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Volodymyr Marlenko", "Vladimir Marlenko"),
        ("Steven Roca", "Steve Roca"),
        ("William Roca", "Bill Roca"),
        ("Viktor Dubrovsky", "Viktor Dubrovksy"),
        ("Karim Naghavi", "Karim Naqavi"),
        ("Tomás Arriaga", "Arriaga"),
    ],
)
def test_looser_forms_merge_on_one_side_and_not_across_sides(one, other):
    assert people(person(one, ELN), person(other, ELN)) == ["ab"]
    assert people(person(one, ELN), person(other, COLOMBIA)) == ["a", "b"]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Mario Vega", "Maria Vega"),
        ("Ali Hassan", "Ali Hussein"),
        ("Ana Ferrer", "Ines Ferrer"),
        ("Anna Marlenko", "Inna Marlenko"),
        ("Daniel Roca", "Daniela Roca"),
        ("John Roca", "Joan Roca"),
        ("Ahmed Nouri", "Mahmoud Nouri"),
    ],
)
def test_other_names_stay_apart(one, other):
    assert people(person(one, ELN), person(other, ELN)) == ["a", "b"]


def only_person(*claims):
    ((thing, _),) = things("person", *(report(f"r{n}", None, claim) for n, claim in enumerate(claims)))
    return thing


def test_a_stray_side_and_its_roles_are_outvoted():
    def president(party):
        return role(person("Ana Ferrer", party), party, "leader", "president")

    thing = only_person(president(PERU), president(PERU), president(COLOMBIA), role(person("Ana Ferrer")))
    assert thing.id == "person/ana-ferrer--peru"
    assert thing.ties == ((Tie.AFFILIATION, "party/peru"), (Tie.LEADS, "party/peru"))
    assert {tenure.principal for tenure in thing.history} == {"party/peru", None}


def test_inferred_sides_split_nobody_and_count_for_less():
    inferred = role(person("Ana Ferrer", ELN), ELN, inferred=True)
    stated = role(person("Ana Ferrer", PERU), PERU)
    assert (Tie.AFFILIATION, "party/peru") in only_person(*[inferred] * 4, *[stated] * 3).ties


def test_namesakes_who_are_each_well_attested_stay_two():
    one, other = person("Ana Ferrer", ELN), person("Ana Ferrer", PERU)
    assert people(*[one] * 3, *[other] * 3) == ["abc", "def"]
    assert people(*[one] * 3, *[other] * 3, person("Ana Ferrer")) == ["abc", "def", "g"]


def test_a_captive_is_not_on_the_side_of_the_captor():
    misread = held(1, ELN, named=(person("Ana Ferrer", ELN),))
    release = freed(1, ELN, PERU, named=(person("Ana Ferrer"),))
    assert only_person(misread).ties == ()
    assert only_person(misread, release, release).ties == ((Tie.AFFILIATION, "party/peru"),)


def test_a_surname_joins_the_bearer_who_dominates():
    raul, ines, bare = (person(name, CUBA) for name in ("Raul Ibarra", "Ines Ibarra", "Ibarra"))
    assert people(raul, ines, bare) == ["a", "b"]
    assert people(raul, raul, raul, ines, bare) == ["abce", "d"]


def test_anonymous_sources_are_no_shared_thing():
    official = Actor(ActorKind.ANONYMOUS, "an official", party=ELN)
    reports = [report(name, None, event(source=official)) for name in "ab"]
    assert grouped("source", *reports) == []
    assert grouped("party", *reports) == ["ab", "ab"]


def test_a_body_is_one_however_its_name_is_ordered_but_one_for_each_party():
    names = [("Ministry of Defence", PERU), ("Defense Ministry", PERU), ("Defense Ministry", CUBA)]
    bodies = (Actor(ActorKind.BODY, label, party=party) for label, party in names)
    reports = (report("abc"[n], None, role(person(f"Ana Ruiz{n}"), body)) for n, body in enumerate(bodies))
    assert grouped("body", *reports) == ["ab", "c"]


def test_roles_form_a_history():
    ana = person("Ana Ferrer", ELN)
    ((thing, _),) = things(
        "person",
        report("a", "2020-01-05", role(ana, ELN)),
        report("b", "2021-06-01", role(ana, ELN)),
        report("c", "2023-02-01", role(ana, ELN, former=True), role(ana, ELN, "negotiator", "chief negotiator")),
    )
    assert [(t.title, t.principal, t.first, t.last, t.former, len(t.roles)) for t in thing.history] == [
        ("chief negotiator", "party/eln", "2023-02-01", "2023-02-01", False, 1),
        ("spokesman", "party/eln", "2020-01-05", "2021-06-01", True, 3),
    ]


def test_a_surname_that_fits_two_joins_the_one_with_its_title():
    def titled(name, title):
        return replace(role(person(name, CUBA), CUBA), title=title)

    roles = [titled("Raul Ibarra", "President"), titled("Ines Ibarra", "envoy"), titled("Ibarra", "president")]
    assert grouped("person", *(report("abc"[n], None, each) for n, each in enumerate(roles))) == ["ac", "b"]


def test_a_slip_of_one_letter_joins_the_usual_spelling_only():
    usual, slip = person("Ana Brander", ELN), person("Ana Bander", ELN)
    assert people(usual, usual, usual, slip) == ["abcd"]
    assert people(usual, slip) == ["a", "b"]


def quoted(name, sentence, party=None):
    return saying(event("talks", "held", source=person(name, party)), sentence)


@pytest.mark.parametrize(
    ("name", "sentence", "label"),
    [
        ("Ana Ferrerpushed", "Ana Ferrerpushed back. Ferrer is tired", "Ana Ferrer"),
        ("Ana Ferrerias", "Ana Ferrerias spoke with Luis Ferrer", "Ana Ferrerias"),
        ("Ferrer", "The minister, Georgia Ferrer, spoke", "Georgia Ferrer"),
        ("Luis French", "Luis French spoke", "Luis French"),
    ],
)
def test_the_article_shows_the_whole_name(name, sentence, label):
    assert only_person(quoted(name, sentence)).label == label


@pytest.mark.parametrize(
    ("name", "sentence"),
    [
        ("Andina Libre", "The Andina Libre news agency spoke"),
        ("Foro Abierto", "The rights group Foro Abierto spoke"),
        ("Puerto Nuevo", "The town of Puerto Nuevo spoke"),
        ("Andean Relief Council", "Andean Relief Council spoke"),
        ("Peru", "Peru spoke"),
        ("Ines", "Her daughter Ines spoke"),
    ],
)
def test_outlets_places_and_stray_words_are_no_people(name, sentence):
    assert things("person", *(report(each, None, quoted(name, sentence)) for each in "abc")) == []


def test_a_single_name_needs_a_side_and_a_title_or_several_articles():
    assert only_person(role(person("Ferrer", ELN), ELN)).label == "Ferrer"
    assert only_person(*[quoted("Ferrer", "Ferrer spoke", ELN)] * 3).label == "Ferrer"
    assert things("person", report("a", None, quoted("Ferrer", "Ferrer spoke", ELN))) == []


def test_an_aide_who_is_once_read_as_the_leader_leads_nothing():
    ana = person("Ana Ferrer", PERU)
    thing = only_person(*[role(ana, PERU)] * 4, role(ana, PERU, "leader", "president"))
    assert thing.ties == ((Tie.AFFILIATION, "party/peru"), (Tie.SPEAKS_FOR, "party/peru"))
