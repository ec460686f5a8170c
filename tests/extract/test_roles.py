import pytest


def roles(claims, role):
    return [(r["person"], r["for"], r["party"]) for r in claims["roles"] if r["role"] == role and r["person"]]


@pytest.mark.parametrize(
    ("text", "principal", "party"),
    [
        ("M23 spokesman Noel Kabuya said the town was calm.", "M23", "M23"),
        ("Noel Kabuya, a spokesman for the M23 rebels, denied it.", "M23", "M23"),
        ('"We will wait," said Noel Kabuya, the press secretary of the Kenyan presidency.', "Presidency", "Kenya"),
        ("Sudan's army spokesman, Brigadier General Noel Kabuya, confirmed the raid.", "Sudan", "Sudan"),
        ("Nigerian Foreign Ministry spokesperson Noel Kabuya declined to comment.", "Foreign Ministry", "Nigeria"),
        ("The spokesman for Mali's defence ministry, Noel Kabuya, gave no figure.", "Defence Ministry", "Mali"),
        ("Kremlin spokesman Noel Kabuya told reporters that talks would go on.", "Kremlin", "Russia"),
        ("Noel Kabuya, spokesman for Kenyan President Amos Wekesa, agreed.", "Amos Wekesa", "Kenya"),
        ("Kenyan President Amos Wekesa left early, his spokesman Noel Kabuya said.", "Amos Wekesa", "Kenya"),
        ("The ELN denied the attack. The group's spokesman, Noel Kabuya, blamed the army.", "ELN", "ELN"),
        ("The ELN denied the attack, its spokesman Noel Kabuya said.", "ELN", "ELN"),
        ("The ELN attacked a Colombian base. Government spokesman Noel Kabuya condemned it.", "Colombia", "Colombia"),
        ("Nigeria is fighting on. Military spokesman Col. Noel Kabuya said ten had died.", "Nigeria", "Nigeria"),
        ('A spokeswoman for the ELN said it was ready.\n\n"We have time," Noel Kabuya told AFP.', "ELN", "ELN"),
        ("Noel Kabuya, who speaks for the ELN, said it was ready.", "ELN", "ELN"),
        ("An ELN spokesman, Noel Kabuya, said on Monday that it was ready.", "ELN", "ELN"),
        ("A spokesman for the ELN, who gave his name as Noel Kabuya, said it was ready.", "ELN", "ELN"),
        ("Noel Kabuya, a spokesman for Harbour Relief, said the road was shut.", "Harbour Relief", None),
        ("Spokesman for the Ethiopian government Noel Kabuya said the road was shut.", "Ethiopia", "Ethiopia"),
        ("Noel Kabuya, the ICRC's regional spokesman, said so.", *["International Committee of the Red Cross"] * 2),
    ],
)
def test_spokespeople(says, text, principal, party):
    assert roles(says(text), "spokesperson") == [("Noel Kabuya", principal, party)]


@pytest.mark.parametrize(
    ("text", "party"),
    [
        ("Colombia's chief negotiator, Irene Maalouf, flew home.", "Colombia"),
        ("U.N. Special Envoy for Libya Irene Maalouf urged calm.", "United Nations"),
        ("Irene Maalouf, the African Union's envoy to Sudan, urged calm.", "African Union"),
        ("Washington's Sudan envoy Irene Maalouf urged calm.", "United States"),
        ("The EU special representative for the Sahel, Irene Maalouf, urged calm.", "European Union"),
        ("Irene Maalouf, who heads the ELN delegation, was hopeful.", "ELN"),
        ("The Armenian delegation, led by Deputy Minister Irene Maalouf, left.", "Armenia"),
        ("Irene Maalouf, a member of the Taliban's negotiating team, was hopeful.", "Taliban"),
        ("The head of the Yemeni government delegation, Irene Maalouf, was hopeful.", "Yemen"),
        ("Irene Maalouf, head of the Houthi prisoner affairs committee, was hopeful.", "Houthis"),
        ("Irene Maalouf, who is leading the talks for Ukraine, was hopeful.", "Ukraine"),
        ("Irene Maalouf, who negotiates for the ELN, was hopeful.", "ELN"),
        ("Norway has appointed Irene Maalouf as its special envoy.", "Norway"),
        ("Irene Maalouf, one of Russia's negotiators, was hopeful.", "Russia"),
        ("The ELN met Colombian officials. Rebel negotiator Irene Maalouf was hopeful.", "ELN"),
        ("Ukrainian negotiators Irene Maalouf and a colleague left the room.", "Ukraine"),
    ],
)
def test_negotiators(says, text, party):
    assert [(person, side) for person, _, side in roles(says(text), "negotiator")] == [("Irene Maalouf", party)]


