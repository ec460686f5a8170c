"""Whether a text is in English."""

import re

from kg.read.problem import NotAnArticle

# Frequent in English and rare in its neighbours, unlike "a", "in", "to" and "was".
_ENGLISH = re.compile(
    r"\b(?:the|and|of|that|with|said|have|from|were|would|they|their|this|which|been|it|his)\b",
)
_SAMPLE_CHARACTERS = 5_000
_ENGLISH_SHARE = 0.08
_MIN_LETTERS = 30
_MIN_LEAD = 25  # In log probability. A terse English line that is full of names can trail by less.


def require_english(text: str) -> None:
    """Raises NotAnArticle if a text is clearly in another language. A very short one passes."""
    sample = text[:_SAMPLE_CHARACTERS].lower()
    if len(_ENGLISH.findall(sample)) >= _ENGLISH_SHARE * len(sample.split()):
        return
    words = set(re.findall(r"[^\W\d_]+", sample))
    if sum(map(len, words)) < _MIN_LETTERS and sample.isascii():
        return
    import py3langid  # Its model takes half a second to load, which plain English does not pay.

    scores = dict(py3langid.rank(sample))
    language = max(scores, key=scores.__getitem__)
    if scores[language] - scores["en"] > _MIN_LEAD:
        raise NotAnArticle(f"not English (it looks like {language!r})")
