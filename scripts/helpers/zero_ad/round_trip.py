"""Imports and exports shipped maps, and compares each with its original."""

import re
import subprocess
import sys
import tempfile
import zipfile
from collections import Counter
from pathlib import Path

from map_reader import differences, read_map

SHIPPED = re.compile(r"maps/(scenarios|skirmishes|tutorials)/[^/]+\.xml")


def retake(*arguments: str | Path) -> None:
    subprocess.run(["retake", *arguments], check=True,
                   stdout=subprocess.DEVNULL)


def same_bytes(one: Path, other: Path) -> bool:
    return one.exists() and one.read_bytes() == other.read_bytes()


def check_map(xml: Path, data: str, counts: Counter[str]) -> list[str]:
    """Returns what went wrong."""
    original = read_map(xml)
    counts.update({"heights": len(original.heights),
                   "tiles": len(original.tiles),
                   "entities": len(original.entities),
                   ".pmp files": int(xml.with_suffix(".pmp").exists())})
    scenario, out = xml.with_suffix(".json"), xml.with_name("exported.xml")
    faults = []
    ways: dict[str, list[str]] = {"without game data": [],
                                  "with game data": ["--game-data", str(data)]}
    for way, options in ways.items():
        try:
            retake("import-0ad", xml, scenario, *options)
            retake("export-0ad", scenario, out, *options)
            changed = differences(original, read_map(out))
        except (subprocess.CalledProcessError, ValueError) as error:
            faults.append(f"{way}: {error}")
            continue
        if changed:
            faults.append(f"{way}, these differ: {', '.join(changed)}")
        counts[f"maps kept, {way}"] += not changed
        for ending in (".xml", ".pmp"):
            counts[f"{ending} files the same byte for byte, {way}"] += (
                same_bytes(xml.with_suffix(ending), out.with_suffix(ending)))
    return faults


def main(data: str, pattern: str) -> int:
    archive = zipfile.ZipFile(data)
    names = set(archive.namelist())
    maps = sorted(name for name in names
                  if SHIPPED.fullmatch(name) and re.search(pattern, name))
    if not maps:
        sys.exit(f"no map matches {pattern}")
    counts = Counter(maps=len(maps))
    failed = False
    for name in maps:
        with tempfile.TemporaryDirectory() as folder:
            archive.extractall(folder, {name, name[:-3] + "pmp"} & names)
            faults = check_map(Path(folder, name), data, counts)
        print(name, "FAILED " + "; ".join(faults) if faults else "kept",
              flush=True)
        failed = failed or bool(faults)
    for what, count in counts.items():
        print(f"{count:>12,} {what}")
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
