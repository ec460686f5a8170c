"""A backup is a zip of the record: the archive without its derived tables, and the corrections."""

import os
import shutil
import zlib
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, is_zipfile

from kg.errors import StoreError
from kg.store.archive import Archive
from kg.store.corrections.file import CorrectionsFile
from kg.store.layout import Layout


def back_up(folder: Path, target: Path) -> None:
    """Takes no lock, so it works beside a server or a build. An older file at `target` stays until the new is whole."""
    store = Layout(folder)
    store.require_store()
    if target.exists() and not _may_replace(target):
        raise StoreError(f"{target} exists and is no backup: name another file")
    try:
        with TemporaryDirectory(dir=target.parent, prefix=".backup-") as scratch:
            copy, packed = Layout(Path(scratch)), Path(scratch, "backup.zip")
            with closing(Archive(store.archive, read_only=True)) as archive, closing(Archive(copy.archive)) as record:
                archive.freeze()
                corrections = store.corrections.read_bytes() if store.corrections.exists() else b""
                archive.copy_record(record)
            with ZipFile(packed, "w", ZIP_DEFLATED) as backup:
                backup.write(copy.archive, copy.archive.name)
                backup.writestr(copy.corrections.name, corrections)
            _move(packed, target)
    except OSError as error:
        raise StoreError(f"cannot write the backup {target}: {error.strerror}") from None


def _may_replace(path: Path) -> bool:
    """Only a file that is empty, or may be an older backup."""
    return path.is_file() and (is_zipfile(path) or not path.stat().st_size)


def restore(backup: Path, folder: Path) -> None:
    store = Layout(folder)
    try:
        with ZipFile(backup) as packed:
            if not {store.archive.name, store.corrections.name} <= set(packed.namelist()):
                raise BadZipFile("it has no archive")
            lock = None if store.is_store else store.try_lock()
            if lock is None:
                raise StoreError(f"there is already a store in {folder}: restore into another folder")
            try:
                _unpack(packed, store)
            finally:
                lock.release()
    except (BadZipFile, zlib.error, EOFError) as error:
        raise StoreError(f"{backup} is not a whole backup of a store: {error}") from None
    except OSError as error:
        raise StoreError(f"cannot restore {backup}: {error.strerror}") from None


def _unpack(packed: ZipFile, store: Layout) -> None:
    with TemporaryDirectory(dir=store.folder, prefix=".restore-") as scratch:
        copy = Layout(Path(scratch))
        for path in (copy.archive, copy.corrections):
            with packed.open(path.name) as source, path.open("wb") as file:
                shutil.copyfileobj(source, file)
        Archive(copy.archive, read_only=True).close()  # Refuses a newer format.
        # The file may have come from git, and be newer than the backup.
        ours, theirs = (CorrectionsFile(layout.corrections).read() for layout in (store, copy))
        if ours and any(correction not in ours for correction in theirs):
            raise StoreError(f"{store.corrections} lacks corrections that the backup has: restore into another folder")
        if not ours:
            _move(copy.corrections, store.corrections)
        for leftover in store.folder.glob(f"{store.archive.name}-*"):  # SQLite would apply a lost archive's log.
            leftover.unlink()
        _move(copy.archive, store.archive)  # Last, since this makes the folder a store.


def _move(source: Path, target: Path) -> None:
    with source.open("r+b") as file:
        os.fsync(file.fileno())
    source.replace(target)
