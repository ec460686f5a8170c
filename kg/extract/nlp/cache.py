"""Where the fetched pipeline and the compiled rules are kept."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def cache_folder() -> Path:
    return Path(os.environ.get("KG_CACHE") or user_cache_path("parley"))
