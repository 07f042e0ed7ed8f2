"""What FastAPI cannot see for the OpenAPI documents, since routes read their own bodies."""

from collections.abc import Iterable, Mapping
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from timeloom_core.http.bodies import LISTS
from timeloom_core.wire.problem import MEDIA_TYPE, Problem

Schema = dict[str, Any]

FILE = {"schema": {"type": "string", "format": "binary"}}

_JSON = "application/json"
_REFERENCE = "#/components/schemas/{model}"
_MEANINGS = {
    401: "The service has an API key, and the request does not carry it.",
    404: "There is nothing of that name.",
    413: "The request is over one of the limits that `/info` shows.",
    415: "The body's media type or charset is not read.",
    422: "A field, an option or the body is invalid.",
    429: "Too much work is waiting. Try again after `Retry-After` seconds.",
    502: "The timex service gave an answer that cannot be used.",
    503: "A model or the timex service is not available.",
    504: "The work, or the timex service, ran out of time.",
}
_RETRY_AFTER = {"Retry-After": {"description": "Seconds to wait.", "schema": {"type": "integer"}}}


def problems(*statuses: int) -> dict[int | str, Schema]:
    """The `responses` of a route that can be refused with these statuses."""
    return {
        status: {
            "description": _MEANINGS[status],
            "content": {MEDIA_TYPE: {"schema": _reference(Problem)}},
        }
        | ({"headers": _RETRY_AFTER} if status in (429, 503) else {})
        for status in sorted(statuses)
    }


def returns_file(media_types: Iterable[str]) -> dict[int | str, Schema]:
    """The `responses` of a route that answers with a file of one of these types.

    openapi-generator's clients treat every reply as the first, and take only bytes untouched.
    """
    content: Schema = {
        media_type: {"schema": {}} if media_type == _JSON else FILE
        for media_type in sorted(media_types, key=_JSON.__eq__)
    }
    return {200: {"description": "The file.", "content": content}}


def takes_document(schema: type[BaseModel], example: Mapping[str, Any]) -> Schema:
    """The example's options go in the query: in the body they would outrank what /docs is told."""
    operation = takes({_JSON: {"schema": _reference(schema)}, "text/plain": FILE}, options=schema)
    body = dict(example)
    for parameter in operation["parameters"]:
        if parameter["name"] in body:
            parameter["example"] = body.pop(parameter["name"])
    operation["requestBody"]["content"][_JSON]["example"] = body
    return operation


def takes_batch(schema: type[BaseModel], example: Mapping[str, Any]) -> Schema:
    content = {"schema": _reference(schema), "example": {"documents": [example]}}
    return {"requestBody": {"required": True, "content": {_JSON: content}}}


def takes(content: Schema, options: type[BaseModel]) -> Schema:
    """A body, and in the query each field of `options` that holds a single value."""
    fields = options.model_json_schema()["properties"]
    parameters = [
        {"name": name, "in": "query", "description": field["description"], "schema": _given(field)}
        for name, field in fields.items()
        if name not in ("text", "corrections", "filters", *LISTS)
    ]
    return {"parameters": parameters, "requestBody": {"required": True, "content": content}}


def complete(document: Schema, bodies: Iterable[type[BaseModel]]) -> None:
    """Add the schemas that `takes_*` and `problems` refer to, and the optional API key."""
    models: list[type[BaseModel]] = [*bodies, Problem]
    _, schemas = models_json_schema([(m, "validation") for m in models], ref_template=_REFERENCE)
    components = document["components"]
    components["schemas"] = dict(sorted((schemas["$defs"] | components["schemas"]).items()))
    components["securitySchemes"] = {"api_key": {"type": "http", "scheme": "bearer"}}
    for path in document["paths"].values():
        for operation in path.values():
            if "401" in operation["responses"]:
                operation["security"] = [{}, {"api_key": []}]


def _reference(model: type[BaseModel]) -> Schema:
    return {"$ref": _REFERENCE.format(model=model.__name__)}


def _given(optional_field: Schema) -> Schema:
    """A query cannot say null."""
    choices: list[Schema] = optional_field["anyOf"]
    return next(choice for choice in choices if choice != {"type": "null"})
