"""What breaks a program written against a release, given descriptions of then and now.

A description is JSON. Keys and list items may be added and nothing else may change, except under the keys
in `RULES`.
"""

import json
from pathlib import Path

RECORDS = Path(__file__).with_name("records")
RELEASES = sorted(folder.name for folder in RECORDS.iterdir())

RULES = {
    "requires": lambda was, now: set(now) <= set(was),
    "in order": lambda was, now: now[: len(was)] == was,
    "type": lambda was, now: was == now or (was, now) == ("Literal", "str"),
    # For these three, None is no restriction.
    "one of": lambda was, now: now is None or (was is not None and set(was) <= set(now)),
    "at least": lambda was, now: now is None or (was is not None and now <= was),
    "at most": lambda was, now: now is None or (was is not None and now >= was),
}


def recorded(release):
    return json.loads((RECORDS / release / "surface.json").read_bytes())


def breaks(was, now, path=()):
    if isinstance(was, dict) and isinstance(now, dict):
        found = []
        for key, part in was.items():
            if key in now:
                found += breaks(part, now[key], (*path, key))
            else:
                found.append(f"{' > '.join((*path, key))}: is gone")
        return found
    if rule := RULES.get(path[-1]):
        kept = rule(was, now)
    elif isinstance(was, list) and isinstance(now, list):
        return [f"{' > '.join((*path, item))}: is gone" for item in was if item not in now]
    else:
        kept = was == now
    return [] if kept else [f"{' > '.join(path)}: was {was!r}, is {now!r}"]
