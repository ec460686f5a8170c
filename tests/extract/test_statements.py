import pytest

RUIZ = "Ana Ruiz"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('"The road is open again," Ana Ruiz said.', [(RUIZ, "The road is open again")]),
        ("“The road is open again,” said Ana Ruiz, a nurse.", [(RUIZ, "The road is open again")]),
        ('Ana Ruiz said: "The road is open. We leave at dawn."', [(RUIZ, "The road is open. We leave at dawn.")]),
        ("'The road is open again,' Ana Ruiz said.", [(RUIZ, "The road is open again")]),
        ("``The road is open again,'' Ana Ruiz said.", [(RUIZ, "The road is open again")]),
        ('"Is the road open again?" Ana Ruiz asked.', [(RUIZ, "Is the road open again?")]),
        ('"The road," Ana Ruiz said, "is open again."', [(RUIZ, "The road, is open again.")]),
        ("Ana Ruiz said on Monday that the road was open.", [(RUIZ, "the road was open.")]),
        ("The road was open again, Ana Ruiz said.", [(RUIZ, "The road was open again")]),
        ("The road was open again, according to Ana Ruiz.", [(RUIZ, "The road was open again")]),
        ("According to Ana Ruiz, the road is open.", [(RUIZ, "the road is open.")]),
        ('Ana Ruiz called the plan "a waste of good time".', [(RUIZ, "a waste of good time")]),
        ('Ana Ruiz toured the camp. "It is far too small," she said.', [(RUIZ, "It is far too small")]),
        ('Ana Ruiz toured the camp. "It is far too small," Ruiz said.', [(RUIZ, "It is far too small")]),
        ('Ana Ruiz was blunt. "This camp is far too small."', [(RUIZ, "This camp is far too small.")]),
        (
            '"We are ready," Ana Ruiz said.\n\n"The buses are here.\n\n"They leave at dawn."',
            [(RUIZ, "We are ready"), (RUIZ, "The buses are here."), (RUIZ, "They leave at dawn.")],
        ),
        (
            'The gap is 6" wide. "We can still get through," Ana Ruiz said.',
            [(RUIZ, "We can still get through")],
        ),
        (
            '"We are ready," Ana Ruiz said. "We are not ready at all," Omar Diallo replied.',
            [(RUIZ, "We are ready"), ("Omar Diallo", "We are not ready at all")],
        ),
        ("A senior Cuban official said the road was open.", [("a senior Cuban official", "the road was open.")]),
        ("Ana Ruiz confirmed the prisoner swap.", [(RUIZ, "confirmed the prisoner swap")]),
        ("The release was later confirmed by Ana Ruiz.", [(RUIZ, "The release was later confirmed")]),
        ("Neither Ana Ruiz nor Omar Diallo confirmed the swap.", []),
        ("Ana Ruiz has not confirmed the swap.", []),
        ('The sign on the gate is old.\n\n"No entry after dark, by order."', []),
    ],
)
def test_who_said_what(says, text, expected):
    assert [(statement["speaker"], statement["text"]) for statement in says(text)["statements"]] == expected


@pytest.mark.parametrize(
    ("text", "direct", "outlet"),
    [
        ('"The road is open," Ana Ruiz told Reuters.', True, "Reuters"),
        ("Ana Ruiz said on Telegram that the road was open.", False, "Telegram"),
        ("Ana Ruiz confirmed to AFP that the road was open.", False, "AFP"),
    ],
)
def test_how_and_to_whom(says, text, direct, outlet):
    (statement,) = says(text)["statements"]
    assert (statement["direct"], statement["outlet"]) == (direct, outlet)
