"""Making the thousands of small models that a reply holds."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from pydantic import BaseModel

Model = TypeVar("Model", bound=BaseModel)


def maker(model: type[Model]) -> Callable[[Mapping[str, object]], Model]:
    """`model.model_validate`, without the handling of options that takes a third of its time."""
    return model.__pydantic_validator__.validate_python
