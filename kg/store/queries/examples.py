"""The example queries of `ontology/queries/`."""

from kg.resources import ONTOLOGY


def example_queries() -> dict[str, str]:
    return {path.stem: path.read_text("utf-8") for path in sorted((ONTOLOGY / "queries").glob("*.rq"))}


def question(example: str) -> str:
    """What an example answers, which its first line says."""
    return example.partition("\n")[0].removeprefix("# ")
