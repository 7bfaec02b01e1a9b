"""A visitor's settings, kept as text and mirrored in the address bar. Each is checked when a page reads it."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field

import streamlit as st

from fimviz.model.errors import FimvizError
from fimviz.model.transactions import find_items
from fimviz.model.types import Itemset
from fimviz.ui import link_format
from fimviz.ui.link_format import Value
from fimviz.ui.session import kept

# These follow the visitor from page to page; any other name belongs to one page.
SHARED = frozenset({"data", "rows", "reading", "support", "items", "confidence", "present", "picture"})
_REMEMBERED_FOR_EACH_DATA_SET = ("support", "items")
_VOID_ON_OTHER_DATA = ("step", "selected", "then")


@dataclass
class _Settings:
    page: str = ""
    shared: dict[str, str] = field(default_factory=dict)
    by_page: dict[str, dict[str, str]] = field(default_factory=dict)
    by_data: dict[str, dict[str, str]] = field(default_factory=dict)
    # The data set that `shared` speaks of, and the one that each page last showed.
    data: str | None = None
    data_of_page: dict[str, str] = field(default_factory=dict)
    address: dict[str, str] = field(default_factory=dict)
    from_link: set[str] = field(default_factory=set)
    notices: list[str] = field(default_factory=list)

    @property
    def own(self) -> dict[str, str]:
        return self.by_page.setdefault(self.page, {})

    def home_of(self, name: str) -> dict[str, str]:
        return self.shared if name in SHARED else self.own

    def drop(self, name: str) -> None:
        self.shared.pop(name, None)
        self.own.pop(name, None)

    def leave_data(self) -> None:
        remembered = {name: self.shared.pop(name) for name in _REMEMBERED_FOR_EACH_DATA_SET if name in self.shared}
        if self.data is not None:
            self.by_data[self.data] = remembered
        self.data = None

    def clear_page(self) -> None:
        self.leave_data()
        self.own.clear()
        self.data_of_page.pop(self.page, None)
        self.notices.clear()


def enter(page: str) -> None:
    """Begin a run. An address that we did not write is a link that was opened, or the Back button."""
    settings = kept(_Settings)
    if page != settings.page:
        settings.page = page
        settings.notices.clear()
    address = st.query_params.to_dict()
    if address and address != settings.address:
        settings.clear_page()
        settings.shared.clear()
        try:
            linked = link_format.decode(address)
        except FimvizError as error:
            notify(str(error))
            linked = {}
        for name, text in linked.items():
            settings.home_of(name)[name] = text
        settings.from_link = set(linked)
    settings.address = address


def page() -> str:
    return kept(_Settings).page


def write_address() -> None:
    settings = kept(_Settings)
    address = link_format.encode(settings.shared | settings.own)
    if address != settings.address:
        settings.address = address
        st.query_params.from_dict(address)


def address_elsewhere(values: Mapping[str, Value]) -> dict[str, str]:
    """The link that shows the present data on another page, with these settings."""
    settings = kept(_Settings)
    carried: dict[str, Value] = {**settings.shared, "data": settings.data_of_page.get(settings.page)}
    if values.get("data", carried["data"]) != carried["data"]:
        carried |= dict.fromkeys(_REMEMBERED_FOR_EACH_DATA_SET)
    # Forgetting our own address makes the next run read this one as a link.
    settings.address = {}
    spelt = {name: link_format.spell(value) for name, value in (carried | dict(values)).items() if value is not None}
    return link_format.encode(spelt)


def put(**values: Value) -> None:
    """Change settings. None brings back the default."""
    settings = kept(_Settings)
    if "data" in values:
        settings.notices.clear()
        for own in settings.by_page.values():
            own.pop("data", None)
    for name, value in values.items():
        settings.from_link.discard(name)
        settings.drop(name)
        if value is not None:
            settings.home_of(name)[name] = link_format.spell(value)
    write_address()


def choose(**values: Value) -> None:
    """Change settings as the visitor asked, which ends the notices about earlier ones."""
    notices().clear()
    put(**values)


def start_over(values: Mapping[str, Value]) -> None:
    """Show the page with just these settings. Data named here stays on this page, and the others keep theirs."""
    settings = kept(_Settings)
    settings.clear_page()
    settings.drop("confidence")
    if "data" in values:
        settings.own["data"] = str(values["data"])
    put(**{name: value for name, value in values.items() if name != "data"})


def follow_data(key: str, *, same_data: bool = False) -> None:
    """Swap in the settings that belong to this data set. Data that was only edited keeps the present ones."""
    settings = kept(_Settings)
    if settings.data not in (None, key) and not same_data:
        settings.leave_data()
        settings.shared |= settings.by_data.get(key, {})
    if settings.data_of_page.get(settings.page, key) != key:
        for name in _VOID_ON_OTHER_DATA:
            settings.drop(name)
    settings.data = settings.data_of_page[settings.page] = key


def forget_data_settings() -> None:
    """New data under a known key starts from the defaults."""
    put(**dict.fromkeys(_REMEMBERED_FOR_EACH_DATA_SET + _VOID_ON_OTHER_DATA))


def notify(message: str) -> None:
    if message not in notices():
        notices().append(message)


def notices() -> list[str]:
    """What was wrong with the link that opened this page, or with the last thing typed."""
    return kept(_Settings).notices


def text(name: str) -> str | None:
    settings = kept(_Settings)
    return settings.own.get(name, settings.shared.get(name))


def read[T](name: str, parse: Callable[[str], T], default: T) -> T:
    """The setting, or the default if it is unset or `parse` raises ValueError."""
    settings, spelt = kept(_Settings), text(name)
    if spelt is None:
        return default
    linked = name in settings.from_link
    settings.from_link.discard(name)
    try:
        return parse(spelt)
    except ValueError:
        settings.drop(name)
        if linked:
            notify(f"The link's setting {name}={spelt[:40]} does not fit this page, so its default is shown.")
        return default


def number[Number: (int, float)](
    name: str, low: Number, high: Number, default: Number, kind: Callable[[str], Number]
) -> Number:
    def parse(spelt: str) -> Number:
        if not low <= (value := kind(spelt)) <= high:
            raise ValueError(spelt)
        return value

    return read(name, parse, default)


def whole(name: str, low: int, high: int, default: int) -> int:
    return number(name, low, high, default, int)


def choice[Key: str](name: str, options: Collection[Key], default: Key) -> Key:
    keys = list(options)
    return read(name, lambda spelt: keys[[*map(str, keys)].index(spelt)], default)


def flag(name: str, default: bool = False) -> bool:
    return read(name, lambda spelt: bool(["0", "1"].index(spelt)), default)


def itemset(name: str, labels: Sequence[str], default: Itemset = (), most: int | None = None) -> Itemset:
    def parse(spelt: str) -> Itemset:
        wanted = link_format.split(spelt)
        if most is not None and len(wanted) > most:
            raise ValueError(spelt)
        return find_items(labels, wanted)

    return read(name, parse, default)
