"""Asks the real programs what a copy of a folder of fixtures holds.

The answers of the release that made the fixtures are kept beside them. Add
questions only at the end of a function, since old answers go by position.
"""

import json
import shutil
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Iterator

from tests.support.programs import Finished, Server, run

FILES = ["scenario.json", "edits.json", "take.retake", "saved-game.retake",
         "cut-short.retake", "take.json", "shard-0.json", "shard-1.json",
         "server.conf"]
TOKEN = "retake_" + "0" * 64

# Keys whose values are sentences for people, or may vary.
UNPROMISED = {"message", "why_not", "notice", "seconds", "members", "bytes",
              "actions", "checkpoints_checked"}

Answer = dict[str, Any]


def _promised(value: Any, blank: set[str]) -> Any:
    if isinstance(value, list):
        return [_promised(item, blank) for item in value]
    if isinstance(value, dict):
        return {key: None if key in blank else _promised(item, blank)
                for key, item in value.items()}
    return value


def _answer(command: str, finished: Finished, played: bool) -> Answer:
    """`played`: whether another rules version may answer otherwise."""
    blank = set() if command.startswith("get") else set(UNPROMISED)
    if command.endswith(("input list", "events")):
        blank.add("text")
    return {"command": command, "played": played, "exit": finished.code,
            "json": _promised(json.loads(finished.out or finished.err), blank)}


def _ask(server: Server, commands: str, played: bool) -> Iterator[Answer]:
    for command in commands.split(", "):
        yield _answer(
            command, server.attempt("--json", *command.split()), played)


def _tool(folder: Path, command: str, played: bool = False) -> Answer:
    return _answer(command, run(
        "retake-replay", "--json", *command.split(), cwd=folder), played)


@contextmanager
def _serving(folder: Path) -> Iterator[Server]:
    server = Server(folder, "--no-auto-check")
    try:
        yield server
    finally:
        server.stop()


def scenario_and_edits(folder: Path) -> Iterator[Answer]:
    shutil.rmtree(folder / "data")
    with _serving(folder) as retake:
        retake("open", "scenario.json")
        yield from _ask(retake, "get, entity list, mode sideways, step", False)
        retake("entity", "remove", "guard")
        retake("entity", "add", "tree", "--at", "9,60", "--name", "elm")
        retake("apply", "edits.json")
        yield from _ask(retake, "get entities, get terrain", False)


def replays(folder: Path) -> Iterator[Answer]:
    for name in "take", "saved-game", "cut-short":
        yield _tool(folder, f"info {name}.retake")
        yield _tool(folder, f"verify {name}.retake", True)
    yield _tool(folder, "pack take.json packed.retake")
    yield _tool(folder, "diff take.retake packed.retake")
    yield _tool(folder, "merge shard-0.json shard-1.json")
    shutil.rmtree(folder / "data")
    with _serving(folder) as retake:
        retake("open", "saved-game.retake")
        yield from _ask(retake, "input list, marker list, note, expect", False)
        yield from _ask(retake, "status, run 120, world, events", True)


def data_directory(folder: Path) -> Iterator[Answer]:
    with _serving(folder) as retake:
        yield from _ask(
            retake, "sessions, get, history, log, input list, view show, "
            "--session inbox input list, --session draft status", False)
        yield from _ask(
            retake, "take list, status, seek 70, events, audit, "
            "--session inbox status, --session inbox audit", True)
        retake("take", "switch", "first")
        retake("mode", "edit")
        yield from _ask(
            retake, "input list, marker list, note, expect", False)
        # A retry of an edit that was made, and the whole undo history.
        yield from _ask(
            retake, "apply edits.json, redo, --user bo undo, seek 250", True)
        yield from _ask(retake, "get info", False)
        for _ in range(7):
            retake("undo")
        yield from _ask(retake, "get, input list", False)


ALL = [scenario_and_edits, replays, data_directory]
