"""The ids that things have had. They depend on the order of writes, so the archive keeps them and the RDF does not.

For each such id the table `former_ids` lists the mentions that it last stood for, and the thing to which each went.
"""

from collections.abc import Iterator

from kg.store.archive import Archive

_STALE = "(SELECT id FROM stale WHERE kind = ?)"


class FormerIds:
    def __init__(self, archive: Archive) -> None:
        self._archive = archive

    def settle(self) -> None:
        """After linking, while the things and articles that it changed are still noted as stale."""
        in_use = "EXISTS (SELECT 1 FROM mentions WHERE thing = former_ids.id)"
        now = "SELECT thing FROM mentions WHERE (article, local) = (former_ids.article, former_ids.local)"
        with self._archive.transaction():
            self._archive.rows(f"DELETE FROM former_ids WHERE id IN {_STALE} AND {in_use}", "thing")
            self._archive.rows(
                f"UPDATE former_ids SET went = coalesce(({now}), went) WHERE article IN {_STALE}", "article"
            )

    def chain(self, thing_id: str) -> Iterator[str]:
        """This id, and then each that took over from the one before. The last may be in use."""
        seen: set[str] = set()
        following: str | None = thing_id
        while following and following not in seen:
            yield following
            seen.add(following)
            following = self._successor(following)

    def _successor(self, thing_id: str) -> str | None:
        """The thing that has most of its mentions. If none is in a thing, the one to which most of them last went."""
        sql = """SELECT went FROM former_ids LEFT JOIN mentions USING (article, local)
            WHERE id = ? AND went IS NOT NULL GROUP BY went ORDER BY count(thing) DESC, count(*) DESC, went LIMIT 1"""
        successor: str | None = self._archive.value(sql, thing_id)
        return successor
