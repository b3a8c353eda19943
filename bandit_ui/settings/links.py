"""The one codec between settings and query strings. Any query gives settings; a bad value gives a warning."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar
from urllib.parse import urlencode

from bandit_engine.parameters import ParameterType
from bandit_ui.settings.base import Settings
from bandit_ui.settings.types import Repeated

S = TypeVar("S", bound=Settings)
Query = dict[str, list[str]]

KEPT = "kept."


def link_key(name: str, kind: ParameterType) -> str:
    return kind.key if isinstance(kind, Repeated) else name


def read_query(page: type[S], query: Mapping[str, Sequence[str]]) -> tuple[S, list[str]]:
    texts: Query = {}
    for key, values in query.items():
        texts.setdefault(key.strip().lower(), []).extend(values)
    settings, warnings = _read_fields(page, texts)
    if page.keeps and any(KEPT + link_key(*field) in texts for field in page.parameters().items()):
        kept_texts = {key.removeprefix(KEPT): values for key, values in texts.items() if key.startswith(KEPT)}
        kept, kept_warnings = _read_fields(page, kept_texts)
        settings = replace(settings, kept=kept.for_keeping())
        warnings += [f"In the kept curves, {warning}" for warning in kept_warnings]
    return settings, warnings


def write_query(settings: Settings, shared: bool = False) -> Query:
    """Every setting, defaults included, so that a later change of defaults cannot change a handout."""
    query = dict(_write_fields(settings, without=settings.personal if shared else ()))
    if settings.kept:
        query |= {KEPT + key: texts for key, texts in _write_fields(settings.kept, without=settings.display)}
    return query


def shared_link(root: str, settings: Settings) -> str:
    query = urlencode(write_query(settings, shared=True), doseq=True, safe=":,=")
    return f"{root}/{settings.path}?{query}".removesuffix("?")


def _read_fields(page: type[S], texts: Query) -> tuple[S, list[str]]:
    values: dict[str, Any] = {}
    warnings: list[str] = []
    for name, kind in page.parameters().items():
        key = link_key(name, kind)
        given, many = texts.get(key, []), isinstance(kind, Repeated)
        most = kind.most if isinstance(kind, Repeated) else 1
        if not many:
            given = list(dict.fromkeys(given))
        if len(given) > most:
            warnings.append(f"{key}: the link gives {len(given)} and this page takes the first {most}.")
        read = []
        for text in given[:most]:
            try:
                read.append(kind.read(text))
            except ValueError as error:
                warnings.append(f"{key}: {error}. {'It is left out' if many else 'The default is used'}.")
        if read:
            values[name] = tuple(read) if many else read[0]
    settings, conflicts = page.from_link(values).repaired(None)
    return settings, warnings + conflicts


def _write_fields(settings: Settings, without: Sequence[str]) -> Iterator[tuple[str, list[str]]]:
    for name, kind in settings.parameters().items():
        value = getattr(settings, name)
        if name not in without and value != ():
            entries = value if isinstance(kind, Repeated) else [value]
            yield link_key(name, kind), [kind.write(entry) for entry in entries]
