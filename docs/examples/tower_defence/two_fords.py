"""The example map, 160 m a side. Places here are in metres."""

from functools import cache
from math import sqrt
from uuid import NAMESPACE_URL, uuid5

from catalogue import values
from retake_api import basics, scenario
from state import mix

Point = tuple[float, float]
TILES = 40
RIVER: list[Point] = [(70, 170), (78, 130), (70, 96), (76, 60), (88, 30),
                      (84, -10)]
ROADS: list[list[Point]] = [
    [(14, 138), (38, 138), (58, 118), (94, 118), (106, 106), (106, 82),
     (138, 82)],
    [(14, 26), (34, 26), (54, 46), (98, 46), (106, 54), (106, 82)],
    [(14, 82), (34, 82), (54, 62), (54, 46)]]
# Place, radius and height.
HILLS = [(142, 142, 34, 17), (146, 16, 32, 14), (34, 108, 17, 8),
         (92, 82, 14, 3), (140, 82, 30, 2.5), (52, 6, 22, 9)]
WOODS = [(12, 54, 17), (54, 152, 15), (56, 90, 12), (118, 124, 13),
         (120, 40, 13), (100, 150, 11), (10, 112, 10)]


def gap(a: Point, b: Point) -> float:
    return sqrt((a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]))


def gap_to_line(at: Point, line: list[Point]) -> float:
    gaps = []
    for (x, z), (to_x, to_z) in zip(line, line[1:]):
        east, north = to_x - x, to_z - z
        along = min(max(((at[0] - x) * east + (at[1] - z) * north)
                        / (east * east + north * north), 0), 1)
        gaps.append(gap(at, (x + east * along, z + north * along)))
    return min(gaps)


@cache
def gap_to_road(at: Point) -> float:
    return min(gap_to_line(at, road) for road in ROADS)


def bump(away: float, radius: float) -> float:
    near = max(1 - away / radius, 0)
    return near * near * (3 - 2 * near)


@cache
def height(at: Point) -> float:
    depth = 5.5 - 3.3 * min(2 * bump(gap_to_road(at), 8), 1)
    return (2 - depth * bump(gap_to_line(at, RIVER), 13)
            + sum(top * bump(gap(at, (x, z)), r) for x, z, r, top in HILLS))


@cache
def ground(at: Point) -> "scenario.Ground.ValueType":
    if gap_to_road(at) < 3:
        return scenario.GROUND_ROAD
    if height(at) < 1:
        return scenario.GROUND_SAND
    if height(at) > 6:
        return scenario.GROUND_ROCK
    if any(gap(at, (x, z)) < radius for x, z, radius in WOODS):
        return scenario.GROUND_FOREST
    return scenario.GROUND_GRASS


def uuid(name: str) -> str:
    return str(uuid5(NAMESPACE_URL, f"two-fords/{name}"))


def add_scenery(made: scenario.Scenario, at: Point) -> None:
    cover, dice = ground(at), mix(at)
    template, percent = {scenario.GROUND_FOREST: ("tree", 55),
                         scenario.GROUND_ROCK: ("boulder", 5),
                         scenario.GROUND_GRASS: ("bush", 6),
                         }.get(cover, ("", 0))
    if dice % 100 < percent and gap_to_road(at) > 6:
        table = made.nonentities if template == "bush" else made.entities
        table[uuid(str(at))].CopyFrom(scenario.Entity(
            template=template, x=at[0] + (dice >> 8) % 9 / 4 - 1,
            z=at[1] + (dice >> 16) % 9 / 4 - 1))


def two_fords() -> scenario.Scenario:
    colour = basics.Colour
    made = scenario.Scenario(
        retake_scenario=1, uuid=uuid(""), seed=1,
        info=scenario.Info(
            name="Two fords", description="Three gates, a river and a keep.",
            instructions="Build towers, and hold the keep for ten waves."),
        players={
            1: scenario.Player(name="Keep", colour=colour(r=60, g=120, b=230)),
            2: scenario.Player(name="Horde", colour=colour(r=220, g=60, b=50))
        },
        lighting=basics.Lighting(
            sun=colour(r=255, g=240, b=214), sun_elevation=42, sun_azimuth=225,
            ambient=colour(r=118, g=128, b=150)))
    made.terrain.tiles = TILES
    made.terrain.heights.extend(
        round(1000 * height((4 * i, 4 * j)))
        for j in range(TILES + 1) for i in range(TILES + 1))
    for at in [(4 * i + 2, 4 * j + 2) for j in range(TILES)
               for i in range(TILES)]:
        made.terrain.ground.append(ground(at))
        add_scenery(made, at)
    for name, template, player, x, z, angle, own in [
            ("Keep", "keep", 1, 138, 82, 270, values()),
            ("Watchtower", "arrow_tower", 1, 98, 110, 0, values()),
            ("North gate", "gate", 2, 14, 138, 90, values()),
            ("South gate", "gate", 2, 14, 26, 90,
             values(creep="rider", creeps=4, first_wave=3)),
            ("West gate", "gate", 2, 14, 82, 90,
             values(creep="brute", creeps=1, first_wave=5))]:
        made.entities[uuid(name)].CopyFrom(scenario.Entity(
            name=name, template=template, player=player, x=x, z=z, angle=angle,
            properties=own))
    return made
