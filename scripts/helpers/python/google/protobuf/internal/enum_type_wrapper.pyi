from typing import Generic, TypeVar

_Value = TypeVar("_Value")

class _EnumTypeWrapper(Generic[_Value]): ...
