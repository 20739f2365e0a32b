#!/usr/bin/python3 -B
"""Usage: time_peer.py DIR

Times 0 A.D. on two replays, and prints the figures as JSON. Leaves the same
two games for Retake in DIR/acropolis.json and DIR/battle.json. The engine runs
in a private network namespace, so this needs root or sudo.
"""

import json
import math
import os
import resource
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path
from xml.etree import ElementTree

GAME_DATA = "/usr/share/games/0ad/mods/public/public.zip"
RETAKE = Path(__file__).resolve().parents[3] / "build/bin/retake"
ACROPOLIS = "maps/skirmishes/acropolis_bay_2p"
BATTLE = "maps/scenarios/combat_demo_huge"
TURNS_PER_SECOND = 5
BATTLE_SECONDS = 80
COMPANIES = 8

# A template, and its block's metres from the middle, files, ranks and spacing.
BLOCKS = [("units/athen/infantry_spearman_e", 52, 16, 4, 2.1),
          ("units/athen/infantry_marine_archer_b", 46, 8, 1, 5.0),
          ("units/athen/infantry_marine_archer_b", 48, 7, 1, 5.0)]


def start_line(map_path: str, players: list[dict[str, object]]) -> str:
    skirmish = map_path == ACROPOLIS
    scripts = ["NonVisualTrigger", "TriggerHelper", "ConquestCommon",
               "Conquest"]
    return "start " + json.dumps({
        "settings": {
            "CircularMap": skirmish, "Ceasefire": 0, "PopulationCap": 300,
            "StartingResources": 300, "Seed": int(skirmish),
            "AISeed": int(skirmish), "VictoryConditions": ["conquest"],
            "PlayerData": [player | {"Team": -1} for player in players],
            "TriggerScripts": [f"scripts/{name}.js" for name in scripts]},
        "map": map_path, "mapType": "skirmish" if skirmish else "scenario",
        "engine_version": "0.0.26",
        "mods": [{"mod": "public", "name": "0ad", "version": "0.0.26",
                  "ignoreInCompatibilityChecks": False}]})


def acropolis_opening() -> list[str]:
    petra: dict[str, object] = {
        "AI": "petra", "AIDiff": 3, "AIBehavior": "balanced"}
    return [start_line(ACROPOLIS, [petra | {"Civ": civilisation}
                                   for civilisation in ("athen", "rome")]),
            "turn 0 200"]


def battle_opening() -> list[str]:
    """Each company attack-moves through the one that it faces."""
    lines = [start_line(BATTLE, [{"AI": False, "Civ": "athen"}] * 2),
             "turn 0 200"]
    for side in (0, 1):
        for company in range(COMPANIES):
            # The archers are promoted at once, which gives them new ids.
            spearmen = 5 + 158 * company + 64 * side
            archers = 1269 + 15 * (company + COMPANIES * side)
            lines.append(f"cmd {side + 1} " + json.dumps({
                "type": "attack-walk", "x": (250, 134)[side],
                "z": 128 + 42 * company,
                "entities": [*range(spearmen, spearmen + 64),
                             *range(archers, archers + 15)],
                "targetClasses": {"attack": ["Unit"]}, "allowCapture": False,
                "queued": False, "formation": "special/formations/null"}))
    return lines


def processor_seconds_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def as_root(*command: str) -> list[str]:
    return ([] if os.geteuid() == 0 else ["sudo"]) + list(command)


def replay(home: Path, opening: list[str], turns: int) -> tuple[float, float]:
    """Gives the seconds taken on the processor, and by the clock."""
    path = home / "commands.txt"
    rest = [f"end\nturn {turn} 200" for turn in range(1, turns)]
    path.write_text("\n".join([*opening, *rest, "end\n"]))
    path.chmod(0o644)
    used, began = processor_seconds_of_children(), time.monotonic()
    run = subprocess.run(as_root(
        "unshare", "--net", "--pid", "--fork", "--kill-child",
        # The engine refuses to run as root.
        "setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups",
        "env", "-i", f"HOME={home}", "timeout", "1800",
        "/usr/games/pyrogenesis", "-conf=userreport.enabledversion:0",
        "-conf=lobby.stun.enabled:false", f"-replay={path}"),
        stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT, text=True, errors="replace", check=False)
    # With no folder for its profile, it says so and is spared the writing.
    errors = [line for line in run.stdout.splitlines()
              if "ERROR" in line and "profile log" not in line]
    if run.returncode != 0 or errors or f"Turn {turns - 1} " not in run.stdout:
        sys.exit("time_peer.py: 0 A.D. did not play the replay:\n"
                 + ("\n".join(errors[:10]) or run.stdout[-2000:]))
    return processor_seconds_of_children() - used, time.monotonic() - began


