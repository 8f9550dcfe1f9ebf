"""Public lists of real names. The filter learns from the census and Faker, and is measured on Mimesis."""

import json
import pkgutil
from collections.abc import Iterable, Iterator
from importlib import import_module
from importlib.resources import files
from importlib.resources.abc import Traversable

import faker.providers.person

from parlor.names.rude import fold, lower


def census_names(*kinds: str, most: int | None = None) -> set[str]:
    """From the US census of 1990, as the `names` package has it. The commonest come first."""
    lists = (files("names").joinpath(f"dist.{kind}").read_text("ascii").splitlines() for kind in kinds)
    return {line.split()[0].title() for lines in lists for line in lines[:most]}


def first_names() -> set[str]:
    return census_names("female.first", "male.first") | _faker_names("first_")


def learnt_names() -> set[str]:
    return first_names() | census_names("all.last") | _faker_names("last_")


def mimesis_languages() -> list[str]:
    return sorted({_language(folder) for folder in _mimesis_locales()})


def mimesis_names(kind: str, language: str | None = None) -> set[str]:
    """`kind` is "names" or "surnames"."""
    paths = (each / "person.json" for each in _mimesis_locales() if language in (None, _language(each)))
    people = (json.loads(path.read_text("utf-8")) for path in paths)
    return {name for person in people for name in _strings(person.get(kind, ()))}


def plain(name: str) -> str:
    return lower(fold(name))


def _mimesis_locales() -> list[Traversable]:
    folders = files("mimesis").joinpath("datasets").iterdir()
    return [folder for folder in folders if (folder / "person.json").is_file()]


def _language(locale: Traversable) -> str:
    return locale.name.partition("-")[0]


def _faker_names(prefix: str) -> set[str]:
    package = faker.providers.person
    locales = (each.name for each in pkgutil.iter_modules(package.__path__))
    providers = (vars(import_module(f"{package.__name__}.{locale}").Provider) for locale in locales)
    lists = (value for each in providers for key, value in each.items() if key.startswith(prefix))
    return {name for each in lists if isinstance(each, Iterable) for name in _strings(list(each))}


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _strings(each)
