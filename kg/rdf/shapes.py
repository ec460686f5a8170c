"""Checks a graph against `ontology/shapes.ttl`."""

import pyshacl
from rdflib import SH, Graph

from kg.resources import ONTOLOGY


def violations(graph: Graph) -> list[str]:
    _, report, _ = pyshacl.validate(graph, shacl_graph=Graph().parse(ONTOLOGY / "shapes.ttl"), inplace=True)
    return sorted(
        f"<{report.value(result, SH.focusNode)}> {report.value(result, SH.resultPath) or ''}: "
        f"{report.value(result, SH.resultMessage)}"
        for result in report.objects(None, SH.result)
    )