@pytest.mark.parametrize(
    "text",
    [
        "India's envoy to Kabul, Irene Maalouf, gave a dinner.",
        "Irene Maalouf, a Republican delegate from Ohio, voted no.",
        "Irene Maalouf met the Taliban delegation.",
    ],
)
def test_not_negotiators(says, text):
    assert roles(says(text), "negotiator") == []


@pytest.mark.parametrize(
    ("text", "led"),
    [
        ("Kenyan President Amos Wekesa spoke.", ["Kenya"]),
        ("ELN leader Amos Wekesa spoke.", ["ELN"]),
        ("Amos Wekesa, the head of Kenya's National Peace Council, spoke.", ["National Peace Council"]),
        ("Noel Kabuya, an aide to Amos Wekesa who is the head of Kenya's Peace Council, spoke.", ["Peace Council"]),
        ("Kenyan Vice President Amos Wekesa spoke.", []),
        ("Amos Wekesa, a senior ELN commander, spoke.", []),
    ],
)
def test_leaders(says, text, led):
    assert [principal for _, principal, _ in roles(says(text), "leader")] == led


def test_a_former_role_is_marked(says):
    (role,) = says("Former ELN spokesman Noel Kabuya now teaches.")["roles"]
    assert (role["person"], role["former"]) == ("Noel Kabuya", True)


def test_a_team_needs_no_names(says):
    (role,) = says("Colombian government negotiators will meet the ELN on Friday.")["roles"]
    assert (role["person"], role["delegation"], role["party"]) == (None, "Colombia delegation", "Colombia")


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("The truce was brokered by Norway and Cuba.", ["Norway", "Cuba"]),
        ("The Qatari-mediated deal held.", ["Qatar"]),
        ("Egyptian, Qatari and US mediators met again.", ["Egypt", "Qatar", "United States"]),
        ("Oman, a frequent mediator between the two, welcomed it.", ["Oman"]),
        ("Turkey helped to broker the swap.", ["Turkey"]),
        ("Kenyan President Amos Wekesa has been mediating the talks.", ["Amos Wekesa"]),
        ("He thanked the United Arab Emirates for its mediation.", ["United Arab Emirates"]),
        ("The swap took place with the mediation of Saudi Arabia.", ["Saudi Arabia"]),
        ("The Red Cross facilitated the release.", ["International Committee of the Red Cross"]),
        ("Norway is acting as facilitator in the peace talks.", ["Norway"]),
        ("The peace talks are mediated by the African Union, with Kenya as host.", ["African Union"]),
        ("Iran is not a mediator in the talks.", []),
        ("China has offered to mediate.", []),
        ("Poland facilitated the delivery of tanks.", []),
    ],
)
def test_mediators(says, text, names):
    assert [mediator["name"] for mediator in says(text)["mediators"]] == names


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A spokesman for Kenyan President Amos Wekesa said the border was shut.", []),
        (
            "Mali's National Security Council met on Monday. Noel Kabuya, a spokesman for the council, said little.",
            [("Noel Kabuya", "National Security Council", "Mali")],
        ),
        (
            "The Red Cross flew the men home, said Noel Kabuya, a spokesman for the agency.",
            [("Noel Kabuya", *["International Committee of the Red Cross"] * 2)],
        ),
        (
            "Noel Kabuya, a spokesman for the Kenyan Commission for Human Rights, welcomed it.",
            [("Noel Kabuya", "Kenyan Commission for Human Rights", None)],
        ),
        (
            "North and South Korea met at the border. The North's spokesman, Ri Tae Won, said little.",
            [("Ri Tae Won", "North Korea", "North Korea")],
        ),
        (
            "Pakistan is fighting the TTP in Pakistan's hills. Taliban spokesman Noor Wali Jan vowed revenge.",
            [("Noor Wali Jan", "Pakistani Taliban", "Pakistani Taliban")],
        ),
        (
            "Chad's Defence Ministry said Sudanese forces had fired first. Its spokesman, Noel Kabuya, gave no toll.",
            [("Noel Kabuya", "Defence Ministry", "Chad")],
        ),
    ],
)
def test_whom_a_spokesperson_serves_is_read_from_the_context(says, text, expected):
    assert roles(says(text), "spokesperson") == expected


