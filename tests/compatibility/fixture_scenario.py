"""The small scenario that the fixtures are played on."""

from typing import Any

from tests.limits.inputs import uuid

TILES = 24

# It uses all of the script API, and keeps what it was told in the state.
SCRIPT = """
const [scout] = world.spawn({template: "cavalry", player: 1, x: 30, z: 60});
world.order({who: {entities: [scout]}, move: {x: 48, z: 48}});
world.changeOwner({who: {template: "wall"}, player: 1});
world.remove({template: "boulder"});
world.resources({player: 1, food: 5});
world.diplomacy({player: 1, towards: 3, stance: "ally", mutual: true});
world.objective({name: "hold", text: "Hold the hill.", state: "open"});
world.lighting({seconds: 60, to: {sun_elevation: 10}});
world.cinematic("opening");
world.music("drums");
world.disable("spare");
world.enable("reinforce");
world.setVariable({name: "waves", add: 2});
world.endGame({losers: [3]});
state.told = [
  world.tick, world.time, world.entity(scout), world.count({player: 2}),
  world.entities({template: "house"}), world.entered({region: "hill"}),
  world.left({region: "hill"}), world.holds({time: {tick: 1}}),
  world.players(), world.player(1), world.height(48, 48), world.ground(2, 2),
  world.map(), world.region("hill"), world.variable("waves"),
  world.objectiveState("hold"), Math.random()];
world.message("Grüße, <b>scout</b>");
"""

# Name, template, player, x and z.
OBJECTS = [
    ("hall", "town_centre", 1, 14, 14), ("barracks", "barracks", 1, 14, 40),
    ("hero", "spearman", 1, 44, 44), ("bow", "archer", 1, 40, 46),
    ("digger", "worker", 1, 30, 10), ("mason", "worker", 1, 30, 22),
    ("fixer", "worker", 1, 30, 30), ("hut", "house", 1, 38, 30),
    ("keep", "town_centre", 2, 80, 80), ("raider", "spearman", 2, 66, 60),
    ("hand", "worker", 2, 68, 84), ("help", "worker", 2, 84, 68),
    ("fence", "wall", 3, 10, 88), ("oak", "tree", 0, 36, 6),
    ("elm", "tree", 0, 60, 90), ("berries", "berry_bush", 0, 90, 60),
    ("rock", "boulder", 0, 70, 10),
]


def _triggers() -> dict[str, Any]:
    return {
        "opening": {
            "description": "Runs the script once.",
            "conditions": [{"script": {"source": "world.tick >= 5"}}],
            "effects": [{"script": {"source": SCRIPT}}]},
        "reinforce": {
            "disabled": True, "repeat": True,
            "conditions": [{"interval": {"ticks": 100}}, {"not": {"any": {
                "conditions": [{"death": {"entities": [uuid(0)]}}]}}}],
            "effects": [
                {"spawn": {"template": "archer", "player": 1, "count": 1,
                           "x": 24, "z": 56}},
                {"variable": {"name": "waves", "add": 1}}]},
        "spare": {"conditions": [{"enter": {"region": "field"}}],
                  "effects": [{"message": {"text": "Never shown."}}]},
    }


def scenario() -> dict[str, Any]:
    entities: dict[str, Any] = {
        uuid(i): {"name": name, "template": template, "player": player,
                  "x": x, "z": z}
        for i, (name, template, player, x, z) in enumerate(OBJECTS)}
    entities[uuid(7)]["health"] = 100
    entities[uuid(13)]["zero_ad"] = {"uid": 7, "template": "tree", "seed": 3}
    stock = {"food": 2000, "wood": 2000, "stone": 2000, "metal": 2000}
    return {
        "retake_scenario": 1, "uuid": uuid(1000), "seed": 7,
        "info": {"name": "Höhe", "author": "Retake", "description": "A hill."},
        "editor": {"grid_spacing": 2, "snap_to_grid": True},
        "players": {
            "1": {"name": "Blue", "colour": {"b": 255}, "resources": stock},
            "2": {"name": "Red", "ai": True, "resources": stock},
            "3": {"name": "Grey", "population_limit": 5}},
        "diplomacy": {"2": {"towards": {"3": "neutral"}}},
        "properties": {"gold": 5, "motto": "Onwards", "hard": True},
        "regions": {"hill": {"x": 48, "z": 48, "radius": 8},
                    "field": {"x": 70, "z": 30, "width": 8, "depth": 12}},
        "triggers": _triggers(),
        "cinematics": {"opening": {"keys": [
            {"time": time, "position": {"x": time, "y": 30, "z": 10},
             "target": {"x": 48, "z": 48}} for time in (0, 60)]}},
        "playlist": [{"name": "drums", "seconds": 90}],
        "entities": entities,
        "nonentities": {uuid(100): {"name": "posy", "template": "flowers",
                                    "parent": uuid(7), "x": 6, "angle": 45}},
        "terrain": {"tiles": TILES, "water_level": -1,
                    "heights": [i % 5 * 40 for i in range((TILES + 1) ** 2)],
                    "ground": ["dirt"] + ["grass"] * (TILES**2 - 1)},
        "zero_ad": {"file_name": "hill", "version": 7, "sections": ["<a/>"]},
    }
