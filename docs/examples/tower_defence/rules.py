"""One tick of play: waves, creeps, towers and shots."""

from collections import defaultdict
from math import isqrt

from call import Call
from catalogue import Values, number, text
from land import Tile, Ways, centre, find_ways, footprint
from retake_api import snapshot, timeline
from state import DEFENDER, TICKS_A_SECOND, Piece, Shot, State, mix

Event = timeline.Event
THE_DEFENDER = Piece(player=DEFENDER)
TICKS_BETWEEN_CREEPS = 9


def with_properties(piece: Piece, given: Values) -> Piece:
    return piece._replace(
        level=number(given, "level"), aim=text(given, "aim"),
        creep=text(given, "creep"), creeps=number(given, "creeps"),
        first_wave=number(given, "first_wave"))


def new_piece(call: Call, piece: Piece, percent: int = 100) -> Piece:
    health = min(call.stats(piece.template).health * percent // 100, 10 ** 9)
    return with_properties(piece, {})._replace(health=health,
                                               full_health=health)


def by_role(state: State, call: Call) -> dict[str, list[Piece]]:
    """In the order of ids, which no edit to other pieces can disturb."""
    roles = defaultdict(list)
    for piece in sorted(state.pieces.values()):
        roles[call.stats(piece.template).role].append(piece)
    return roles


def covered(call: Call, pieces: list[Piece]) -> frozenset[Tile]:
    return frozenset[Tile]().union(*[
        footprint(p.x, p.z, call.stats(p.template).radius) for p in pieces])


def ways_of(state: State, call: Call, keeps: list[Piece]) -> Ways:
    solid = [p for p in state.pieces.values() if call.stats(p.template).solid]
    return find_ways(state.land, covered(call, solid), covered(call, keeps))


def distance(piece: Piece, x: int, z: int) -> int:
    return isqrt((piece.x - x) ** 2 + (piece.z - z) ** 2)


def bearing(east: int, north: int) -> int:
    """In degrees, to within 5. atan2 may differ between machines."""
    turn = 90 * east // (abs(east) + abs(north) or 1)
    return (turn if north >= 0 else 180 - turn) % 360


def start_wave(state: State, call: Call) -> None:
    state.wave += 1
    state.next_wave = call.tick + call.setting("wave_seconds") * TICKS_A_SECOND
    call.tell(Event.TYPE_MESSAGE, THE_DEFENDER, f"Wave {state.wave}")
    for gate in by_role(state, call)["gate"]:
        if state.wave >= gate.first_wave:
            more = gate.creeps + (state.wave - gate.first_wave) // 2
            state.put(gate._replace(queued=gate.queued + more))


def send_creep(state: State, call: Call, gate: Piece) -> None:
    if gate.queued == 0 or call.tick < gate.wait:
        return
    state.put(gate._replace(queued=gate.queued - 1, sent=gate.sent + 1,
                            wait=call.tick + TICKS_BETWEEN_CREEPS))
    if call.stats(gate.creep).role == "creep":
        # The id follows from its cause, so other gates cannot shift it.
        creep = Piece(mix(gate.id, gate.sent), gate.creep, gate.player,
                      gate.x, gate.z, gate.angle)
        state.put(new_piece(
            call, creep, 100 + call.setting("growth") * (state.wave - 1)))
        call.tell(Event.TYPE_CREATED, creep, f"wave {state.wave}")


def walk(state: State, call: Call, creep: Piece, ways: Ways) -> None:
    tile = state.land.tile_at(creep.x, creep.z)
    if tile not in ways:
        return
    stats = call.stats(creep.template)
    time, onward = ways[tile]
    if time == 0:
        del state.pieces[creep.id]
        state.lives = max(state.lives - stats.toll, 0)
        call.tell(Event.TYPE_DEATH, creep, "reached the keep")
        return
    # Each creep keeps to a lane of its own.
    x, z = centre(onward)
    x += creep.id % 2001 - 1000
    z += creep.id // 2001 % 2001 - 1000
    gap = distance(creep, x, z) or 1
    pace = state.land.pace(tile) // (2 if call.tick < creep.slowed else 1)
    stride = min(stats.stride * pace // 100, gap)
    state.put(creep._replace(x=creep.x + (x - creep.x) * stride // gap,
                             z=creep.z + (z - creep.z) * stride // gap,
                             angle=bearing(x - creep.x, z - creep.z)))


def shoot(state: State, call: Call, tower: Piece, creeps: list[Piece],
          ways: Ways) -> None:
    if call.tick < tower.wait:
        return
    stats, land = call.stats(tower.template), state.land
    # Each metre above the water adds half a metre of range.
    height = land.height(land.tile_at(tower.x, tower.z)) - land.water
    reach = (stats.reach * (9 + tower.level) // 10
             + min(max(height, 0) // 2, stats.reach))
    near = [c for c in creeps if distance(c, tower.x, tower.z) <= reach]
    if not near:
        return

    def rank(creep: Piece) -> int:
        if tower.aim == "strongest":
            return -creep.health
        if tower.aim == "nearest":
            return distance(creep, tower.x, tower.z)
        return ways.get(land.tile_at(creep.x, creep.z), (10 ** 9,))[0]

    prey = min(near, key=rank)
    # Counter-based: no other tower's shots can change this roll.
    roll = 80 + mix(call.seed(), tower.id, "damage", call.tick) % 41
    flight = distance(prey, tower.x, tower.z) // (stats.shot_stride or 10 ** 9)
    state.shots.append(Shot(
        tower.template, prey.id, stats.damage * tower.level * roll // 100,
        call.tick, call.tick + flight + 1, tower.x, tower.z, prey.x, prey.z))
    state.put(tower._replace(wait=call.tick + stats.reload,
                             angle=bearing(prey.x - tower.x,
                                           prey.z - tower.z)))


def hit(state: State, call: Call, creep: Piece, shot: Shot) -> None:
    stats = call.stats(creep.template)
    health = creep.health - shot.damage * (100 - stats.armour) // 100
    if health > 0:
        frost = call.stats(shot.template).frost
        slowed = call.tick + frost if frost else 0
        state.put(creep._replace(health=health,
                                 slowed=max(creep.slowed, slowed)))
        return
    del state.pieces[creep.id]
    state.gold += stats.bounty
    call.tell(Event.TYPE_DEATH, creep, f"killed by {shot.template}")


def fly(state: State, call: Call, creeps: list[Piece]) -> None:
    shots, state.shots = state.shots, []
    for shot in shots:
        if target := state.pieces.get(shot.target):
            shot = shot._replace(x=target.x, z=target.z)
        if call.tick < shot.lands:
            state.shots.append(shot)
            continue
        splash = call.stats(shot.template).splash
        for creep in creeps:
            if creep.id in state.pieces and (
                    creep.id == shot.target
                    or distance(creep, shot.x, shot.z) < splash):
                hit(state, call, state.pieces[creep.id], shot)


def judge(state: State, call: Call, roles: dict[str, list[Piece]]) -> None:
    if state.lives == 0:
        state.fate = snapshot.FATE_DEFEATED
        call.tell(Event.TYPE_DEFEAT, THE_DEFENDER, f"in wave {state.wave}")
    elif (state.wave > 0 and not roles["creep"]
          and not any(gate.queued for gate in roles["gate"])
          and state.wave >= call.setting("waves")):
        state.fate = snapshot.FATE_WON
        call.tell(Event.TYPE_VICTORY, THE_DEFENDER,
                  f"with {state.lives} lives")
    if state.fate:
        state.shots.clear()


def advance(state: State, call: Call) -> None:
    state.tick = call.tick
    if state.fate:
        return
    if call.tick >= state.next_wave and state.wave < call.setting("waves"):
        start_wave(state, call)
    roles = by_role(state, call)
    for gate in roles["gate"]:
        send_creep(state, call, gate)
    ways = ways_of(state, call, roles["keep"]) if roles["creep"] else {}
    for creep in roles["creep"]:
        walk(state, call, creep, ways)
    creeps = [state.pieces[c.id] for c in roles["creep"]
              if c.id in state.pieces]
    for tower in roles["tower"]:
        shoot(state, call, tower, creeps, ways)
    fly(state, call, creeps)
    judge(state, call, roles)
