"""Finding the keys of a save that none of Muster's types has, at any depth."""

from functools import cache

from msgspec import inspect

from muster.saves.document import Document


def drop_unknown(plain: object, unknown: list[str]) -> None:
    """Remove each such key from plain JSON, and add its path to `unknown`."""
    walk(plain, document_type(), "", unknown)


@cache
def document_type() -> inspect.Type:
    return inspect.type_info(Document)


def walk(value: object, expected: inspect.Type, path: str, unknown: list[str]) -> None:
    if not isinstance(value, dict | list):
        return
    match expected, value:
        case inspect.Metadata(), _:
            walk(value, expected.type, path, unknown)
        case inspect.UnionType(), _:
            for each in expected.types:
                walk(value, each, path, unknown)
        case inspect.CollectionType(), list():
            for index, item in enumerate(value):
                walk(item, expected.item_type, f"{path}[{index}]", unknown)
        case inspect.DictType(), dict():
            for key, item in value.items():
                walk(item, expected.value_type, f"{path}.{key}", unknown)
        case inspect.StructType(), dict() if expected.tag in (None, value.get("kind")):
            fields = {field.encode_name: field.type for field in expected.fields}
            for key in list(value):
                if key in fields:
                    walk(value[key], fields[key], f"{path}.{key}", unknown)
                elif key != expected.tag_field:
                    unknown.append(f"{path}.{key}".lstrip("."))
                    del value[key]
