"""Reads and compares 0 A.D. maps, sharing no code with Retake's importer."""

import json
import struct
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

STEPS_PER_METRE = 92
PATCH = 16
NO_TEXTURE = 0xFFFF

Value = str | float
# An element's tag, attributes, text and children.
Tree = tuple[str, dict[str, Value], Value, list["Tree"]]
# Texture, second texture and priority.
Tile = tuple[str, str | None, int]


@dataclass
class Map:
    heights: tuple[int, ...]
    tiles: list[Tile]
    entities: dict[int, Tree]
    settings: object
    # Environment, camera, paths, scripts and whatever else there is.
    sections: list[Tree]


def value_of(text: str) -> Value:
    """Numbers compare exactly, but not by their spelling."""
    try:
        return float(text)
    except ValueError:
        return text.strip()


def tree_of(element: ElementTree.Element) -> Tree:
    attributes = {key: value_of(text) for key, text in element.items()}
    children = [tree_of(child) for child in element]
    return element.tag, attributes, value_of(element.text or ""), children


def part_of(entity: Tree, tag: str) -> Tree:
    return next(child for child in entity[3] if child[0] == tag)


def read_pmp(data: bytes) -> tuple[tuple[int, ...], list[Tile]]:
    magic, version, size, patches = struct.unpack_from("<4sIII", data)
    if (magic, version, size) != (b"PSMP", 7, len(data) - 12):
        raise ValueError("the .pmp file has a bad header")
    side = patches * PATCH
    heights = struct.unpack_from(f"<{(side + 1) ** 2}H", data, 16)
    at = 16 + 2 * len(heights)
    (count,) = struct.unpack_from("<I", data, at)
    at += 4
    names = []
    for _ in range(count):
        (length,) = struct.unpack_from("<I", data, at)
        names.append(data[at + 4:at + 4 + length].decode())
        at += 4 + length
    tiles = [
        (names[first], None if second == NO_TEXTURE else names[second], rank)
        for first, second, rank in struct.iter_unpack("<HHi", data[at:])
    ]
    if len(tiles) != side * side:
        raise ValueError("the .pmp file has the wrong number of tiles")
    return heights, tiles


def read_flat(flat: dict[str, str]) -> tuple[tuple[int, ...], list[Tile]]:
    side = int(flat["patches"]) * PATCH
    tile: Tile = (flat["texture"], None, int(flat["priority"]))
    return (int(flat["height"]),) * (side + 1) ** 2, [tile] * side ** 2


def read_map(xml: Path) -> Map:
    root = ElementTree.parse(xml).getroot()
    pmp = xml.with_suffix(".pmp")
    if pmp.exists():
        heights, tiles = read_pmp(pmp.read_bytes())
    else:
        heights, tiles = read_flat(root.findall("Terrain")[0].attrib)
    listed = root.findall("Entities/*")
    entities = {int(item.attrib["uid"]): tree_of(item) for item in listed}
    if len(entities) != len(listed):
        raise ValueError("a uid is used twice")
    settings = json.loads(root.findtext("ScriptSettings", "{}"))
    for element in root.findall("Entities") + root.findall("ScriptSettings"):
        element.clear()
    return Map(heights, tiles, entities, settings, [tree_of(root)])


def differences(one: Map, other: Map) -> list[str]:
    """The names of the parts that are not the same."""
    return [name for name in vars(one) if vars(one)[name] != vars(other)[name]]
