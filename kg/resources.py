"""Where the ontology and the sample reports are: inside the package when installed, beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_HOME = _PACKAGE if (_PACKAGE / "ontology").is_dir() else _PACKAGE.parent

ONTOLOGY = _HOME / "ontology"
SEEDS = _HOME / "seeds"
