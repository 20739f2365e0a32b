"""The rules' only way to static data, which logs every read."""

from typing import NamedTuple

from catalogue import number
from retake_api import basics, game, rules, scenario, timeline
from state import TICKS_A_SECOND, Piece

ROLES = ("keep", "gate", "tower", "creep")


def thousandths(value: float) -> int:
    return round(value * 1000)


class Stats(NamedTuple):
    """A template in integers."""

    role: str
    solid: bool
    health: int
    armour: int
    radius: int
    stride: int
    damage: int
    reach: int
    reload: int
    shot_stride: int
    price: int
    splash: int
    frost: int
    bounty: int
    toll: int


def stats_of(template: rules.Template) -> Stats:
    role = next((role for role in ROLES if role in template.classes), "")
    if template.kind == basics.KIND_DECORATION:
        role = "decoration"
    attack, own = template.attack, template.properties
    return Stats(
        role=role if template.kind else "gone",
        solid=(template.kind in (basics.KIND_BUILDING, basics.KIND_FEATURE)
               and not template.passable and role != "creep"),
        health=thousandths(template.health), armour=round(template.armour),
        radius=thousandths(template.radius),
        stride=thousandths(template.speed) // TICKS_A_SECOND,
        damage=thousandths(attack.damage), reach=thousandths(attack.range),
        reload=round(attack.interval * TICKS_A_SECOND),
        shot_stride=thousandths(attack.projectile_speed) // TICKS_A_SECOND,
        price=number(own, "price"), splash=number(own, "splash") * 1000,
        frost=number(own, "frost") * TICKS_A_SECOND,
        bounty=number(own, "bounty"), toll=number(own, "toll"))


class Call:
    """One call of Init, Step or Intervene. Its cache ends with it, so the next
    call logs its own reads."""

    def __init__(self, source: scenario.Scenario, tick: int = 0) -> None:
        self.tick = tick  # The tick that is being made.
        self.effects = game.Effects()
        self._source = source
        self._stats: dict[str, Stats] = {}

    def _read(self, key: str) -> None:
        if key not in self.effects.reads:
            self.effects.reads[key] = self.tick

    def seed(self) -> int:
        self._read("seed")
        return self._source.seed

    def setting(self, name: str) -> int:
        self._read(f"properties.{name}")
        return number(self._source.properties, name)

    def stats(self, name: str) -> Stats:
        if name not in self._stats:
            # To find that a template is missing is a read too.
            self._read(f"templates.{name}!look")
            self._stats[name] = stats_of(
                self._source.templates.get(name, rules.Template()))
        return self._stats[name]

    def tell(self, kind: "timeline.Event.Type.ValueType", about: Piece,
             text: str = "") -> None:
        self.effects.events.add(
            tick=self.tick, type=kind, entity=about.id, player=about.player,
            subject=about.template, text=text)
