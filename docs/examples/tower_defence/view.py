"""What people see of a world. Nothing here feeds back into a state."""

from collections.abc import Iterator

from call import Call
from retake_api import basics, game, info, scenario, snapshot
from rules import bearing, by_role, ways_of
from state import DEFENDER, TICKS_A_SECOND, State


def render(state: State, call: Call) -> game.Rendering:
    rendering = game.Rendering()
    for p in state.pieces.values():
        rendering.entities.add(
            id=p.id, template=p.template, player=p.player, x=p.x / 1000,
            z=p.z / 1000, angle=p.angle, health=p.health / 1000,
            full_health=p.full_health / 1000)
    terrain, land = rendering.scene.terrain, state.land
    terrain.tiles, terrain.water_level = land.tiles, land.water / 1000
    terrain.heights.extend(land.heights)
    terrain.ground.extend(map(scenario.Ground.ValueType, land.ground))

    overlay = rendering.scene.overlay
    for shot in state.shots:
        done = 100 * (state.tick - shot.fired) // (shot.lands - shot.fired)
        east, north = shot.x - shot.from_x, shot.z - shot.from_z
        overlay.projectiles.add(
            x=shot.from_x + east * done // 100,
            z=shot.from_z + north * done // 100,
            angle=bearing(east, north) * 65536 // 360, progress=done)
    overlay.standings[DEFENDER].fate = snapshot.Fate.ValueType(state.fate)
    waves = call.setting("waves")
    readouts = {"Gold": f"{state.gold}", "Lives": f"{state.lives}",
                "Wave": f"{state.wave} of {waves}"}
    if state.wave < waves and not state.fate:
        seconds = -((state.tick - state.next_wave) // TICKS_A_SECOND)
        readouts["Next wave"] = f"{max(seconds, 0)} s"
    for label, value in readouts.items():
        overlay.gui.readouts.add(label=label, value=value)
    return rendering


def fields(state: State, under: str) -> Iterator[tuple[str, object]]:
    """Retake drops those that are not `under`, so that is only a short cut."""
    yield from state.numbers().items()
    yield "terrain", state.land.digest.hex()
    for i, shot in enumerate(state.shots):
        yield f"shots.{i}", " ".join(map(str, shot))
    for piece in state.pieces.values():
        name = f"entities.{piece.id:016x}"
        if name.startswith(under) or under.startswith(name):
            parts = piece._asdict() | {
                "position": f"{piece.x / 1000},{piece.z / 1000}",
                "health": piece.health / 1000,
                "full_health": piece.full_health / 1000}
            yield from ((f"{name}.{part}", value)
                        for part, value in parts.items()
                        if part not in ("id", "x", "z"))


def lint(state: State, call: Call, setup: game.Setup) -> info.Findings:
    roles, found = by_role(state, call), info.Findings()
    for role in ("gate", "keep"):
        if not roles[role]:
            found.findings.add(rule=f"no_{role}", path="entities",
                               text=f"the map has no {role}")
    ways = ways_of(state, call, roles["keep"])
    uuids = {at.id: at.uuid for at in setup.entities}
    for gate in roles["gate"]:
        if roles["keep"] and state.land.tile_at(gate.x, gate.z) not in ways:
            found.findings.add(
                rule="no_way", path=f"entities.{uuids[gate.id]}",
                text="no way leads from this gate to a keep",
                at=basics.Place(x=gate.x / 1000, z=gate.z / 1000))
    return found
