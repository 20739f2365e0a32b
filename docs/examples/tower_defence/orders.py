"""What the defender can do."""

from call import Call, thousandths
from catalogue import TOP_LEVEL, text
from land import TILE, centre
from retake_api import inputs
from rules import Event, by_role, covered, new_piece, start_wave, ways_of
from state import DEFENDER, TICKS_A_SECOND, Piece, State, mix


class Skipped(Exception):
    """Says why an order or intervention cannot be carried out."""


def pay(state: State, price: int) -> None:
    if state.gold < price:
        raise Skipped(f"it costs {price} gold, and there is {state.gold}")
    state.gold -= price


def build_tower(state: State, call: Call, order: inputs.Order.Custom) -> None:
    name = text(order.arguments, "tower")
    if call.stats(name).role != "tower":
        raise Skipped(f"{name} is not a tower")
    x, z = thousandths(order.at.x), thousandths(order.at.z)
    land, roles = state.land, by_role(state, call)
    tile = land.tile_at(x, z)
    if max(x, z) > land.tiles * TILE or not land.is_firm(tile):
        raise Skipped("the place is too steep, too wet or off the map")
    if tile in covered(call, list(state.pieces.values())):
        raise Skipped("something stands there")
    # The id follows from the order, so later orders find it in every replay.
    tower = new_piece(call, Piece(mix("tower", tile, call.tick), name,
                                  DEFENDER, *centre(tile)))
    after = state.copy()
    after.put(tower)
    lost = (ways_of(state, call, roles["keep"]).keys()
            - ways_of(after, call, roles["keep"]).keys())
    if any(land.tile_at(p.x, p.z) in lost
           for p in roles["gate"] + roles["creep"]):
        raise Skipped("it would close the last way to the keep")
    pay(state, call.stats(name).price)
    state.put(tower)
    call.tell(Event.TYPE_CREATED, tower, "built")


def call_wave(state: State, call: Call) -> None:
    if state.wave >= call.setting("waves"):
        raise Skipped("the last wave has begun")
    state.gold += max(state.next_wave - call.tick, 0) // TICKS_A_SECOND
    start_wave(state, call)


def command_tower(state: State, call: Call, order: inputs.Order.Custom,
                  entity: int) -> None:
    tower = state.pieces.get(entity)
    if not tower or call.stats(tower.template).role != "tower":
        raise Skipped("there is no such tower")
    price = call.stats(tower.template).price
    if order.name == "aim":
        state.put(tower._replace(aim=text(order.arguments, "aim")))
    elif order.name == "sell":
        del state.pieces[entity]
        state.gold += price * (1 + sum(range(tower.level))) // 2
    elif tower.level >= TOP_LEVEL:
        raise Skipped("it is at the top level")
    else:
        pay(state, price * tower.level)
        state.put(tower._replace(level=tower.level + 1))


def obey(state: State, call: Call, order: inputs.Order) -> None:
    name = order.custom.name
    to_towers = name in ("upgrade", "sell", "aim")
    for entity in order.entities if to_towers else [0]:
        try:
            if state.fate:
                raise Skipped("the game is over")
            if order.player != DEFENDER:
                raise Skipped(f"only player {DEFENDER} gives orders")
            if to_towers:
                command_tower(state, call, order.custom, entity)
            elif name == "build_tower":
                build_tower(state, call, order.custom)
            elif name == "next_wave":
                call_wave(state, call)
            else:
                raise Skipped("the game has no such order")
        except Skipped as why:
            call.tell(Event.TYPE_ORDER_SKIPPED,
                      Piece(entity, player=order.player),
                      f"{name or order.WhichOneof('action')}: {why}")
