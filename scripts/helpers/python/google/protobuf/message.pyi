from typing import TypeVar

_Self = TypeVar("_Self")

class Message:
    def CopyFrom(self: _Self, other: _Self) -> None: ...
