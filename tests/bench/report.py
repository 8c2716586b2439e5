"""A run's figures as tables."""

from tests.bench.targets import targets


def _cell(value):
    if isinstance(value, float):
        return f"{value:,.2f}" if value < 100 else f"{value:,.0f}"
    return f"{value:,}" if isinstance(value, int) else value or ""


def table(title, rows):
    columns = list(dict.fromkeys(name for row in rows for name in row))
    lines = [columns, *([_cell(row.get(name)) for name in columns] for row in rows)]
    widths = [max(len(line[place]) for line in lines) for place in range(len(columns))]
    words = [any(isinstance(row.get(name), str) for row in rows) for name in columns]
    print(f"\n{title}")
    for line in lines:
        cells = zip(line, widths, words, strict=True)
        print(
            "  " + "  ".join(cell.ljust(width) if left else cell.rjust(width) for cell, width, left in cells)
        )


def _new_beside_large(figures):
    """Worst first."""
    merged = {}
    for subject, rows in figures.items():
        game, size = subject.split()
        for row in rows:
            names = {"game": game} | {key: row[key] for key in ("kind", "name") if key in row}
            numbers = {f"{size} {key}": value for key, value in row.items() if key not in names}
            merged.setdefault(tuple(names.values()), names).update(numbers)
    return sorted(merged.values(), key=lambda row: -max(row.get("new ms", 0), row.get("large ms", 0)))


def show(figures):
    for part, title in (("everything", "Every action and page"), ("errands", "Now and then")):
        if part in figures:
            table(title, _new_beside_large(figures[part]))
    for part, title in (("headlines", "In turns"), ("crowded", "With all 52 figures in one fight")):
        if part in figures:
            works = [
                (work, subject, row) for subject, each in figures[part].items() for work, row in each.items()
            ]
            table(title, [{"work": work, "of": subject} | row for work, subject, row in sorted(works)])
    titles = {
        "sizes": "First load",
        "throughput": "At 16 connections",
        "delivery": "From a request to five other sockets",
        "clicks": "From a click to another player's page",
        "start": "Start",
    }
    for part, title in titles.items():
        if part in figures:
            table(title, [{"of": subject} | row for subject, row in figures[part].items()])
    if "load" in figures:
        table("Under load", [figures["load"]])
    held = [{"": "met" if each.met else "MISSED"} | vars(each) for each in targets(figures)]
    table("Targets", sorted(held, key=lambda row: row[""] != "met"))
