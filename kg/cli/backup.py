from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option

from kg.cli.console import warn
from kg.cli.options import StoreOption
from kg.interface.store import DEFAULT_STORE, Store
from kg.store.backups import back_up


def backup(
    file: Annotated[Path | None, Argument(help="The file to write. Default: parley-backup.zip.")] = None,
    output: Annotated[Path | None, Option("--output", "-o", metavar="FILE", help="The same, as an option.")] = None,
    store: StoreOption = DEFAULT_STORE,
) -> None:
    """Write the whole store to one file, also while it is being served."""
    if file and output:
        raise BadParameter("name the file once")
    target = file or output or Path("parley-backup.zip")
    back_up(store, target)
    warn(f"Wrote {target}")


def restore(
    file: Annotated[Path, Argument(help="A file that `kg backup` wrote.")], store: StoreOption = DEFAULT_STORE
) -> None:
    """Make a store from a backup, in a folder that holds none."""
    with Store.restore(file, store) as restored:
        warn(f"Restored {restored.info()['store']['counts']['articles']} articles in {store}")
