"""What a page offers to do and to open, read from its HTML as a browser would."""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from io import BytesIO
from itertools import count
from urllib.parse import parse_qs, urlencode

from lxml import html as lxml
from PIL import Image

# Whatever the bot types is unique, so it can be traced, and would break out of any careless template.
MARKUP = "\"' xss=1><xss>😀אב"
_markers = count(1)
TYPED = {
    "dice": ("1d6", "1"),
    "message": ("/r 2d6+1", "/gmroll d20 # {}", "/w Ann {}", "{}"),
    "q": ("", "e"),
}


def marked():
    return f"zq{next(_markers)}z{MARKUP}"


def picture():
    file = BytesIO()
    Image.new("RGB", (8, 8), "red").save(file, "PNG")
    return file.getvalue()


@lru_cache(maxsize=512)
def parsed(text):
    return lxml.document_fromstring(text or "<p>")


@dataclass(frozen=True)
class Request:
    person: object
    action: str
    fields: dict
    page: str  # where its control is
    files: dict = field(default_factory=dict)

    def changed(self, **fields):
        return replace(self, fields=self.fields | {name: [value] for name, value in fields.items()})

    def __str__(self):
        return f"{self.person.seat.name}: {self.action} {str(self.fields)[:300]}"


@dataclass(frozen=True, eq=False)
class Control:
    person: object
    page: str
    element: object
    pressed: tuple = ()  # the named buttons that can send it

    @property
    def action(self):
        return self.element.get("hx-post").removeprefix("do/").partition("?")[0]

    def filled(self, chance):
        element = self.element
        if element.get("data-text") is not None:
            fields = {"text": [marked()], "was": [(element.value or "").removeprefix("\n")]}
        else:
            fields = filled_in(element, chance)
        if self.pressed:
            button = chance.choice(self.pressed)
            fields[button.get("name")] = [button.get("value", "")] if button.get("name") else []
        fields |= parse_qs(element.get("hx-post").partition("?")[2], keep_blank_values=True)
        files = {each.get("name"): None for each in _fields(element) if each.get("type") == "file"}
        return Request(self.person, self.action, {k: v for k, v in fields.items() if k}, self.page, files)


def form_of(element):
    return element if element.tag == "form" else next(element.iterancestors("form"), None)


def _fields(element):
    form = form_of(element)
    roots = [element if form is None else form]
    if (included := element.get("hx-include", "")).startswith("#"):
        roots += element.xpath("//*[@id=$id]", id=included[1:])
    found = [each for root in roots for each in root.iter("input", "select", "textarea")]
    if form is not None and form.get("id"):
        found += form.xpath("//*[@form=$id][not(self::button)]", id=form.get("id"))
    return [each for each in found if each.get("name") and each.get("disabled") is None]


def filled_in(element, chance):
    """Mostly as the page left them, since its defaults are the likeliest to be legal."""
    fields, radios, boldness = {}, {}, chance.choice((0.1, 0.3, 0.7))
    for each in _fields(element):
        name, kind, bold = each.get("name"), each.get("type"), chance.random() < boldness
        if kind == "radio":
            radios.setdefault(name, []).append(each)
        elif deck := each.xpath("ancestor::*[@data-pick]"):
            if each in deck[0].xpath(".//input")[: int(deck[0].get("data-pick"))]:
                fields.setdefault(name, []).append(each.get("value"))
        elif kind == "checkbox":
            if each.checked != bold:
                fields.setdefault(name, []).append(each.get("value", "on"))
        elif kind != "file":
            fields.setdefault(name, []).append(_value(each, chance, bold))
    for name, options in radios.items():
        checked = [each for each in options if each.checked and chance.random() > boldness]
        fields.setdefault(name, []).append(chance.choice(checked or options).get("value"))
    if element.tag == "button" and element.get("name"):
        fields[element.get("name")] = [element.get("value", "")]
    return fields


def _value(each, chance, bold):
    if each.tag == "select":
        options = each.value_options or [""]
        return chance.choice(options) if bold or not each.value else each.value
    name, value = each.get("name"), each.value or ""
    if each.get("type") == "hidden" or (value.strip() and not bold):
        return value
    if each.get("type") in ("number", "range") or each.get("inputmode") in ("numeric", "none"):
        least, most = int(each.get("min", 0)), int(each.get("max", 6))
        return str(chance.randint(max(least, min(1, most)), max(least, min(most, 6))))
    return chance.choice(TYPED.get(name, ("{}",))).format(marked())


def controls_in(person, page, text):
    for element in parsed(text).xpath("//*[starts-with(@hx-post, 'do/')][not(@disabled)]"):
        buttons = element.xpath("self::form//button[not(@type='button' or @hx-post or @disabled)]")
        yield Control(person, page, element, tuple(buttons))


def picker_of(element):
    """The address from which a form fetches the buttons that send it."""
    found = element.xpath("self::form//input[@type='search']/@hx-get")
    return found[0] if found else None


def addresses_in(root, page, text, chance):
    """Its links and fragments within the campaign, relative to the campaign's address."""
    tree, path = parsed(text), page.partition("?")[0]
    for link in tree.xpath("//a[@href]"):
        href = link.get("href").partition("#")[0]
        if href.startswith("?"):
            yield ("" if link.get("data-opens") or path.startswith("show/") else path) + href.rstrip("?")
        elif href.startswith(root):
            yield href.removeprefix(root)
    for element in tree.xpath("//*[starts-with(@hx-get, 'show/')][not(@disabled)] | //form[@data-browse]"):
        name, _, query = element.get("hx-get", path).partition("?")
        sends_form = element.tag == "form" or element.get("hx-include")
        fields = (filled_in(element, chance) if sends_form else {}) | parse_qs(query)
        yield f"{name}?{urlencode(fields, doseq=True)}".rstrip("?")
