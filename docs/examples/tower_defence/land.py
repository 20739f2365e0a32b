"""The ground, and the ways across it. Lengths are in millimetres."""

import heapq
from dataclasses import dataclass
from functools import cached_property, lru_cache
from hashlib import blake2b

from retake_api import scenario

TILE = 4000
STEEPEST = 2500
DEEPEST = 1000
# Walking speed, in percent.
PACE: dict[int, int] = {scenario.GROUND_ROAD: 125, scenario.GROUND_MUD: 50}

Tile = tuple[int, int]
# For each tile with a way to a keep: the time it takes, and the next tile.
Ways = dict[Tile, tuple[int, Tile]]


def centre(tile: Tile) -> tuple[int, int]:
    return tile[0] * TILE + TILE // 2, tile[1] * TILE + TILE // 2


@dataclass(frozen=True, eq=False)
class Land:
    tiles: int
    water: int
    heights: tuple[int, ...]
    ground: tuple[int, ...]

    @cached_property
    def digest(self) -> bytes:
        return blake2b(repr(self).encode(), digest_size=8).digest()

    # Equal lands share their cached ways.
    def __hash__(self) -> int:
        return hash(self.digest)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Land) and self.digest == other.digest

    def tile_at(self, x: int, z: int) -> Tile:
        last = self.tiles - 1
        return min(max(x // TILE, 0), last), min(max(z // TILE, 0), last)

    def corners(self, tile: Tile) -> tuple[int, ...]:
        south = tile[1] * (self.tiles + 1) + tile[0]
        north = south + self.tiles + 1
        return self.heights[south:south + 2] + self.heights[north:north + 2]

    def height(self, tile: Tile) -> int:
        return sum(self.corners(tile)) // 4

    def pace(self, tile: Tile) -> int:
        return PACE.get(self.ground[tile[1] * self.tiles + tile[0]], 100)

    def is_firm(self, tile: Tile) -> bool:
        corners = self.corners(tile)
        return (max(corners) - min(corners) <= STEEPEST
                and self.water - self.height(tile) <= DEEPEST)


@lru_cache(4096)
def footprint(x: int, z: int, radius: int) -> frozenset[Tile]:
    column, row, reach = x // TILE, z // TILE, radius // TILE + 1
    near = [(column + i, row + j) for i in range(-reach, reach + 1)
            for j in range(-reach, reach + 1)]
    return frozenset([(column, row)] + [
        tile for tile in near
        if (centre(tile)[0] - x) ** 2 + (centre(tile)[1] - z) ** 2
        < radius ** 2])


@lru_cache(64)
def find_ways(land: Land, blocked: frozenset[Tile],
              goals: frozenset[Tile]) -> Ways:
    """Dijkstra's search. It is a pure function, so the cache is not state."""
    tiles = [(i, j) for i in range(land.tiles) for j in range(land.tiles)]
    free = {t for t in tiles if t not in blocked and land.is_firm(t)}
    ways: Ways = {}
    frontier = [(0, tile, tile) for tile in tiles if tile in goals]
    while frontier:
        time, tile, onward = heapq.heappop(frontier)
        if tile in ways:
            continue
        ways[tile] = time, onward
        if tile not in free and time > 0:
            continue  # It can be left, but not crossed.
        x, z = tile
        straight = 10000 // land.pace(tile)
        for i in range(max(x - 1, 0), min(x + 2, land.tiles)):
            for j in range(max(z - 1, 0), min(z + 2, land.tiles)):
                if (i, j) in ways:
                    continue
                if i == x or j == z:
                    heapq.heappush(frontier, (time + straight, (i, j), tile))
                elif (i, z) in free and (x, j) in free:
                    heapq.heappush(
                        frontier, (time + straight * 7 // 5, (i, j), tile))
    return ways
