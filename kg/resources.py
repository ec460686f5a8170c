"""Where the ontology, the sample reports and the fetched models are."""

import os
from pathlib import Path

from platformdirs import user_cache_path

_PACKAGE = Path(__file__).parent
# Inside the package when installed, beside it in a checkout.
_HOME = _PACKAGE if (_PACKAGE / "ontology").is_dir() else _PACKAGE.parent

ONTOLOGY = _HOME / "ontology"
SEEDS = _HOME / "seeds"


def cache_folder() -> Path:
    return Path(os.environ.get("KG_CACHE") or user_cache_path("parley"))
