"""Record what this checkout offers to other programs, and what it reads from the fixture databases.

    python -m tests.release.make_record $(git rev-parse --short HEAD)

Run it at each release. Every later version is tested against every record, so never replace one.
"""

import asyncio
import json
import lzma
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.release import stored, surface
from tests.release.comparing import RECORDS

if __name__ == "__main__":
    target = RECORDS / sys.argv[1]
    if target.exists():
        sys.exit(f"{target} exists, and a record is never replaced.")
    with TemporaryDirectory() as folder:
        offered = asyncio.run(surface.describe(Path(folder)))
    values = {path.name: stored.values_in(path.name) for path in sorted(stored.FIXTURES.glob("*.db"))}
    target.mkdir()
    (target / "surface.json").write_text(json.dumps(offered, indent=1) + "\n", encoding="utf-8")
    (target / "values.json.xz").write_bytes(lzma.compress(json.dumps(values).encode()))
