"""The files that tests/bench/run keeps: a line of JSON for each record."""
import json
import math
from pathlib import Path
from typing import Any, Optional

# None was not measured. Not-a-number was, but has no finite value, as with
# the time to a lock that never came.
Figure = Optional[float]


class Record:
    def __init__(self, fields: dict[str, Any]) -> None:
        self.fields = fields

    def __getitem__(self, key: str) -> Figure:
        if key not in self.fields:
            return None
        value = self.fields[key]
        return math.nan if value is None else float(value)

    def text(self, key: str) -> str:
        return str(self.fields.get(key, ""))

    def part(self, key: str) -> "Record":
        return Record(self.fields.get(key, {}))

    def series(self, key: str) -> list[float]:
        return list(self.fields.get(key, []))


class Results:
    def __init__(self, folder: Path, benchmarks: list[str]) -> None:
        self.records = {path.stem: read_records(path)
                        for path in sorted(folder.glob("*.jsonl"))
                        if path.stem in benchmarks}

    def get(self, benchmark: str, name: str) -> Record:
        """An empty record if there is no such one."""
        return self.records.get(benchmark, {}).get(name, Record({}))

    def starting(self, benchmark: str, prefix: str) -> dict[str, Record]:
        """The records whose names start so, by the rest of their names."""
        return {name.removeprefix(prefix): record
                for name, record in self.records.get(benchmark, {}).items()
                if name.startswith(prefix)}


def read_records(path: Path) -> dict[str, Record]:
    """Passes over what is no record, as the last line may be after a crash."""
    records = {}
    for line in path.read_text(errors="replace").splitlines():
        try:
            fields = json.loads(line)
            records[fields["name"]] = Record(fields)
        except (ValueError, TypeError, KeyError):
            continue
    return records
