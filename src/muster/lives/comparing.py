"""Finding the first place where a stored record and its replay differ."""

import msgspec


def first_difference(stored: object, replayed: object, place: str) -> str | None:
    return (
        None
        if stored == replayed
        else compare(msgspec.to_builtins(stored), msgspec.to_builtins(replayed), place)
    )


def parts_difference(stored: object, replayed: object, parts: tuple[str, ...]) -> str | None:
    found = (first_difference(getattr(stored, part), getattr(replayed, part), part) for part in parts)
    return next(filter(None, found), None)


def compare(stored: object, replayed: object, place: str) -> str | None:
    if stored == replayed:
        return None
    if isinstance(stored, dict) and isinstance(replayed, dict):
        inner = (compare(stored.get(key), replayed.get(key), f"{place}.{key}") for key in stored | replayed)
        if found := next(filter(None, inner), None):
            return found
    if isinstance(stored, list) and isinstance(replayed, list):
        for index, pair in enumerate(zip(stored, replayed, strict=False)):
            if found := compare(*pair, f"{place}[{index}]"):
                return found
        return f"{place} has {len(stored)} entries in the save, but {len(replayed)} in the replay"
    was, now = (msgspec.json.encode(value).decode()[:80] for value in (stored, replayed))
    return f"{place} is {was} in the save, but {now} in the replay"
