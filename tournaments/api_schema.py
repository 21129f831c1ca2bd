"""What holds for every call, and so is written into the OpenAPI schema here and not on each view."""

from typing import Any

REFUSAL = {
    "type": "object",
    "description": "Each field at fault also has its reasons under its own name.",
    "properties": {
        "code": {"type": "string", "description": "For programs. It stays the same in later releases."},
        "detail": {"type": "string", "description": "For people, in the language of `Accept-Language`."},
    },
    "required": ["code", "detail"],
    "additionalProperties": True,
}
REFUSALS = {
    "400": "Refused input",
    "401": "No valid token",
    "403": "Not allowed",
    "404": "Not found, or private",
    "409": "Conflicts with what is stored",
    "413": "The body is too large",
    "415": "The body is not of a kind that this call takes",
    "429": "Too many tries",
    "503": "The database or its disk cannot be used just now. Send the call again",
}
WORTH_RETRYING = ("429", "503")
RETRY_AFTER = {"Retry-After": {"description": "Seconds to wait.", "schema": {"type": "integer"}}}
# Every other answer always has all its fields, even those that a request may leave out.
WITH_OPTIONAL_FIELDS = {"Hand", "Roster", "SheetImport", "Standing"}


def complete_schema(result: dict[str, Any], **context: Any) -> dict[str, Any]:
    shapes = result["components"]["schemas"]
    for name, shape in shapes.items():
        if not name.endswith("Request") and name not in WITH_OPTIONAL_FIELDS:
            shape["required"] = sorted(shape["properties"])
    shapes["Refusal"] = REFUSAL
    result["components"]["responses"] = {status: _refusal(status) for status in REFUSALS}
    for operations in result["paths"].values():
        for operation in operations.values():
            operation["responses"] |= {status: {"$ref": f"#/components/responses/{status}"} for status in REFUSALS}
    return result


def _refusal(status: str) -> dict[str, Any]:
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/Refusal"}}}
    headers = {"headers": RETRY_AFTER} if status in WORTH_RETRYING else {}
    return {"description": REFUSALS[status], "content": content} | headers
