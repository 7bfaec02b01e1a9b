"""The present data: which it is, and its choice in the sidebar."""

from dataclasses import dataclass, field, replace

import streamlit as st

from fimviz.io.examples import EXAMPLES, available_examples, load_example
from fimviz.io.options import AmbiguousError, ReadOptions
from fimviz.model.errors import FimvizError
from fimviz.model.names import counted
from fimviz.model.transactions import Transactions
from fimviz.ui import controls, link, navigation, sources
from fimviz.ui.session import kept
from fimviz.ui.sources import FILE, SERVED, TYPED, UPLOAD, Refusal
from fimviz.ui.sources import Source as Source
from fimviz.ui.text import plain
from fimviz.ui.work import limits

_SAVED = "saved"


@dataclass(frozen=True)
class Loaded:
    """`key` is an example's key, or says where the visitor's own `source` came from."""

    db: Transactions
    name: str
    key: str
    source: Source | None = None


@dataclass
class _Visitor:
    own: dict[str, Source] = field(default_factory=dict)
    # A source that was handed over, and whether it is an edit of the present data.
    offered: tuple[Source, bool] | None = None
    refusal: Refusal | None = None
    saved: Source | None = None
    uploads: int = 0

    def __post_init__(self) -> None:
        served = SERVED.get(FILE)
        if served and served.is_saved_result and link.page() == navigation.HOME:
            self.offered = served, False
        elif served and served.is_saved_result:
            self.saved = served
        elif served:
            self.own[FILE] = served


def use(source: Source, *, same_data: bool = False) -> None:
    """Make this the present data, if it can be read. With `same_data` the thresholds stay."""
    kept(_Visitor).offered = source, same_data


def refusal() -> Refusal | None:
    """The last source that could not be read, and why."""
    return kept(_Visitor).refusal


def saved_result() -> Source | None:
    """The saved result that was uploaded, until it is closed or other data is chosen."""
    return kept(_Visitor).saved


def close_saved_result() -> None:
    kept(_Visitor).saved = None


def choose(default: str) -> Loaded:
    """Draw the data choice, and return the visitor's data or else the page's own example."""
    visitor = kept(_Visitor)
    default = FILE if FILE in visitor.own else default
    with st.sidebar, st.container(key="data-choice", gap="xsmall"):
        menu = st.container(gap="xsmall")
        _take_offer(visitor)
        loaded = _load(visitor, default)
        link.follow_data(loaded.key)
        with menu:
            _draw_menu(visitor, loaded, default)
        _draw_doors(visitor)
        if visitor.refusal:
            _draw_refusal(visitor.refusal)
    return loaded


def _take_offer(visitor: _Visitor) -> None:
    if visitor.offered is None:
        return
    source, same_data = visitor.offered
    if source.is_saved_result:
        visitor.saved, visitor.refusal, visitor.offered = source, None, None
        navigation.open_page("explore")
    try:
        with st.spinner("Reading…"):
            sources.read(source)
    except FimvizError as error:
        visitor.refusal = Refusal(source, error.with_traceback(None))
    else:
        key = TYPED if source.typed else UPLOAD
        before = visitor.own.get(key)
        reread = before is not None and link.text("data") == key and before.content == source.content
        visitor.own[key], visitor.refusal, visitor.saved = source, None, None
        link.follow_data(key, same_data=same_data)
        if not same_data and not reread:
            link.forget_data_settings()
        link.put(data=key, **sources.link_settings(source))
    visitor.offered = None


def _load(visitor: _Visitor, default: str) -> Loaded:
    linked = sources.from_link()
    examples = [example.key for example in available_examples()]
    key = link.choice("data", [*examples, *visitor.own, TYPED, UPLOAD], TYPED if linked else default)
    if key in EXAMPLES:
        with st.spinner("Loading…"):
            return Loaded(load_example(key), EXAMPLES[key].title, key)
    source = linked if linked and key == TYPED else visitor.own.get(key)
    try:
        if source is None:
            raise FimvizError("This link was made on data that does not travel in a link; upload or paste it here.")
        db = sources.read(source).db
    except FimvizError as error:
        if key == FILE and source:
            visitor.refusal = Refusal(source, error.with_traceback(None))
            link.put(data=next(iter(EXAMPLES)))
        else:
            link.forget_data_settings()
            link.put(data=None, **sources.link_settings(None))
            link.notify(str(error))
        return _load(visitor, default)
    visitor.own[key] = source
    return Loaded(db, source.name, key, source)


