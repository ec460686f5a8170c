"""Opening containers, and handing each file in them to the parser of its format."""

import gzip
import zlib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePosixPath
from zipfile import BadZipFile, ZipFile, ZipInfo

from kg.errors import InputError
from kg.read.detection import detect, stem
from kg.read.draft import Draft, File, Item, Result
from kg.read.finishing import finish, settle_day_order
from kg.read.folders import is_housekeeping, pages_owning
from kg.read.formats import ONE_ARTICLE, parser_for
from kg.read.inputs import Input
from kg.read.limits import MAX_ARCHIVE_DEPTH, MAX_FAILURES, check_unpacked_size
from kg.read.problem import NotAnArticle, Notice, Problem
from kg.read.streams import UnpackBudget, buffered, seekable

_OFFICE_PARTS = {"word/document.xml": "docx", "xl/workbook.xml": "xlsx"}


def articles_in(file: File, options: Input) -> Iterator[Result]:
    for item in drafts_in(file, options):
        yield from finish(item, options)


def drafts_in(file: File, options: Input) -> Iterator[Item]:
    """Everything in a file. Whatever is wrong with the file comes as a Problem."""
    unpacker = _Unpacker(UnpackBudget(file.stream), options)
    return unpacker.read(replace(file, columns=options.columns), depth=0)


class _Unpacker:
    def __init__(self, budget: UnpackBudget, options: Input) -> None:
        self._budget = budget
        self._options = options

    def read(self, file: File, depth: int) -> Iterator[Item]:
        return _errors_as_problems(file.where, self._read(file, depth))

    def _read(self, file: File, depth: int) -> Iterator[Item]:
        format = detect(file)
        containers = {"gzip": self._gzip, "zip": self._zip, "warc": self._warc}
        if format not in containers:
            yield from self._drafts(file, format)
        elif depth < MAX_ARCHIVE_DEPTH:
            yield from containers[format](file, depth + 1)
        else:
            raise InputError(f"archives are nested deeper than the limit of {MAX_ARCHIVE_DEPTH}")

    def _drafts(self, file: File, format: str) -> Iterator[Item]:
        if format in ONE_ARTICLE:
            draft: Draft = parser_for(format)(file)
            # An address is a better id than its last segment, which may be "index".
            name = "" if file.url else stem(file.name)
            yield replace(draft, id=draft.id or name, url=file.url or draft.url, file_name=name)
            return
        items = parser_for(format)(file)
        items = _errors_as_problems(file.where, _limit_failures(items))
        if format in ("json", "jsonl"):
            items = _report_unused_keys(items, file)
        if self._options.day_first is None:
            items = settle_day_order(items)
        yield from items

    def _gzip(self, file: File, depth: int) -> Iterator[Item]:
        name = file.name[:-3] if file.name.lower().endswith(".gz") else file.name
        with gzip.GzipFile(fileobj=file.stream) as unpacked:
            stream = buffered(unpacked, self._budget)
            yield from self.read(replace(file, stream=stream, name=name), depth)

    def _zip(self, file: File, depth: int) -> Iterator[Item]:
        with seekable(file.stream) as stream, ZipFile(stream) as archive:
            self._budget.spend(0)  # The index is at the end, so now the whole size is known.
            office_format = _office_format(archive)
            if office_format:
                self._budget.spend(sum(member.file_size for member in archive.infolist()))
                yield from self._drafts(replace(file, stream=stream), office_format)
                return
            for member in _article_members(archive):
                where = f"{file.where}/{member.filename}"
                yield from _errors_as_problems(where, self._member(archive, member, where, depth))

    def _member(self, archive: ZipFile, member: ZipInfo, where: str, depth: int) -> Iterator[Item]:
        if member.flag_bits & 1:
            raise InputError("protected by a password")
        check_unpacked_size(member.file_size, member.compress_size)
        with archive.open(member) as packed:
            file = File(
                stream=buffered(packed, self._budget),
                where=where,
                name=_path(member).name,
                columns=self._options.columns,
                named_by_user=False,
            )
            yield from self.read(file, depth)

    def _warc(self, file: File, depth: int) -> Iterator[Item]:
        from kg.read.formats.warc import captures

        for capture in captures(file, self._budget):
            if isinstance(capture, Problem):
                yield capture
            else:
                yield from self.read(capture, depth)


def _office_format(archive: ZipFile) -> str | None:
    names = set(archive.namelist())
    for part, format in _OFFICE_PARTS.items():
        if part in names:
            return format
    if "mimetype" in names or "[Content_Types].xml" in names:
        advice = "save it as one of those"
        raise NotAnArticle(f"an office document that is neither docx nor xlsx: {advice}")
    return None


def _article_members(archive: ZipFile) -> list[ZipInfo]:
    names = set(archive.namelist())
    members = [member for member in archive.infolist() if _may_be_article(member, names)]
    if not members:
        raise NotAnArticle("the archive holds no articles")
    return sorted(members, key=lambda member: member.filename)


def _path(member: ZipInfo) -> PurePosixPath:
    return PurePosixPath(member.filename.replace("\\", "/"))


def _may_be_article(member: ZipInfo, names: set[str]) -> bool:
    path = _path(member)
    is_asset = not names.isdisjoint(pages_owning(str(path.parent)))
    return not (member.is_dir() or is_asset or any(map(is_housekeeping, path.parts)))


def _limit_failures(items: Iterator[Item]) -> Iterator[Item]:
    failures = 0
    for item in items:
        yield item
        failures = failures + 1 if isinstance(item, Problem) else 0
        if failures == MAX_FAILURES:
            cause = f"{MAX_FAILURES:,} records in a row failed, which is the limit"
            raise InputError(f"{cause}; the rest is not read")


def _report_unused_keys(items: Iterator[Item], file: File) -> Iterator[Item]:
    """JSON has no header to check `--column` against, so a mistyped key shows only at the end."""
    unused = [field for field in file.columns if field != "text"]
    for item in items:
        unused = [field for field in unused if not getattr(item, field, None)]
        yield item
    for field in unused:
        yield Notice(file.where, f"no article has a {field} under {file.columns[field]!r}")


def _errors_as_problems(where: str, items: Iterator[Item]) -> Iterator[Item]:
    try:
        yield from items
    except (BadZipFile, gzip.BadGzipFile, EOFError, zlib.error) as error:
        yield Problem(where, f"a broken archive: {error}")
    except (InputError, OSError) as error:
        yield Problem.from_error(where, error)
    except Exception as error:
        # Parsers of damaged files fail in many ways, and the other files must still be read.
        yield Problem(where, f"a damaged file ({type(error).__name__}: {str(error)[:200]})")
