"""Lists and tables that cannot change, yet equal the plain ones that users write."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping
from typing import Any, TypeVar

T = TypeVar("T")


class FrozenList(tuple[T, ...]):
    """A tuple that also equals the list with the same items."""

    __slots__ = ()

    def __eq__(self, other: object) -> bool:
        return super().__eq__(tuple(other) if isinstance(other, list) else other)

    def __ne__(self, other: object) -> bool:
        return super().__ne__(tuple(other) if isinstance(other, list) else other)

    __hash__ = tuple.__hash__

    def __repr__(self) -> str:
        return repr(list(self))


class FrozenMap(Mapping[str, Any]):
    """A hashable mapping."""

    def __init__(self, items: Mapping[str, Any]) -> None:
        self._items = dict(items)

    def __getitem__(self, key: str) -> Any:
        return self._items[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __hash__(self) -> int:
        return hash(frozenset(self._items.items()))

    def __repr__(self) -> str:
        return repr(self._items)


class Entries(FrozenMap):
    """A change to some entries of a table. The others keep the values in force."""

    @abstractmethod
    def over(self, table: Mapping[str, Any]) -> FrozenMap:
        """`table`, itself whole or only some entries, with these put in."""


def layered(values: Mapping[str, Any], *changes: Mapping[str, Any]) -> dict[str, Any]:
    """Checked options, with each set of changes on top of those before it."""
    result = dict(values)
    for layer in changes:
        for name, value in layer.items():
            result[name] = (
                value.over(result[name]) if name in result and isinstance(value, Entries) else value
            )
    return result


def thaw(value: Any) -> Any:
    """The same value in plain lists and dicts."""
    if isinstance(value, (int, str)):  # Most are, and the test for a Mapping is slow.
        return value
    if isinstance(value, Mapping):
        return {key: thaw(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [thaw(item) for item in value]
    return value


def freeze(value: Any) -> Any:
    """The same value in frozen lists and tables."""
    if isinstance(value, Mapping):
        return FrozenMap({key: freeze(item) for key, item in value.items()})
    if isinstance(value, tuple | list):
        return FrozenList(freeze(item) for item in value)
    return value
