"""Usage: python3 -m tests.compatibility.make_fixtures FOLDER

Makes a new folder of fixtures with today's programs.
"""

import hashlib
import json
import re
import shutil
import sys
import tempfile
from pathlib import Path

from tests.compatibility import readings
from tests.compatibility.fixture_scenario import scenario
from tests.limits.inputs import uuid
from tests.support.programs import Server, run

CONFIG = """# Every form that a line can take.
data = data
Listen = 127.0.0.1:7400     ; a comment
secure = yes
record = "takes #2"
no_auto_check = true
metrics = 127.0.0.1:7401
log-level = warning
checkpoint-budget = 64
max-sessions = 8
"""

EDITS = {"label": "Guard the hill", "request_id": "guard", "edits": [
    {"set": "players.1.resources.food", "value": 1500},
    {"add": "archer", "at": [52, 40], "player": 1, "name": "guard",
     "uuid": uuid(200)},
    {"move": "guard", "to": {"x": 50, "z": 40}, "angle": 90},
    {"change": "bow", "parent": "hero", "health": 50},
    {"remove": "elm"},
    {"terrain": "raise", "at": "48,48", "radius": 10, "by": 1},
    {"terrain": "paint", "at": [60, 20], "radius": 6, "ground": "road"},
]}

ORDERS = [
    "gather --entities digger --target oak",
    "build --entities mason --template house --at 46,18",
    "repair --entities fixer --target hut",
    "train --entities barracks --template archer --count 2",
    "research --entities hall --technology town_age",
    "attack --entities hero --target raider",
    "attack-move --entities bow --to 66,60",
    "move --entities guard --to 56,30",
]


def play(retake: Server) -> None:
    """Leaves a valid take with every kind of input."""
    retake("open", "authored.json")
    retake("apply", "edits.json")
    retake("save", "scenario.json")
    retake("mode", "paused")
    retake("take", "rename", "take-1", "first")
    for order in ORDERS:
        retake("order", *order.split(), "--player", 1)
        retake("run", 3)
    retake("view", "record", "--at", "48,48", "--select", "hero")
    retake("marker", "add", "clash", "--at", 20, "--note", "They meet.")
    retake("note", "The first try")
    retake("expect", "fired(opening) by 0:01")
    retake("expect", "always food(1) > 0")
    retake("run", 36)
    retake("order", "stop", "--entities", "guard", "--player", 1, user="bo")
    retake("run", 40)
    retake("mode", "edit")
    for edit in ["entity add tower --at 56,50 --player 1 --name post",
                 "entity move guard --to 20,70", "entity remove posy",
                 "terrain smooth --at 48,48 --radius 6"]:
        retake(*edit.split(), "--now")
    retake("mode", "paused")
    retake("run", 150)


def export(retake: Server) -> None:
    retake("export", "take.retake", "--checkpoints", 120)
    retake("seek", 130)
    retake("save-game", "saved-game.retake")
    # The server's own recording was written in pieces. It loses its end mark.
    retake("mode", "design")
    retake.stop()
    growing = min((retake.folder / "recorded").rglob("*.retake"),
                  key=lambda file: file.stat().st_mtime)
    (retake.folder / "cut-short.retake").write_bytes(growing.read_bytes()[:-1])


def work_on(retake: Server) -> None:
    """Leaves three sessions, with every kind of record among them."""
    retake("--session", "doomed", "new", "--tiles", 8)
    retake("session", "delete", "doomed", "--force")
    retake("--session", "inbox", "open", "authored.json")
    retake("--session", "inbox", "open", "take.retake", "--as-take")
    retake("--session", "inbox", "seek", 250)
    retake("--session", "draft", "new", "--tiles", 8)
    retake("mode", "paused")
    retake("take", "switch", "first")
    retake("take", "fork", "second", "--at", 50)
    retake("order", "move", "--entities", "hero", "--player", 1,
           "--to", "20,60")
    retake("run", 100)
    retake("mode", "edit")
    retake("set", "triggers.reinforce.effects.0.spawn.count", 2, user="bo")
    retake("accept")
    retake("set", "info.instructions", '"Hold on."')
    retake("set", "info.author", '"Nobody"')
    retake("undo")
    retake("seek", 120)


def write_reports(folder: Path) -> None:
    def tool(*words: str, code: int = 0) -> None:
        finished = run("retake-replay", *words, cwd=folder)
        if finished.code != code:
            raise AssertionError(finished.err + finished.out)

    tool("dump", "take.retake", "take.json")
    text = json.loads((folder / "take.json").read_text())
    del text["inputs"][0]
    (folder / "other.json").write_text(json.dumps(text))
    tool("pack", "other.json", "diverged.retake")
    for shard in "01":
        tool("verify", "take.retake", "saved-game.retake", "cut-short.retake",
             "diverged.retake", "--shard", f"{shard}/2",
             "--json-file", f"shard-{shard}.json", code=1)


def issue_token(data: Path) -> None:
    """The token on file is swapped for one that is plainly no secret."""
    run("retake-server", "access", "issue", "Ann Lee", "--role", "viewer",
        "--data", data)
    tokens = data / "access/tokens"
    digest = hashlib.sha256(readings.TOKEN.encode()).hexdigest()
    tokens.write_text(re.sub("[0-9a-f]{64}", digest, tokens.read_text()))


def make(scratch: Path, folder: Path) -> None:
    (scratch / "authored.json").write_text(json.dumps(scenario()))
    (scratch / "edits.json").write_text(json.dumps(EDITS, indent=1) + "\n")
    (scratch / "server.conf").write_text(CONFIG)
    retake = Server(scratch, "--no-auto-check", "--record",
                    scratch / "recorded")
    try:
        play(retake)
        export(retake)
        # The restart moves the first half from the log into a table file.
        retake = Server(scratch, "--no-auto-check")
        work_on(retake)
    finally:
        retake.stop()
    write_reports(scratch)
    issue_token(scratch / "data")
    shutil.copytree(scratch / "data", folder / "data",
                    ignore=shutil.ignore_patterns("*.lock", "LOCK"))
    for name in readings.FILES:
        shutil.copyfile(scratch / name, folder / name)


def main() -> None:
    if len(sys.argv) != 2 or sys.argv[1].startswith("-"):
        sys.exit(__doc__)
    folder = Path(sys.argv[1]).resolve()
    folder.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as scratch:
        make(Path(scratch), folder)
    (folder / "readings").mkdir()
    for read in readings.ALL:
        with tempfile.TemporaryDirectory() as scratch:
            shutil.copytree(folder, scratch, dirs_exist_ok=True)
            lines = [json.dumps(answer, ensure_ascii=False) + "\n"
                     for answer in read(Path(scratch))]
        (folder / f"readings/{read.__name__}.jsonl").write_text("".join(lines))


if __name__ == "__main__":
    main()
