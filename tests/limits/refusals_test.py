"""Each limit, through each door, is refused by name under a cap on memory.

A program that took memory for what it refuses would die at the cap.
"""

import json
import struct
import zipfile
from pathlib import Path
from typing import Any

from tests.limits import inputs
from tests.support import forgery
from tests.support.programs import MIB, ProgramTest, capped, run

# For `retake` and `retake-replay` in all, and for the server beyond its idle
# size, which has thread stacks in step with the machine's cores.
CAP = 256 * MIB
CAPPED = capped(CAP)

TILES = "limit.* 1024"
OBJECTS = "limit.* 250000"
PLAYERS = "limit.* 16"
HOURS = "24 hours"
BYTES = "limit of 512 MiB"
NESTING = "limit of 64"
SCRIPT = "limit.* 1 MiB"
RECORDS = "limit of 8000000"

# Parts of a scenario, each just past a limit.
PAST_LIMITS: list[tuple[str, Any, str]] = [
    ("terrain", {"tiles": inputs.TILES + 1}, TILES),
    ("terrain", {"tiles": 2**32 - 1}, TILES),
    ("players", inputs.players(inputs.PLAYERS + 1), PLAYERS),
    ("entities", inputs.lineage(inputs.NESTING + 1), NESTING),
    ("triggers", {"deep": inputs.nested_trigger(inputs.NESTING)}, NESTING),
    ("triggers", {"long": inputs.script_trigger(inputs.SCRIPT_BYTES + 1)},
     SCRIPT),
]


def too_many_objects() -> inputs.Json:
    return {str(i): {} for i in range(inputs.OBJECTS + 1)}


class CappedTest(ProgramTest):
    def sparse(self, name: str, start: bytes) -> Path:
        path = self.write(name, start)
        with path.open("ab") as file:
            file.truncate(inputs.FILE_BYTES + 1)
        return path


class CappedServerTest(CappedTest):
    def setUp(self) -> None:
        super().setUp()
        self.server = self.serve()
        self.server("new", "--tiles", 8)
        self.server.cap_growth(CAP)
        self.server.client_wrapper = CAPPED

    def refuses(self, limit: str, *words: Any, code: int = 2) -> None:
        self.assert_refused(self.server.attempt(*words), limit, code)

    def tearDown(self) -> None:
        """The server lives, and its session is as it was."""
        status = self.server("status")
        self.assertEqual(
            (status["scenario"], status["revision"], status["end_tick"]),
            ("Untitled", 1, 0))


class ScenarioFileLimits(CappedServerTest):
    def refuses_file(self, limit: str, path: Path) -> None:
        self.refuses(limit, "open", path, "--force")
        self.assert_refused(
            run("retake-replay", "selftest", path, wrapper=CAPPED), limit)

    def test_each_part_past_its_limit(self) -> None:
        for part, value, limit in PAST_LIMITS:
            with self.subTest(limit):
                self.refuses_file(limit, self.write(
                    "map.json", inputs.scenario(**{part: value})))

    def test_each_small_limit_itself_is_allowed(self) -> None:
        at_limits = inputs.scenario(
            players=inputs.players(inputs.PLAYERS),
            entities=inputs.lineage(inputs.NESTING),
            triggers={"long": inputs.script_trigger(inputs.SCRIPT_BYTES)})
        self.server("--session", "other", "open",
                    self.write("map.json", at_limits))

    def test_a_file_too_large(self) -> None:
        self.refuses_file(BYTES, self.sparse("map.json", b"{"))

    def test_too_many_objects(self) -> None:
        self.refuses(OBJECTS, "open", "--force", self.write(
            "map.json", inputs.scenario(entities=too_many_objects())))

    def test_a_list_longer_than_any_terrain(self) -> None:
        self.refuses(TILES, "open", "--force", self.write(
            "map.json", '{"terrain": {"heights": [' + "0," * 5_000_000))

    def test_a_bomb_of_empty_records(self) -> None:
        self.refuses_file(RECORDS, self.write(
            "map.json", '{"triggers": {"t": {"conditions": ['
            + "{}," * inputs.RECORDS + "{}]}}}"))

    def test_braces_in_a_text_are_no_records(self) -> None:
        trigger = {"description": '\\"' + "{" * 60_000}
        self.server("--session", "other", "open", self.write(
            "map.json", inputs.scenario(
                triggers={f"t{i}": trigger for i in range(140)})))

    def test_nesting_without_end(self) -> None:
        self.refuses_file(NESTING, self.write(
            "map.json",
            '{"triggers": {"t": {"conditions": [' + '{"not":' * 500_000))


