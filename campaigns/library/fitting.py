"""Fits what a list says within a game's bounds, and adds a doubt to the row wherever it had to."""

from blackletter.lists.reading import Row

LONGEST_NAME = 80


def text(row: Row, label: str, value: str, most: int) -> str:
    if len(value) <= most:
        return value
    row.doubts.append(f"{label} was cut to {most:,} characters, losing “{value[most - 1 :][:200]}”.")
    return value[: most - 1] + "…"


def name(row: Row) -> str:
    """Call it before taking the note, which is where the whole of a long name goes."""
    if len(row.name) <= LONGEST_NAME:
        return row.name or "Unnamed"
    row.doubts.append("The name was too long. The whole of it is in the description.")
    row.note = f"{row.name}\n{row.note}".strip()
    return row.name[: LONGEST_NAME - 1] + "…"


def number(row: Row, label: str, value: int | None, default: int, least: int, most: int) -> int:
    fitted = default if value is None else max(least, min(most, value))
    if value not in (None, fitted):
        row.doubts.append(f"{label} can be from {least:,} to {most:,}, so {value:,} became {fitted:,}.")
    return fitted


def members(row: Row, label: str, lines: list[str], most: int, longest: int) -> list[tuple[str, str]]:
    """A name and a description for each line, such as "Webs: they hold fast"."""
    if lines[most:]:
        row.doubts.append(f"There is room for {most} {label}. The rest are in the description.")
        row.note = f"{row.note}\n{'; '.join(lines[most:])}".strip()
    pairs = []
    for line in lines[:most]:
        title, _, rest = line.partition(": ")
        if len(title) > LONGEST_NAME:
            title, rest = title[: LONGEST_NAME - 1] + "…", line
        pairs.append((title, text(row, f"One of the {label}", rest, longest)))
    return pairs


def left_over(row: Row, *fields: str) -> None:
    """Moves to the note what this shelf has no place for."""
    for field in fields:
        if value := getattr(row, field):
            said = "; ".join(value) if isinstance(value, list) else "yes" if value is True else value
            coin = f" {row.coin}" if field == "price" and row.coin else ""
            row.note = f"{row.note}\n{field.capitalize()}: {said}{coin}".strip()


def prose(row: Row, most: int) -> str:
    return text(row, "The description", row.note, most)
