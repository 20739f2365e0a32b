"""All that a world is. It holds no floats: lengths are in millimetres, health
is in thousandths of a hit point, and times are in ticks."""

import json
from dataclasses import dataclass, field, replace
from functools import lru_cache
from hashlib import blake2b
from typing import Any, NamedTuple

from land import Land
from retake_api import Refusal

FORMAT = 1
TICKS_A_SECOND = 10
DEFENDER = 1


class Piece(NamedTuple):
    id: int = 0
    template: str = ""
    player: int = 0
    x: int = 0
    z: int = 0
    angle: int = 0
    health: int = 0
    full_health: int = 0
    wait: int = 0  # The tick of a tower's next shot, or a gate's next creep.
    slowed: int = 0  # The tick at which a creep thaws.
    queued: int = 0  # Creeps that a gate has yet to send,
    sent: int = 0  # and has sent.
    # The properties of entities.
    level: int = 1
    aim: str = ""
    creep: str = ""
    creeps: int = 0
    first_wave: int = 0


class Shot(NamedTuple):
    template: str = ""  # Of the tower.
    target: int = 0
    damage: int = 0
    fired: int = 0
    lands: int = 0
    from_x: int = 0
    from_z: int = 0
    x: int = 0
    z: int = 0


@dataclass
class State:
    land: Land
    pieces: dict[int, Piece] = field(default_factory=dict)
    shots: list[Shot] = field(default_factory=list)
    tick: int = 0
    gold: int = 0
    lives: int = 0
    wave: int = 0
    next_wave: int = 0
    fate: int = 0

    def numbers(self) -> dict[str, int]:
        return {k: v for k, v in vars(self).items() if isinstance(v, int)}

    def put(self, piece: Piece) -> None:
        self.pieces[piece.id] = piece

    def copy(self) -> "State":
        return replace(self, pieces=dict(self.pieces), shots=list(self.shots))


def mix(*parts: object) -> int:
    """64 bits that follow from `parts`: an id, a random number or a hash."""
    digest = blake2b(repr(parts).encode(), digest_size=8).digest()
    return int.from_bytes(digest, "little") or 1


# Most pieces stay the same from tick to tick.
hash_piece = lru_cache(8192)(mix)


def hash_state(state: State) -> int:
    return mix(state.numbers(), state.land.digest, state.shots,
               sum(map(hash_piece, state.pieces.values())))


def save(state: State) -> bytes:
    land = state.land
    return json.dumps(
        [FORMAT, state.numbers(), sorted(state.pieces.values()), state.shots,
         [land.tiles, land.water, land.heights, land.ground]],
        separators=(",", ":")).encode()


def shaped(like: Any, row: list[Any]) -> list[Any]:
    if list(map(type, row)) != list(map(type, like)):
        raise ValueError("a row has the wrong values")
    return row


def load(saved: bytes) -> State:
    try:
        version, numbers, pieces, shots, land = json.loads(saved)
        if version != FORMAT:
            raise ValueError(f"its format is {version}, not {FORMAT}")
        tiles, water, heights, ground = shaped([0, 0, [], []], land)
        if (len(heights), len(ground)) != ((tiles + 1) ** 2, tiles ** 2):
            raise ValueError("its land is not square")
        land = Land(tiles, water, tuple(map(int, heights)),
                    tuple(map(int, ground)))
        shaped(State(land).numbers().values(), list(numbers.values()))
        return State(land, {p[0]: Piece(*shaped(Piece(), p)) for p in pieces},
                     [Shot(*shaped(Shot(), s)) for s in shots], **numbers)
    except (ValueError, TypeError, LookupError, AttributeError) as fault:
        raise Refusal(f"the saved state is damaged: {fault}") from fault