def test_a_counterpart_holds_the_same_post_for_the_other_side(says):
    text = "Colombia's chief negotiator, Lucia Ferrer, signed the truce with her ELN counterpart, Raul Ibarra."
    assert roles(says(text), "negotiator") == [("Lucia Ferrer", "Colombia", "Colombia"), ("Raul Ibarra", "ELN", "ELN")]


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Lucia Ferrer, who represents Colombia at the talks, said little.", [("Lucia Ferrer", "Colombia")]),
        ("Raul Ibarra, who negotiated the truce for the ELN, defended it.", [("Raul Ibarra", "ELN")]),
        (
            "It was signed by negotiators Lucia Ferrer for Colombia and Raul Ibarra for the ELN.",
            [("Lucia Ferrer", "Colombia"), ("Raul Ibarra", "ELN")],
        ),
        (
            "The ELN team is headed by Raul Ibarra and includes Marta Quiroga.",
            [("Raul Ibarra", "ELN"), ("Marta Quiroga", "ELN")],
        ),
    ],
)
def test_negotiators_without_a_title_of_their_own(says, sentence, expected):
    found = roles(says(f"Peace talks between Colombia and the ELN go on. {sentence}"), "negotiator")
    assert [(person, party) for person, _, party in found] == expected


@pytest.mark.parametrize(
    "sentence",
    [
        "Turning to Lucia Ferrer, the spokesman said that her trial was fair.",
        "Flying with his doctor, press secretary and cook, Raul Ibarra looked tired.",
    ],
)
def test_a_name_beside_a_title_need_not_hold_it(says, sentence):
    assert roles(says(sentence), "spokesperson") == []


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("The truce was brokered by Japan's Harbour Light Foundation.", ["Harbour Light Foundation"]),
        ("The swap was agreed on Monday, with Cuban officers mediating.", ["Cuba"]),
        ("The deal was signed in Mexico, whose government acted as mediator.", ["Mexico"]),
        ("Raul Ibarra, a priest from Cuba who acted as a mediator, met both sides.", ["Raul Ibarra"]),
        ("The U.N. envoy for Colombia, Raul Ibarra, who has been mediating, met both sides.", ["Raul Ibarra"]),
        ("Norway has been mediating with help from Cuba.", ["Norway", "Cuba"]),
        ("Mexico has long served as a back channel between the two sides.", ["Mexico"]),
        ("The truce was struck with the help of Norway and Cuba.", ["Norway", "Cuba"]),
        ("Cuba has been passing messages between the two sides.", ["Cuba"]),
        ("The two sides have been negotiating via Mexico.", ["Mexico"]),
        ("Mediation is being led by Brazil.", ["Brazil"]),
        ("The Chile-negotiated truce held.", ["Chile"]),
        ("Chile said its mediation efforts had led to a swap.", ["Chile"]),
        ("The talks were facilitated by President Ivo Lind of Sweden.", ["Ivo Lind", "Sweden"]),
        ("A pause would allow Colombia and the ELN to broker a wider deal.", []),
        ("Colombia approved a pause to facilitate the release of the hostages.", []),
    ],
)
def test_mediators_that_are_described(says, sentence, expected):
    found = says(f"The war between Colombia and the ELN goes on. {sentence}")["mediators"]
    assert sorted(mediator["name"] for mediator in found) == sorted(expected)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Peruvian President Ana Ruiz met her Chilean counterpart, Ivo Pardal.", ("Ivo Pardal", "leader", "Chile")),
        ('ELN negotiator Tomas "Zurdo" Arriaga said that talks go on.', ("Tomas Arriaga", "negotiator", "ELN")),
        ("LUZ OTERO, ELN SPOKESWOMAN: We want peace talks.", ("Luz Otero", "spokesperson", "ELN")),
    ],
)
def test_counterparts_nicknames_and_transcripts(says, text, expected):
    assert expected in [(role["person"], role["role"], role["party"]) for role in says(text)["roles"]]
