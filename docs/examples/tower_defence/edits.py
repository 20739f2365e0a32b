"""From the scenario to the world: tick 0, patches and interventions."""

from dataclasses import replace
from math import isqrt

from call import Call, thousandths
from catalogue import values
from land import TILE, Land
from orders import Skipped
from retake_api import game, inputs, scenario
from rules import new_piece, with_properties
from state import TICKS_A_SECOND, Piece, State

Brush = inputs.Brush
HIGHEST = 1_000_000


def land_of(setup: game.Setup) -> Land:
    terrain = setup.scenario.terrain
    return Land(terrain.tiles, thousandths(terrain.water_level),
                tuple(terrain.heights), tuple(terrain.ground))


def piece_of(call: Call, key: int, entity: scenario.Entity,
             at: game.Setup.Placement | scenario.Entity) -> Piece:
    piece = new_piece(call, Piece(
        key, entity.template, entity.player, thousandths(at.x),
        thousandths(at.z), round(at.angle) % 360))
    health = min(thousandths(entity.health), piece.health) or piece.health
    return with_properties(piece, entity.properties)._replace(health=health)


def pieces_of(call: Call, setup: game.Setup) -> dict[int, Piece]:
    return {at.id: piece_of(call, at.id, setup.scenario.entities[at.uuid], at)
            for at in setup.entities}


def begin(call: Call, setup: game.Setup) -> State:
    return State(
        land_of(setup), pieces_of(call, setup), gold=call.setting("gold"),
        lives=call.setting("lives"),
        next_wave=call.setting("first_wave_seconds") * TICKS_A_SECOND)


def bounded(height: int) -> int:
    return min(max(height, -HIGHEST), HIGHEST)


def patch_land(land: Land, old: Land, new: Land) -> Land:
    if not land.tiles == old.tiles == new.tiles:
        return land if old == new else new
    return replace(
        new,
        heights=tuple(bounded(now + b - a) for now, a, b
                      in zip(land.heights, old.heights, new.heights)),
        ground=tuple(now if a == b else b for now, a, b
                     in zip(land.ground, old.ground, new.ground)))


def patch(state: State, before: game.Setup, after: game.Setup) -> None:
    """Only what the scenarios differ in changes, and the dead stay dead."""
    state.land = patch_land(state.land, land_of(before), land_of(after))
    call = Call(after.scenario)
    old, new = pieces_of(call, before), pieces_of(call, after)
    for key in old.keys() - new.keys():
        state.pieces.pop(key, None)
    for key, piece in new.items():
        if key not in old:
            state.put(piece)
        elif key in state.pieces:
            state.put(Piece._make(now if a == b else b for now, a, b
                                  in zip(state.pieces[key], old[key], piece)))


def brushed(land: Land, brush: Brush) -> Land:
    x, z = thousandths(brush.at.x), thousandths(brush.at.z)
    radius = max(thousandths(brush.radius), 1)

    def weights(side: int, offset: int) -> dict[int, int]:
        """By index, in thousandths, falling to 0 at the rim."""
        gaps = (isqrt((i % side * TILE + offset - x) ** 2
                      + (i // side * TILE + offset - z) ** 2)
                for i in range(side * side))
        return {i: 1000 - 1000 * gap ** 2 // radius ** 2
                for i, gap in enumerate(gaps) if gap < radius}

    if brush.tool == Brush.TOOL_PAINT:
        painted = weights(land.tiles, TILE // 2)
        return replace(land, ground=tuple(
            brush.ground if i in painted else ground
            for i, ground in enumerate(land.ground)))
    side, lift = land.tiles + 1, thousandths(brush.amount)
    level = (thousandths(brush.height) if brush.HasField("height")
             else land.height(land.tile_at(x, z)))
    heights = list(land.heights)
    for i, weight in weights(side, 0).items():
        if brush.tool == Brush.TOOL_SMOOTH:
            level = sum(
                land.height(land.tile_at(i % side * TILE - west,
                                         i // side * TILE - south))
                for west in (0, 1) for south in (0, 1)) // 4
        if brush.tool in (Brush.TOOL_RAISE, Brush.TOOL_LOWER):
            change = lift if brush.tool == Brush.TOOL_RAISE else -lift
        else:
            change, weight = level - heights[i], min(weight * 2, 1000)
        heights[i] = bounded(heights[i] + change * weight // 1000)
    return replace(land, heights=tuple(heights))


def updated(piece: Piece, update: inputs.WorldEdit.Update) -> Piece:
    if update.HasField("to"):
        piece = piece._replace(x=thousandths(update.to.x),
                               z=thousandths(update.to.z))
    if update.HasField("angle"):
        piece = piece._replace(angle=round(update.angle) % 360)
    if update.HasField("player"):
        piece = piece._replace(player=update.player)
    if update.HasField("health"):
        piece = piece._replace(
            health=min(thousandths(update.health), piece.full_health))
    return with_properties(
        piece, values(**piece._asdict()) | dict(update.properties))


def intervene(state: State, call: Call, edit: inputs.WorldEdit,
              added: int) -> None:
    key = edit.update.id or edit.remove.id
    if edit.HasField("brush"):
        state.land = brushed(state.land, edit.brush)
    elif edit.HasField("add"):
        entity = edit.add.entity
        if call.stats(entity.template).role in ("gone", "decoration"):
            raise Skipped(f"{entity.template} is gone, or only a decoration")
        if max(entity.x, entity.z) * 1000 > state.land.tiles * TILE:
            raise Skipped("the place is off the map")
        state.put(piece_of(call, added, entity, entity))
    elif key not in state.pieces:
        raise Skipped("the entity is gone, or only a decoration")
    elif edit.HasField("update"):
        state.put(updated(state.pieces[key], edit.update))
    else:
        del state.pieces[key]
