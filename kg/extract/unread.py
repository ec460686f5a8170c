"""Sentences that look like a release but gave no claim, which a person may want to read."""

from kg.extract.entities import Document
from kg.records import Claims, Evidence


def unread_sentences(document: Document, claims: Claims) -> tuple[Evidence, ...]:
    read = {claim.evidence.start for claim in (*claims.releases, *claims.captivities, *claims.events)}
    return tuple(
        sentence.evidence
        for sentence in document.sentences
        if sentence.start not in read and sentence.first("release.looks_like") and sentence.first("captives.head")
    )
