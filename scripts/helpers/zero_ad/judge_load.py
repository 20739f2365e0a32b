"""Compares the world that 0 A.D. loaded with the exported scenario."""

import json
import math
import sys
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from map_reader import STEPS_PER_METRE, part_of, read_map

Json = dict[str, Any]
TOLERANCE = 1 / STEPS_PER_METRE


def terrain_faults(terrain: Json, shift: int, world: Json) -> Iterator[str]:
    side = terrain["tiles"] + 1
    for at, millimetres in enumerate(terrain["heights"]):
        row, column = divmod(at, side)
        wanted = millimetres / 1000 + shift
        found = world["heights"][row][column]
        if abs(found - wanted) > TOLERANCE:
            yield (f"the ground at {4 * column},{4 * row} is {found} m high, "
                   f"not {wanted}")
    if abs(world["water"] - terrain.get("water_level", 0) - shift) > TOLERANCE:
        yield f"the water is at {world['water']} m"


def is_same(wanted: Json, found: Json) -> bool:
    turn = math.radians(wanted.get("angle", 0)) - found["radians"]
    template = wanted.get("zero_ad", found)["template"]
    return (found["template"] == template
            and max(found["player"], 0) == wanted.get("player", 0)
            and abs(math.remainder(turn, math.tau)) < TOLERANCE
            and all(abs(found[axis] - wanted.get(axis, 0)) < TOLERANCE
                    for axis in "xz"))


def entity_faults(scenario: Json, world: Json) -> Iterator[str]:
    by_metre = defaultdict(list)
    for found in world["entities"]:
        by_metre[round(found["x"])].append(found)
    for kind in ("entities", "nonentities"):
        for wanted in scenario.get(kind, {}).values():
            kept = wanted.get("zero_ad", {})
            # The engine may delete a placeholder, and a kept x is off the map.
            if kept.get("template", "").startswith("skirmish/") or "x" in kept:
                continue
            x = wanted.get("x", 0)
            if not any(is_same(wanted, found)
                       for metre in {math.floor(x), math.ceil(x)}
                       for found in by_metre[metre]):
                yield f"there is no {wanted['template']} at {x},{wanted['z']}"


def player_faults(scenario: Json, world: Json) -> Iterator[str]:
    for number, player in scenario["players"].items():
        found = world["players"][int(number)]
        stock = {name: n for name, n in found["resources"].items() if n}
        if stock != player.get("resources", {}):
            yield f"player {number} starts with {stock}"
        stances = scenario.get("diplomacy", {}).get(number, {})
        allies = {other for other, stance in stances.get("towards", {}).items()
                  if stance == "ally"}
        if allies | {number} != set(map(str, found["allies"])):
            yield f"player {number} has the allies {found['allies']}"


def art_faults(xml: Path, data: str) -> Iterator[str]:
    """Without a display, the engine loads no textures and no models."""
    names = set(zipfile.ZipFile(data).namelist())
    textures = {Path(name).stem for name in names
                if name.startswith("art/terrains/") and name.endswith(".xml")}
    exported = read_map(xml)
    for texture in {tile[0] for tile in exported.tiles} - textures:
        yield f"there is no texture {texture}"
    for entity in exported.entities.values():
        template = str(part_of(entity, "Template")[2])
        actor = template.replace("actor|", "art/actors/")
        if actor != template and actor not in names:
            yield f"there is no {template}"


def main(scenario_path: str, report_path: str, log: str, data: str) -> int:
    lines = Path(log).read_text(errors="replace").splitlines()
    faults = [line for line in lines if "ERROR" in line or "WARNING" in line]
    if "PLAYED" not in lines:
        faults.append("the engine did not play for ten seconds")
    if not faults:
        scenario = json.loads(Path(scenario_path).read_text())
        report = json.loads(Path(report_path).read_text())
        world = json.loads("".join(line.removeprefix("WORLD ")
                                   for line in lines
                                   if line.startswith("WORLD ")))
        faults += terrain_faults(scenario["terrain"], report["height_shift"],
                                 world)
        faults += entity_faults(scenario, world)
        # For a skirmish map, the match setup decides these.
        if Path(report["xml"]).parent.name == "scenarios":
            faults += player_faults(scenario, world)
        faults += art_faults(Path(report["xml"]), data)
    print("\n".join(faults[:10]) or
          f"{len(scenario['terrain']['heights']):,} heights and "
          f"{len(world['entities']):,} entities, no errors")
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