def _draw_menu(visitor: _Visitor, loaded: Loaded, default: str) -> None:
    titles = {key: source.name for key, source in visitor.own.items()}
    titles |= {example.key: example.title for example in available_examples()}

    showing_saved = visitor.saved is not None and link.page() == "explore"
    if visitor.saved and showing_saved:
        titles = {_SAVED: visitor.saved.name} | titles

    def switch(key: str | None) -> None:
        visitor.refusal = visitor.saved = None
        link.follow_data(key or default)
        link.put(data=key, **sources.link_settings(visitor.own.get(key or default)))

    shown = _SAVED if showing_saved else loaded.key
    controls.show_value("setting-data", shown, titles, preset=True)
    st.selectbox(
        "Data",
        titles,
        list(titles).index(shown),
        format_func=titles.__getitem__,
        key="setting-data",
        on_change=lambda: switch(st.session_state["setting-data"]),
        help=plain(EXAMPLES[loaded.key].credit) if loaded.source is None and not showing_saved else None,
    )
    if showing_saved:
        return
    with st.container(horizontal=True, horizontal_alignment="distribute", vertical_alignment="center", gap=None):
        size = f"{counted(loaded.db.total, 'transaction')}, {counted(len(loaded.db.labels), 'item')}"
        st.caption(size, width="content")
        if link.text("data") is not None:
            reset = "Let each page open on its own example again."
            st.button(
                "Reset", key="reset-data", help=reset, on_click=switch, args=(None,), type="tertiary", size="small"
            )
    if loaded.source and loaded.source.typed and not sources.travels(loaded.source):
        st.caption("This data is too long to travel in the page's link.")


def _draw_doors(visitor: _Visitor) -> None:
    # A new key after each upload empties the widget, so that the file is held once.
    key = f"upload-{visitor.uploads}"
    with st.container(key="doors", horizontal=True, gap="xsmall", wrap=False):
        st.file_uploader(
            "Upload a data file or a saved result",
            key=key,
            on_change=_take_upload,
            args=(key,),
            max_upload_size=limits().upload_megabytes,
            label_visibility="collapsed",
        )
        with st.popover("Paste", icon=":material/content_paste:", width="stretch"), st.form("paste", border=False):
            st.text_area(
                "One basket a line", key="pasted", placeholder="bread, milk\nbread, jam", height=200, width=380
            )
            st.checkbox("Each letter is an item, as in ACTW", key="pasted-letters")
            st.form_submit_button("Use this data", on_click=_take_paste, type="primary")


def _take_upload(key: str) -> None:
    visitor, file = kept(_Visitor), st.session_state[key]
    if file is not None:
        visitor.uploads += 1
        use(Source(file.name, file.getvalue()))


def _take_paste() -> None:
    options = ReadOptions(letters=st.session_state["pasted-letters"])
    use(Source(sources.TYPED_NAME, st.session_state["pasted"].encode(), options, typed=True))


def _draw_refusal(refusal: Refusal) -> None:
    source, error = refusal
    if not isinstance(error, AmbiguousError):
        st.error(f"{plain(str(error))} The data that was loaded stays.")
        return
    st.warning(plain(error.question))
    for at, choice in enumerate(error.choices):
        chosen = replace(source, options=choice.options)
        st.button(plain(choice.label), key=f"reading-{at}", on_click=use, args=(chosen,), width="stretch", wrap=True)
    if link.page() != "data":
        st.page_link(navigation.script_of("data"), label="Preview each reading")
