"""One direction of a ledger, drawn up from claims that are given."""

from dataclasses import replace

from reports import (
    freed,
    report,
    swap,
    things,
)

from kg.records import Quantity

D1, D2, D3, D4 = (f"2024-03-0{day}" for day in (4, 5, 6, 7))
DEAL = report("deal", "2024-03-01", [swap("agreed"), freed(100, status="agreed")])


def direction(*reports, as_of=None):
    ((thing, _),) = things("exchange", *reports, as_of=as_of)
    return thing.ledger.directions[0]


def bounds(figure):
    return figure and (figure.min, figure.max)


def at_most(wording, **more):
    value = int(wording.split()[-1])
    return replace(freed(value, **more), quantity=Quantity(wording, value, None, value - ("nearly" in wording)))


def on_one_day(*accounts):
    return direction(*(report(f"r{n}", D1, swap(), *claims) for n, claims in enumerate(accounts)))


def batch(count, day):
    return report(f"batch {day}", day, [swap(), freed(count, on=day)])


def news(day, *claims):
    return report(f"news {day}", day, [swap(), *claims])
