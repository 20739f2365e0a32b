"""Usage: scripts/check-limits [CASE...]

Works at a quarter, a half and the whole of each limit, and prints how CPU time
and peak memory grow. Fails if either grows much faster than the input.
"""

import json
import math
import os
import sys
import tempfile
from pathlib import Path
from typing import Any, Callable

from tests.limits import inputs
from tests.support.programs import MIB, Finished, Server, Word, run

# Four times the input costs 4 if it is linear, and 16 if it is quadratic.
WORST_RATIO = 8
# Below this, the clock's resolution and a program's start decide the ratio.
LEAST_SECONDS = 0.1


class Bench:
    """A fresh server, and the cost of each step: its own and the client's."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.server = Server(folder, "--no-auto-check",
                             "--max-message-mib", 256)
        # Python's own count of a child's memory would include Python's.
        self.meter = ["time", "--format=%U %S %M", f"--output={folder}/cost"]
        self.server.client_wrapper = self.meter
        self.costs: dict[str, tuple[float, int]] = {}

    def _server_seconds(self) -> float:
        stat = Path(f"/proc/{self.server.process.pid}/stat").read_text()
        user, system = stat.split(")")[1].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    def _note(self, step: str, finished: Finished, seconds: float = 0,
              peak: int = 0) -> None:
        finished.json()
        user, system, kib = (self.folder / "cost").read_text().split()
        self.costs[step] = (float(user) + float(system) + seconds,
                            max(int(kib) << 10, peak))

    def retake(self, step: str, *words: Word, user: str = "ann") -> None:
        # This resets the peak.
        Path(f"/proc/{self.server.process.pid}/clear_refs").write_text("5")
        before = self._server_seconds()
        finished = self.server.attempt("--json", *words, user=user)
        self._note(step, finished, self._server_seconds() - before,
                   self.server.memory("VmHWM"))

    def alone(self, step: str, program: str, *words: Word) -> None:
        self._note(step, run(program, "--json", *words, cwd=self.folder,
                             wrapper=self.meter))

    def write(self, name: str, text: str) -> str:
        (self.folder / name).write_text(text)
        return name

    def apply(self, step: str, edits: list[Any], *options: Word,
              user: str = "ann") -> None:
        self.retake(step, "apply", self.write("edits.json", json.dumps(edits)),
                    *options, user=user)

    def work_on(self, scenario: str) -> None:
        self.retake("open", "open", self.write("in.json", scenario))
        self.retake("edit", "entity", "move", inputs.uuid(0), "--to", "5,5")
        self.retake("start", "mode", "paused")
        self.retake("play", "run", 100)
        self.retake("save", "save", "out.json")
        self.export()

    def export(self) -> None:
        self.retake("export", "export", "out.retake")
        self.alone("verify", "retake-replay", "verify", "out.retake")


def tiles(bench: Bench, share: float) -> None:
    side = int(inputs.TILES * math.sqrt(share))
    bench.work_on(inputs.scenario(terrain=inputs.terrain(side),
                                  entities=inputs.objects(1)))


def objects(bench: Bench, share: float) -> None:
    side = int(inputs.TILES * math.sqrt(share))
    entities = inputs.objects(int(inputs.OBJECTS * share))
    for unit in list(entities.values())[::10]:
        unit.update(template="spearman", player=1)
    bench.work_on(inputs.scenario(terrain=inputs.terrain(side),
                                  entities=entities))


def transaction(bench: Bench, share: float) -> None:
    count = int(inputs.OBJECTS * share)
    bench.server("new", "--tiles", inputs.TILES)
    # Every other object is the child of the one before.
    bench.apply("add", [
        {"add": "tree", "at": inputs.place(i), "uuid": inputs.uuid(i),
         "name": f"n{i}", **({"parent": f"n{i - 1}"} if i % 2 else {})}
        for i in range(count)])
    base = bench.server("status")["revision"]
    bench.apply("move by name", [{"move": f"n{i}", "to": inputs.place(i + 1)}
                                 for i in range(count)])
    bench.apply("set beside another's edit", [
        {"set": f"entities.n{i}.name", "value": f"m{i}"}
        for i in range(count)], "--base", base, user="bo")
    bench.apply("remove", [{"remove": inputs.uuid(i)}
                           for i in range(0, count, 2)])
    bench.retake("undo", "undo")


def interventions(bench: Bench, share: float) -> None:
    count = int(inputs.OBJECTS * share)
    bench.server("new", "--tiles", inputs.TILES)
    bench.server("mode", "paused")
    bench.server("mode", "edit")
    bench.apply("add", [
        {"add": "tree", "at": inputs.place(i), "uuid": inputs.uuid(i),
         "name": f"n{i}"} for i in range(count)], "--now")
    bench.apply("remove by name", [{"remove": f"n{i}"} for i in range(count)],
                "--now")
    bench.retake("undo", "undo")
    bench.server("mode", "paused")
    bench.retake("play", "run", 100)
    bench.server("mode", "edit")
    bench.retake("redo", "redo")


def triggers(bench: Bench, share: float) -> None:
    bench.server("new")
    bench.apply("set", [
        {"set": f"triggers.t{i}", "value": inputs.nested_trigger(1)}
        for i in range(int(40_000 * share))])
    bench.retake("undo", "undo")


def mixed(bench: Bench, share: float) -> None:
    bench.server("new", "--tiles", inputs.TILES)
    bench.apply("add and set in turns", [
        edit for i in range(int(40_000 * share)) for edit in [
            {"add": "tree", "at": inputs.place(i), "name": f"n{i}"},
            {"set": f"triggers.t{i}", "value": {"effects": [
                {"remove": {"entities": [f"n{i}"]}}]}}]])
    listed = bench.server("entity", "list")["entities"]
    bench.apply("move by the start of an id", [
        {"move": entity["id"][:14], "to": [5, 5]} for entity in listed])


def players(bench: Bench, share: float) -> None:
    count = int(inputs.PLAYERS * share)
    entities = inputs.objects(500 * count, "worker")
    for i, unit in enumerate(entities.values()):
        unit["player"] = 1 + i // 500
    bench.work_on(inputs.scenario(
        terrain=inputs.terrain(256), entities=entities,
        players={number: {"ai": True} for number in inputs.players(count)}))


def hours(bench: Bench, share: float) -> None:
    entities = inputs.objects(1, "spearman")
    bench.server("open", bench.write(
        "in.json", inputs.scenario(entities=entities)))
    bench.server("mode", "paused")
    bench.retake("play", "run", int(inputs.TICKS * share))
    bench.export()
    bench.server("mode", "edit")
    bench.retake("edit", "entity", "move", inputs.uuid(0), "--to", "5,5")
    bench.retake("impact", "impact")
    bench.retake("open", "--session", "other", "open", "out.retake")


def file_size(bench: Bench, share: float) -> None:
    # Texts, since the other limits keep all else under a tenth of this one.
    size = int((inputs.FILE_BYTES - MIB) * share)
    trigger = {"description": "x" * (MIB // 16 - 64), "disabled": True}
    bench.work_on(inputs.scenario(
        entities=inputs.objects(1),
        triggers={f"t{i}": trigger for i in range(size // (MIB // 16))}))


def nesting(bench: Bench, share: float) -> None:
    depth = int(inputs.NESTING * share)
    bench.work_on(inputs.scenario(entities={
        inputs.uuid(line * 100 + i): {
            "template": "tree", "x": 0.1, "z": 0.1,
            "parent": inputs.uuid(line * 100 + i - 1) if i else None}
        for line in range(200) for i in range(depth + 1)}))


def script(bench: Bench, share: float) -> None:
    trigger = inputs.script_trigger(int(inputs.SCRIPT_BYTES * share))
    bench.work_on(inputs.scenario(entities=inputs.objects(1),
                                  triggers={"t": {**trigger, "repeat": True}}))


def zero_ad(bench: Bench, share: float) -> None:
    xml = inputs.map_xml(
        inputs.map_entities(range(int(inputs.OBJECTS * share))),
        patches=int(inputs.TILES * math.sqrt(share)) // 16)
    bench.alone("import", "retake", "import-0ad", bench.write("in.xml", xml),
                "out.json")
    bench.alone("export", "retake", "export-0ad", "out.json", "out.xml")


CASES = {case.__name__: case for case in [
    tiles, objects, transaction, interventions, triggers, mixed, players,
    hours, file_size, nesting, script, zero_ad]}


def measure(case: Callable[[Bench, float], None],
            share: float) -> dict[str, tuple[float, int]]:
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder))
        try:
            case(bench, share)
        finally:
            bench.server.stop()
        return bench.costs


def report(name: str) -> bool:
    runs = [measure(CASES[name], share) for share in (0.25, 0.5, 1)]
    linear = True
    for step in runs[0]:
        seconds, peaks = zip(*(costs[step] for costs in runs))
        time = seconds[2] / max(seconds[0], LEAST_SECONDS)
        memory = peaks[2] / peaks[0]
        fast = max(time, memory) > WORST_RATIO
        linear = linear and not fast
        print(f"| {name} | {step} "
              f"| {' '.join(f'{each:.2f}' for each in seconds)} | {time:.1f} "
              f"| {' '.join(str(each // MIB) for each in peaks)} "
              f"| {memory:.1f} |{' grows too fast' * fast}", flush=True)
    return linear


def main() -> None:
    if any(name not in CASES for name in sys.argv[1:]):
        print(f"{__doc__}\nCases: {', '.join(CASES)}")
        sys.exit(0 if sys.argv[1] in ("-h", "--help") else 2)
    print("| Limit | Step | CPU seconds | Ratio | Peak MiB | Ratio |\n"
          "|---|---|---|---|---|---|")
    sys.exit(not all([report(name) for name in sys.argv[1:] or CASES]))


if __name__ == "__main__":
    main()
