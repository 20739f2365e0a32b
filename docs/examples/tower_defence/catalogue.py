"""What the game declares: its templates, properties and orders."""

from collections.abc import Mapping
from typing import Any

from retake_api import basics, info, rules

Parameter = info.Parameter
Property = info.Property
Order = info.OrderKind
Values = Mapping[str, basics.Value]
TOP_LEVEL = 3


def values(**given: int | str) -> dict[str, basics.Value]:
    return {name: basics.Value(text=value) if isinstance(value, str)
            else basics.Value(number=value) for name, value in given.items()}


def whole(name: str, default: int, least: int, most: int,
          about: str) -> Parameter:
    return Parameter(name=name, help=about, type=Parameter.TYPE_INTEGER,
                     least=least, most=most,
                     default_value=basics.Value(number=default))


def template(name: str, model: str, about: str, role: str,
             **more: Any) -> rules.Template:
    kind = {"creep": basics.KIND_UNIT, "obstacle": basics.KIND_FEATURE,
            "litter": basics.KIND_DECORATION}.get(role, basics.KIND_BUILDING)
    look = rules.Look(name=name, model=model, description=about)
    return rules.Template(look=look, kind=kind, classes=[role], **more)


def weapon(damage: int, reach: int, interval: float,
           speed: int) -> rules.Attack:
    return rules.Attack(damage=damage, range=reach, interval=interval,
                        projectile_speed=speed)


TEMPLATES = {
    "keep": template("Keep", "town_centre", "Creeps that reach it take lives.",
                     "keep", health=1000, radius=7),
    "gate": template("Gate", "barracks", "Sends creeps in each wave.", "gate",
                     health=1000, radius=4, passable=True),
    "arrow_tower": template(
        "Arrow tower", "tower", "Cheap and quick.", "tower", health=100,
        radius=1.9, attack=weapon(12, 18, 0.7, 40),
        properties=values(price=50)),
    "catapult": template(
        "Catapult", "siege", "Slow, and hits a crowd.", "tower", health=100,
        radius=1.9, attack=weapon(45, 26, 3, 20),
        properties=values(price=110, splash=5)),
    "frost_hut": template(
        "Frost hut", "house", "Slows a crowd.", "tower", health=100,
        radius=1.9, attack=weapon(3, 14, 1.5, 30),
        properties=values(price=70, splash=4, frost=3)),
    "raider": template("Raider", "spearman", "Comes in numbers.", "creep",
                       health=50, speed=3.5, radius=0.8),
    "rider": template("Rider", "cavalry", "Fast and frail.", "creep",
                      health=36, speed=6.5, radius=1,
                      properties=values(bounty=5)),
    "brute": template("Brute", "animal", "Slow and armoured.", "creep",
                      health=200, armour=30, speed=2.4, radius=3,
                      properties=values(bounty=20, toll=3)),
    "tree": template("Tree", "tree", "Blocks a tile.", "obstacle", radius=1),
    "boulder": template("Boulder", "boulder", "Blocks a tile.", "obstacle",
                        radius=1.8),
    "bush": template("Bush", "bush", "Only seen.", "litter", radius=0.9),
}

AIM = Parameter(name="aim", help="Which creep in range it shoots.",
                type=Parameter.TYPE_CHOICE,
                choices=["first", "strongest", "nearest"],
                default_value=basics.Value(text="first"))

PROPERTIES = [
    Property(holder=holder, templates=roles, parameter=parameter)
    for holder, roles, parameters in [
        (Property.HOLDER_SCENARIO, list[str](), [
            whole("gold", 200, 0, 1000000, "Gold at the start."),
            whole("lives", 20, 1, 1000, "Lives at the start."),
            whole("waves", 10, 1, 100, "Waves to survive."),
            whole("first_wave_seconds", 10, 0, 600, "Time to prepare, in s."),
            whole("wave_seconds", 25, 1, 600, "Time between waves, in s."),
            whole("growth", 25, 0, 1000,
                  "Health that creeps gain with each wave, in percent.")]),
        (Property.HOLDER_TEMPLATE, ["tower"], [
            whole("price", 50, 0, 100000, "Gold to build or upgrade it."),
            whole("splash", 0, 0, 50, "Radius of a hit, in metres."),
            whole("frost", 0, 0, 60, "Time that a hit halves speed, in s.")]),
        (Property.HOLDER_TEMPLATE, ["creep"], [
            whole("bounty", 4, 0, 100000, "Gold for killing it."),
            whole("toll", 1, 0, 1000, "Lives that it takes at a keep.")]),
        (Property.HOLDER_ENTITY, ["tower"], [
            whole("level", 1, 1, TOP_LEVEL, "Raises damage and range."), AIM]),
        (Property.HOLDER_ENTITY, ["gate"], [
            Parameter(name="creep", help="What it sends.", choices=["creep"],
                      type=Parameter.TYPE_TEMPLATE,
                      default_value=basics.Value(text="raider")),
            whole("creeps", 6, 0, 100,
                  "How many in its first wave. Each second wave adds one."),
            whole("first_wave", 1, 1, 100, "The wave in which it opens.")])]
    for parameter in parameters]

ORDERS = [
    Order(name="build_tower", help="Build a tower. It must leave a way open.",
          aim=Order.AIM_PLACE, arguments=[Parameter(
              name="tower", help="Which kind.", type=Parameter.TYPE_TEMPLATE,
              choices=["tower"],
              default_value=basics.Value(text="arrow_tower"))]),
    Order(name="upgrade", help="Raise a level, for the price times the level.",
          to_entities=True, templates=["tower"]),
    Order(name="sell", help="Take down, for half of what it cost.",
          to_entities=True, templates=["tower"]),
    Order(name="aim", help="Choose which creep to shoot.", to_entities=True,
          templates=["tower"], arguments=[AIM]),
    Order(name="next_wave",
          help="Call the next wave now, for 1 gold for each second saved."),
]

DECLARED = {p.name: p for p in [*(p.parameter for p in PROPERTIES),
                                *(a for o in ORDERS for a in o.arguments)]}


def value_of(given: Values, name: str) -> basics.Value:
    value = given.get(name, basics.Value())
    return value if value.WhichOneof("kind") else DECLARED[name].default_value


def number(given: Values, name: str) -> int:
    # A replay may have been recorded under other limits.
    limits = DECLARED[name]
    return round(max(limits.least,
                     min(limits.most, value_of(given, name).number)))


def text(given: Values, name: str) -> str:
    return value_of(given, name).text
