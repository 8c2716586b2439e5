"""The fields through which a shelf's entries are edited. What has no field is left as it was."""

from dataclasses import dataclass, field
from itertools import count, takewhile
from typing import Any, ClassVar

from blackletter.rules.outcome import Refusal
from campaigns.pipeline.play import Form
from campaigns.state.kinds import Document


@dataclass(frozen=True)
class Field:
    """One line of text. `widget` names the macro in `library/fields.html` that draws it."""

    name: str
    label: str
    hint: str = ""
    section: str = ""  # fields with one are folded away under it
    widget: ClassVar[str] = "line"

    def shown(self, value: Any) -> Any:
        return "" if value is None else value

    def told(self, value: Any, usual: Any) -> str:
        """A few words for a reader, or none if the value goes without saying."""
        return f"{self.label}: {value}" if value and value != usual else ""

    def read(self, form: Form, prefix: str, was: Any) -> Any:
        sent = form.get(prefix + self.name)
        return was if sent is None else self.value(sent[-1].strip(), was)

    def value(self, text: str, was: Any) -> Any:
        return text


class Paragraph(Field):
    widget = "paragraph"


@dataclass(frozen=True)
class Number(Field):
    blank: int | None = 0
    widget = "number"

    def value(self, text: str, was: Any) -> Any:
        return text or self.blank


class Flag(Field):
    widget = "flag"

    def told(self, value: Any, usual: Any) -> str:
        return self.label if value and not usual else ""


@dataclass(frozen=True)
class Choice(Field):
    options: dict[str, str] = field(default_factory=dict)
    always_told: bool = False
    widget = "choice"

    def told(self, value: Any, usual: Any) -> str:
        usual = None if self.always_told else usual or next(iter(self.options))
        return "" if value == usual else self.options.get(value, "")


class Lines(Field):
    widget = "paragraph"

    def shown(self, value: Any) -> str:
        return "\n".join(value or ())

    def value(self, text: str, was: Any) -> list[str]:
        return [line.strip() for line in text.split("\n") if line.strip()]


@dataclass(frozen=True)
class Members(Field):
    """A list of things, such as Traits. The first field is the name, and a member without one is gone."""

    fields: tuple[Field, ...] = ()
    defaults: Document = field(default_factory=dict)  # what a new member's fields start at
    widget = "members"

    def read(self, form: Form, prefix: str, was: Any) -> Any:
        known = {member["id"]: member for member in was or ()}
        starts = list(takewhile(lambda at: f"{at}id" in form, (f"{self.name}.{n}." for n in count())))
        members = [filled(self.fields, form, at, known.pop(form[f"{at}id"][-1], {})) for at in starts]
        for member in members:
            if not member.get("name") and member.get("text") and "id" not in member:
                raise Refusal("invalid", f"{self.label}: one has a description but no name.")
        return [member for member in members if member.get("name")] if starts else was


@dataclass(frozen=True)
class Part(Field):
    """One thing that may be missing, such as a Trait's attack. Without a name it is gone."""

    fields: tuple[Field, ...] = ()
    defaults: Document = field(default_factory=dict)
    widget = "part"

    def read(self, form: Form, prefix: str, was: Any) -> Any:
        part = filled(self.fields, form, f"{prefix}{self.name}.", was or {})
        return part if part.get("name") else None


def filled(fields: tuple[Field, ...], form: Form, prefix: str, was: Document) -> Document:
    read = {each.name: each.read(form, prefix, was.get(each.name)) for each in fields}
    return was | {name: value for name, value in read.items() if value is not None or name in was}