def time_engine(home: Path) -> dict[str, float]:
    acropolis, battle = acropolis_opening(), battle_opening()
    # The first load of a map fills the engine's caches.
    replay(home, acropolis, 1)
    replay(home, battle, 1)
    # The lesser time favours the engine, which has several threads.
    loading = min(replay(home, acropolis, 1))
    whole = min(replay(home, acropolis, 600 * TURNS_PER_SECOND))
    fighting = (replay(home, battle, BATTLE_SECONDS * TURNS_PER_SECOND)[0]
                - replay(home, battle, 1)[0])
    return {"minute_ten_seconds": whole,
            "minute_ten_loading_seconds": loading,
            "battle_ms_per_game_second": 1000 * fighting / BATTLE_SECONDS}


def add_soldier(entities: ElementTree.Element, template: str, player: int,
                x: float, z: float) -> None:
    entity = ElementTree.SubElement(entities, "Entity",
                                    uid=str(len(entities) + 11))
    ElementTree.SubElement(entity, "Template").text = template
    ElementTree.SubElement(entity, "Player").text = str(player)
    ElementTree.SubElement(entity, "Position", x=f"{x:.3f}", z=f"{z:.3f}")
    ElementTree.SubElement(entity, "Orientation",
                           y=f"{(player - 0.5) * math.pi:.5f}")


def place_armies(map_file: Path) -> None:
    """Lists the units that the map's script makes, which no import runs."""
    tree = ElementTree.parse(map_file)
    entities = next(tree.iter("Entities"))
    for company in range(COMPANIES):
        for player, rearward in ((1, -1), (2, 1)):
            for template, gap, files, ranks, spacing in BLOCKS:
                for index in range(files * ranks):
                    rank, file = divmod(index, files)
                    add_soldier(entities, template, player,
                                192 + rearward * (gap + 3 * rank),
                                128 + 42 * company
                                + (file - (files - 1) / 2) * spacing)
    tree.write(map_file, encoding="UTF-8", xml_declaration=True)


def import_map(map_file: Path, scenario: Path) -> None:
    scenario.unlink(missing_ok=True)
    run = subprocess.run(
        [RETAKE, "import-0ad", map_file, scenario, "--game-data", GAME_DATA],
        capture_output=True, text=True, check=False)
    if run.returncode != 0:
        sys.exit(f"time_peer.py: {run.stderr}")


def make_scenarios(scratch: Path, folder: Path) -> None:
    with zipfile.ZipFile(GAME_DATA) as data:
        data.extractall(scratch, [f"{ACROPOLIS}.xml", f"{ACROPOLIS}.pmp",
                                  f"{BATTLE}.xml"])
    place_armies(scratch / f"{BATTLE}.xml")
    for source, name, is_ai in ((ACROPOLIS, "acropolis.json", True),
                                (BATTLE, "battle.json", False)):
        import_map(scratch / f"{source}.xml", folder / name)
        scenario = json.loads((folder / name).read_text())
        for player in scenario["players"].values():
            player["ai"] = is_ai
        (folder / name).write_text(json.dumps(scenario))


def main() -> None:
    if len(sys.argv) != 2 or not Path(sys.argv[1]).is_dir():
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        make_scenarios(scratch, Path(sys.argv[1]))
        home = scratch / "home"
        home.mkdir()
        scratch.chmod(0o755)
        subprocess.run(as_root("chown", f"nobody:{os.getegid()}", str(home)),
                       check=True)
        try:
            subprocess.run(as_root("chmod", "775", str(home)), check=True)
            print(json.dumps(time_engine(home)))
        finally:
            subprocess.run(as_root("rm", "-rf", str(home)), check=True)


if __name__ == "__main__":
    main()
