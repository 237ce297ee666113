"""Holds requests against Discord's OpenAPI description, if DISCORD_OPENAPI gives its path.

The file is specs/openapi.json in github.com/discord/discord-api-spec.
"""

import json
import os
from functools import cache
from pathlib import Path

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

PATH = os.environ.get("DISCORD_OPENAPI")


@cache
def _description():
    description = json.loads(Path(PATH).read_text("utf-8"))
    # It writes ids as strings. discord.py sends some as numbers, as Discord's own examples do.
    description["components"]["schemas"]["SnowflakeType"]["type"] = ["string", "integer"]
    return description


def departures(calls):
    """How these calls depart from the description."""
    return sorted({f"{c.method} {c.path}: {fault}" for c in calls for fault in _faults(c)})


def _faults(call):
    operation = _description()["paths"].get(call.path, {}).get(call.method.lower())
    if operation is None:
        yield "there is no such operation"
        return
    known = {parameter["name"] for parameter in operation.get("parameters", ())}
    yield from (f"there is no parameter {name}" for name in call.query.keys() - known)
    content = operation.get("requestBody", {}).get("content", {})
    if call.files and "multipart/form-data" not in content:
        yield "it takes no files"
    if call.body is not None and not content:
        yield "it takes no body"
    elif content:
        schema = content["application/json"]["schema"] | {
            "components": _description()["components"]
        }
        if error := best_match(Draft202012Validator(schema).iter_errors(call.body)):
            yield f"{error.json_path}: {error.message[-200:]}"
