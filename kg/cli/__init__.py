"""The `kg` command: one module for each subcommand. Data goes to standard output, all else to standard error."""

import logging
import os
import sys

import typer

from kg.cli import (
    backup,
    build,
    correct,
    export,
    extract,
    import_rdf,
    info,
    ledger,
    prompts,
    query,
    remove,
    serve,
    validate,
)
from kg.cli.console import warn
from kg.errors import ParleyError

app = typer.Typer(
    help="Parley turns English news about conflicts into a knowledge graph.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (
    serve.serve,
    build.build,
    ledger.ledger,
    query.query,
    export.export,
    extract.extract,
    prompts.prompts,
    remove.remove,
    validate.validate,
    info.info,
    backup.backup,
    backup.restore,
):
    app.command()(command)
app.command("import")(import_rdf.import_rdf)
app.add_typer(correct.app, name="correct")


def main() -> None:
    logging.basicConfig(format="%(message)s")
    try:
        app()
    except ParleyError as error:
        warn(f"error: {error}")
    except OSError as error:
        warn(f"error: {error.filename}: {error.strerror}" if error.filename else f"error: {error}")
    except Exception as error:
        if os.environ.get("KG_DEBUG"):
            raise
        warn(f"error: a fault in Parley ({error!r}). Run again with KG_DEBUG=1 to see where.")
    sys.exit(1)
