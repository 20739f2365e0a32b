"""Makes scenarios and 0 A.D. maps of any size."""

import json
import struct
from typing import Any, Iterable

TILES = 1024
OBJECTS = 250_000
PLAYERS = 16
TICKS = 864_000
FILE_BYTES = 512 << 20
NESTING = 64
SCRIPT_BYTES = 1 << 20
RECORDS = 8_000_000

Json = dict[str, Any]


def uuid(number: int) -> str:
    return f"00000000-0000-4000-8000-{number:012x}"


def place(number: int) -> tuple[int, int]:
    """Eight metres apart, and filling a square from the south-west."""
    ring = int(number ** 0.5)
    along = number - ring * ring
    return 4 + 8 * min(along, ring), 4 + 8 * min(2 * ring - along, ring)


def objects(count: int, template: str = "tree") -> Json:
    return {uuid(i): {"template": template, "name": f"object {i}",
                      "x": place(i)[0], "z": place(i)[1]}
            for i in range(count)}


def terrain(tiles: int) -> Json:
    return {"tiles": tiles, "water_level": -1,
            "heights": [0] * (tiles + 1) ** 2, "ground": ["grass"] * tiles**2}


def players(count: int) -> Json:
    return {str(i + 1): {"name": f"Player {i + 1}"} for i in range(count)}


def lineage(ancestors: int) -> Json:
    """An object with that many ancestors."""
    return {uuid(i): {"template": "tree", "x": 0.1, "z": 0.1,
                      "parent": uuid(i - 1) if i else None}
            for i in range(ancestors + 1)}


def nested_trigger(depth: int) -> Json:
    condition: Json = {"time": {"tick": 1}}
    for _ in range(depth):
        condition = {"not": condition}
    return {"conditions": [condition]}


def script_trigger(size: int) -> Json:
    line = "state.n = (state.n ?? 0) + 1;\n"
    source = (line * (size // len(line))).ljust(size)
    return {"effects": [{"script": {"source": source}}]}


def scenario(**parts: Any) -> str:
    return json.dumps({"retake_scenario": 1, "players": players(2),
                       "terrain": terrain(8), **parts})


def map_xml(body: str = "", patches: int = 1) -> str:
    return (f"<Scenario version='7'><Terrain patches='{patches}' "
            f"texture='sand' priority='0' height='920'/>{body}</Scenario>")


def map_entities(numbers: Iterable[int]) -> str:
    return "<Entities>" + "".join(
        f"<Entity uid='{i + 1}'><Template>gaia/tree/oak</Template>"
        f"<Player>0</Player><Position x='{place(i)[0]}' z='{place(i)[1]}'/>"
        "</Entity>\n" for i in numbers) + "</Entities>"


def map_settings(settings: str) -> str:
    return f"<ScriptSettings><![CDATA[{settings}]]></ScriptSettings>"


def pmp_header(patches: int) -> bytes:
    return b"PSMP" + struct.pack("<III", 7, 0, patches)
