"""The targets that need no peer, held against a run's figures."""

from dataclasses import dataclass

EMPTY_VIEWS = {"sheet": 3.7, "table": 4.6, "change": 8.5}
# A page's first load after a change must beat the peer, where an unchanged one must be twice as fast.
EMPTY_VIEWS |= {f"{page} after a change": 2 * EMPTY_VIEWS[page] for page in ("sheet", "table")}
FIRST_LOAD = {
    "bytes": 60_000,
    "requests": 8,
    "script_bytes": 25_000,
    "font_bytes": 120_000,
    "from_elsewhere": 0,
}
LARGE_AGAINST_NEW, PAGE_AGAINST_SHEET = 1.5, 5
IDLE_MB, START_SECONDS, LOADED_P95_MS = 146, 3, 100


@dataclass(frozen=True)
class Target:
    name: str
    figure: float
    most: float

    @property
    def met(self):
        return self.figure <= self.most


def _headlines(figures):
    unit = figures["unit"]["empty view"]["ms"]
    for subject in (name for name in figures if name.endswith(" new")):
        for work, most in EMPTY_VIEWS.items():
            new, large = figures[subject][work]["ms"], figures[subject.replace(" new", " large")][work]["ms"]
            yield Target(f"{subject}: {work}, in empty views", new / unit, most)
            yield Target(
                f"{subject.removesuffix(' new')}: {work}, large against new", large / new, LARGE_AGAINST_NEW
            )


def _everything(figures, headlines):
    for subject, rows in figures.items():
        if subject in headlines:
            worst = max((row for row in rows if row["kind"] == "page"), key=lambda row: row["ms"])
            sheet = headlines[subject]["sheet after a change"]["ms"]
            yield Target(
                f"{subject}: slowest page, {worst['name']}, in sheets",
                worst["ms"] / sheet,
                PAGE_AGAINST_SHEET,
            )
        if subject.endswith(" large"):
            new = {
                (row["kind"], row["name"]): row["ms"] for row in figures[subject.replace(" large", " new")]
            }
            for kind in ("page", "action"):
                both = [
                    (row["ms"], new[kind, row["name"]])
                    for row in rows
                    if row["kind"] == kind and (kind, row["name"]) in new
                ]
                ratio = sum(large for large, _ in both) / sum(small for _, small in both)
                yield Target(f"{subject}: all {kind}s together, against new", ratio, LARGE_AGAINST_NEW)


def targets(figures):
    if "headlines" in figures:
        yield from _headlines(figures["headlines"])
    yield from _everything(figures.get("everything", {}), figures.get("headlines", {}))
    for subject, names in figures.get("untimed", {}).items():
        yield Target(f"{subject}: actions and pages not timed {' '.join(names)}".strip(), len(names), 0)
    for name, most in FIRST_LOAD.items() if "sizes" in figures else ():
        yield Target(
            f"first load: {name}, at worst", max(each[name] for each in figures["sizes"].values()), most
        )
    for subject, each in figures.get("throughput", {}).items():
        if subject != "beside":
            yield Target(
                f"{subject}: p99 against median at 16 connections", each["p99_ms"] / each["median_ms"], 10
            )
            yield Target(f"{subject}: errors at 16 connections", each["errors"], 0)
    for subject, each in figures.get("delivery", {}).items():
        if subject != "beside":
            yield Target(f"{subject}: lost", each["lost"], 0)
    if load := figures.get("load"):
        yield Target(f"{load['tables']} tables: p95 delivery, ms", load["p95_ms"], LOADED_P95_MS)
        yield Target(f"{load['tables']} tables: lost", load["lost"], 0)
    if start := figures.get("start"):
        yield Target("warm start to the first page, s", start["ours"]["seconds"], START_SECONDS)
        yield Target("idle memory, MB", start["ours"]["memory_mb"], IDLE_MB)
