"""What an article says, for a person to check: the format of `kg extract --explain`."""

import re
from itertools import groupby

from rich.text import Text

from kg.records import Article, Claims


def explain(article: Article, claims: Claims) -> Text:
    """Each passage with its claims and their rules, and then the sentences that look like a release but gave none."""
    lines = [Text(" ".join(filter(None, (f"# {article.id}", article.title))), "bold")]
    in_order = sorted(claims, key=lambda claim: claim.evidence)
    for passage, group in groupby(in_order, lambda claim: claim.evidence):
        sentence = Text(f"\n{passage.text}")
        lines.append(sentence)
        for claim in group:
            # Where the words are a name and a title, they are joined by a colon.
            sentence.highlight_regex("|".join(map(re.escape, filter(None, claim.words.split(": ")))), "bold yellow")
            lines.append(Text.assemble(f"  - {claim.label} ", (f"[{claim.rule}]", "dim")))
    if claims.unread:
        lines.append(Text("\nThese look like a release, but gave no claim:", "bold"))
        lines += (Text(f"  ? {passage.text}") for passage in claims.unread)
    if claims.dropped:
        lines.append(Text("\nThe text does not bear these out:", "bold"))
        lines += (Text(f"  x {reason}") for reason in claims.dropped)
    return Text("\n").join([*lines, Text()])