class ReplayLimits(CappedServerTest):
    RULES = forgery.field(1, forgery.field(1, b"retake-rts") + b"\x18\x64")
    START = forgery.preamble() + forgery.chunk(forgery.field(1, RULES))
    FIRST_TICK = forgery.zeros_chunk([2, 2], 8)

    def refuses_replay(self, limit: str, content: bytes) -> None:
        self.refuses_file(limit, self.write("game.retake", content))

    def refuses_file(self, limit: str, path: Path) -> None:
        self.refuses(limit, "open", path, "--force")
        self.assert_refused(run("retake-replay", "verify", path, "--memory",
                                CAP // MIB, wrapper=CAPPED), limit)

    def with_scenario(self, scenario: bytes) -> bytes:
        rules = forgery.field(
            1, forgery.field(1, b"retake-rts") + b"\x10\x01\x18\x64")
        header = forgery.field(1, rules + forgery.field(2, scenario))
        return (forgery.preamble() + forgery.chunk(header) + self.FIRST_TICK +
                forgery.chunk(forgery.field(3, b"")))

    def test_each_part_of_its_scenario_past_its_limit(self) -> None:
        self.server("mode", "paused")
        self.server("export", "good.retake")
        text = run("retake-replay", "dump", self.folder / "good.retake").json()
        good = text["header"]["scenario"]
        for part, value, limit in PAST_LIMITS:
            if "deep" in value:
                continue  # `pack` itself refuses it; see the next test.
            with self.subTest(limit):
                text["header"]["scenario"] = {**good, part: value}
                path = self.folder / "game.retake"
                run("retake-replay", "--json", "pack",
                    self.write("game.json", json.dumps(text)), path).json()
                self.refuses_file(limit, path)

    def test_nesting_too_deep(self) -> None:
        # Scenario.triggers, Trigger.conditions and Condition.not.
        condition = b""
        for _ in range(1000):
            condition = forgery.field(12, condition)
        trigger = forgery.field(2, forgery.field(1, condition))
        self.refuses_replay(NESTING, self.with_scenario(
            forgery.field(12, forgery.field(1, b"deep") + trigger)))

    def test_too_many_objects(self) -> None:
        # Entities and nonentities count together.
        def entry(number: int) -> bytes:
            return forgery.field(21 + number % 2, b"\x0a\x06%06d" % number)

        self.refuses(OBJECTS, "open", "--force", self.write(
            "game.retake", self.with_scenario(
                b"".join(map(entry, range(inputs.OBJECTS + 1))))))

    def test_a_take_too_long(self) -> None:
        self.refuses_replay(HOURS, self.START + forgery.zeros_chunk(
            [2, 2], 8 * (inputs.TICKS + 2)))

    def test_a_file_too_large(self) -> None:
        self.refuses_file(BYTES, self.sparse("game.retake", self.START))

    def test_a_bomb_in_one_chunk_or_in_many(self) -> None:
        for chunks in 1, 64:
            self.refuses_replay(BYTES, self.START + forgery.zeros_chunk(
                [2, 2], 8 * chunks) + b"".join(
                    forgery.zeros_chunk([4, 2], inputs.FILE_BYTES // chunks,
                                        b"\x08" + forgery.varint(tick))
                    for tick in range(chunks)))

    def test_a_bomb_of_empty_records(self) -> None:
        self.refuses_replay(RECORDS, self.START + forgery.chunk(
            forgery.field(2, forgery.field(3, b"") * inputs.RECORDS)))

    def test_a_bomb_of_packed_ground(self) -> None:
        self.refuses_replay(RECORDS, forgery.preamble() + forgery.zeros_chunk(
            [1, 2, 23, 4], 62 * MIB, self.RULES))

    def test_lengths_that_lie(self) -> None:
        huge = inputs.FILE_BYTES - MIB
        for zeros, frame_says, head_says in [
                (9, huge, huge), (9, 9, huge), (huge, 9, 9), (huge, huge, 9)]:
            frame = forgery.zeros_frame(b"", zeros, frame_says)
            self.refuses_replay(f"does not unpack to the {head_says} bytes",
                                self.START + forgery.framed(frame, head_says))
        self.refuses_replay("malformed", self.START + forgery.chunk(
            forgery.field(2, forgery.field(2, b"", 2**30), 2**30)))


class TransactionLimits(CappedServerTest):
    def refuses_edits(self, limit: str, edits: str, code: int = 2) -> None:
        self.refuses(limit, "apply", self.write("edits.json", edits),
                     code=code)

    def test_each_part_past_its_limit(self) -> None:
        for part, value, limit in PAST_LIMITS:
            with self.subTest(limit):
                self.refuses_edits(
                    limit, json.dumps([{"set": part, "value": value}]))

    def test_nesting_in_a_path_a_value_or_a_condition(self) -> None:
        self.refuses(NESTING, "set", "triggers.t.conditions.0" +
                     ".not" * 10_000, "{}")
        self.refuses(NESTING, "set", "triggers.t",
                     '{"conditions": [' + '{"not":' * 10_000)
        # Neither edit is too deep alone.
        half = inputs.nested_trigger(40)
        self.refuses_edits(NESTING, json.dumps([
            {"set": "triggers.t", "value": half},
            {"set": "triggers.t.conditions.0" + ".not" * 40,
             "value": half["conditions"][0]}]))
        self.refuses_edits(NESTING, "[" * 1_000_000)
        self.server("mode", "paused")
        self.refuses("more than 64 deep", "find", "(" * 1000)

    def test_a_new_map_past_the_limits(self) -> None:
        self.refuses("1 to 1024", "new", "--force", "--tiles", 1025)
        self.refuses("1 to 16", "new", "--force", "--players", 17)

    def test_too_many_objects(self) -> None:
        self.refuses_edits(OBJECTS, json.dumps(
            [{"set": "entities", "value": too_many_objects()}]))

    def test_a_file_too_large(self) -> None:
        self.refuses(BYTES, "apply", self.sparse("edits.json", b"["))

    def test_a_bomb_of_small_values(self) -> None:
        self.refuses_edits(RECORDS, "[[[" + "0," * inputs.RECORDS + "0]]]")

    def test_a_request_too_large(self) -> None:
        self.refuses_edits("max-message-mib", json.dumps(
            [{"set": "info.name", "value": "x" * 16 * MIB}]), code=3)


class RunLimits(CappedServerTest):
    def test_a_run_past_24_hours(self) -> None:
        self.server("mode", "paused")
        for time in inputs.TICKS + 1, "24:00:01", 2**32 - 1:
            self.refuses(HOURS, "run", time)
        other = ("--session", "other")
        self.server(*other, "new", "--tiles", 8)
        self.server(*other, "mode", "paused")
        self.server(*other, "run", 10)
        self.refuses(HOURS, *other, "run", inputs.TICKS - 9)

    def test_play_on_past_24_hours(self) -> None:
        self.server("mode", "paused")
        self.server("export", "game.retake")
        path = self.folder / "game.retake"
        self.assert_refused(run("retake-replay", "selftest", path, "--ticks",
                                inputs.TICKS + 1, wrapper=CAPPED), HOURS)
        self.assert_refused(run("retake-replay", "test", path, "--expect",
                                "won(1) by 24:00:01", wrapper=CAPPED), HOURS)


class ZeroAdLimits(CappedTest):
    def refuses(self, limit: str, *words: Any) -> None:
        out = self.folder / "out.json"
        self.assert_refused(
            run("retake", "import-0ad", *words, out, wrapper=CAPPED), limit)
        self.assertFalse(out.exists())

    def zipped(self, xml: str) -> Path:
        path = self.folder / "public.zip"
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, True, 1) as file:
            file.writestr("maps/scenarios/map.xml", xml)
        return path

    def test_each_part_past_its_limit(self) -> None:
        for limit, xml in [
            (TILES, inputs.map_xml(patches=65)),
            (PLAYERS, inputs.map_xml(inputs.map_settings(
                json.dumps({"PlayerData": [{}] * 17})))),
            (OBJECTS, inputs.map_xml(
                f"<Entities>{'<Entity/>' * (inputs.OBJECTS + 1)}</Entities>")),
            (NESTING, inputs.map_xml("<a>" * 100_000 + "</a>" * 100_000)),
            (NESTING, inputs.map_xml(inputs.map_settings(
                '{"a":' * 100_000 + "0" + "}" * 100_000))),
            (RECORDS, inputs.map_xml("<a/>" * inputs.RECORDS)),
        ]:
            with self.subTest(limit):
                self.refuses(limit, self.write("plain.xml", xml))
                self.refuses(limit, "--game-data", self.zipped(xml), "map")

    def test_terrain_too_wide_or_shorter_than_it_says(self) -> None:
        xml = self.write("map.xml", inputs.map_xml())
        for patches, limit in (65, TILES), (2**32 - 1, TILES), (64, "heights"):
            self.write("map.pmp", inputs.pmp_header(patches))
            self.refuses(limit, xml)

    def test_a_file_too_large(self) -> None:
        self.refuses(BYTES, self.sparse("map.xml", b"<"))
        self.sparse("map.pmp", inputs.pmp_header(1))
        self.refuses(BYTES, self.write("map.xml", inputs.map_xml()))

    def test_a_zip_whose_size_is_too_large_or_false(self) -> None:
        size = 4 * MIB
        honest = self.zipped(" " * size).read_bytes()
        name = struct.pack("<H", len("maps/scenarios/map.xml"))
        for stated, limit in [(inputs.FILE_BYTES + 1, BYTES),
                              (inputs.FILE_BYTES, "damaged"), (9, "damaged")]:
            path = self.write("public.zip", honest.replace(
                struct.pack("<I", size) + name,
                struct.pack("<I", stated) + name))
            self.refuses(limit, "--game-data", path, "map")
