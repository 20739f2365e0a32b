"""What a release stored opens whole, and what a later one stores is refused.

Backups have their fixture and tests in tests/operations.
"""

import base64
import hashlib
import json
import re
import shutil
from pathlib import Path
from typing import Any, Callable, Iterator

from tests.compatibility import readings
from tests.support import forgery
from tests.support.programs import Finished, ProgramTest, run

RELEASES = sorted(Path(__file__).with_name("fixtures").iterdir(),
                  key=lambda folder: [int(n) for n in folder.name.split(".")])


def narrowed(now: Any, then: Any) -> Any:
    """`now` without the keys that have been added since `then`."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: narrowed(now[key], then[key])
                for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list):
        return [*map(narrowed, now, then), *now[len(then):]]
    return now


class FixtureTest(ProgramTest):
    def copy(self, release: Path) -> None:
        shutil.rmtree(self.folder)
        shutil.copytree(release, self.folder)

    def tool(self, *words: str) -> Finished:
        return run("retake-replay", *words, cwd=self.folder)

    def server(self, *words: str) -> Finished:
        return run("retake-server", *words, cwd=self.folder)


class StoredFormats(FixtureTest):
    def check(self, read: Callable[[Path], Iterator[readings.Answer]]) -> None:
        for release in RELEASES:
            self.copy(release)
            kept = release / f"readings/{read.__name__}.jsonl"
            answers = list(read(self.folder))
            for line, text in enumerate(kept.read_text().splitlines()):
                then = json.loads(text)
                if then["played"] and release != RELEASES[-1]:
                    continue
                with self.subTest(f"{kept}:{line + 1}"):
                    self.assertEqual(narrowed(answers[line], then), then)

    def test_scenarios_and_edit_files_open_whole(self) -> None:
        self.check(readings.scenario_and_edits)

    def test_replays_saved_games_and_reports_open_whole(self) -> None:
        self.check(readings.replays)

    def test_data_directories_open_whole(self) -> None:
        self.check(readings.data_directory)

    def test_the_newest_checkpoints_are_used(self) -> None:
        self.copy(RELEASES[-1])
        self.assertGreater(self.serve()("audit")["checkpoints_checked"], 4)

    def test_tokens_and_config_files_keep_their_meaning(self) -> None:
        for release in RELEASES:
            self.copy(release)
            self.server("access", "certificate", "localhost", "--data", "data")
            options = self.server("--config", "server.conf", "--check-config")
            for option in ["listen = 127.0.0.1:7400", "secure = true",
                           "record = .*takes #2", "no-auto-check = true",
                           "metrics = 127.0.0.1:7401", "log-level = warning",
                           "checkpoint-budget = 64", "max-sessions = 8"]:
                self.assertRegex(options.out + options.err, option)

            retake = self.serve("--secure", "--listen", "127.0.0.1:0")
            self.write("token", readings.TOKEN).chmod(0o600)
            status = retake("--token-file", "token", "--ca",
                            "data/access/certificate.pem", "status")
            retake.stop()
            self.assertEqual((status["user"], status["role"]),
                             ("Ann Lee", "viewer"))


class NewerFormats(FixtureTest):
    def setUp(self) -> None:
        super().setUp()
        self.copy(RELEASES[-1])

    def raise_version(self, name: str, lead: str) -> None:
        """Also checks that the version comes before all else in the file."""
        text, count = re.subn(rf"\A({lead})\d+", r"\g<1>99",
                              (self.folder / name).read_text())
        self.assertEqual(count, 1)
        self.write(name, text)

    def test_files_are_refused_by_their_version(self) -> None:
        retake = self.serve()
        for name, key, command in [
                ("scenario.json", "retake_scenario", "selftest scenario.json"),
                ("take.json", "retake_replay", "pack take.json out.retake"),
                ("shard-0.json", "retake_report", "merge shard-0.json")]:
            self.raise_version(name, rf'{{\s*"{key}": ?')
            # What else a later format holds is not the reason to give.
            self.write(name, (self.folder / name).read_text().replace(
                "99,", '99, "later": [],', 1))
            self.assert_refused(self.tool(*command.split()), "newer")
        for name in "take.retake", "saved-game.retake":
            self.write(name, forgery.preamble(99) +
                       (self.folder / name).read_bytes()[16:])
            self.assert_refused(self.tool("verify", name), "newer format 99")
        for name in "scenario.json", "take.retake", "saved-game.retake":
            self.assert_refused(retake.attempt("open", name, "--force"),
                                "newer.*upgrade")

    def test_a_state_is_refused_by_its_version(self) -> None:
        text = self.tool("dump", "saved-game.retake").json()
        state = base64.b64decode(text["checkpoints"][0]["state"])
        self.assertEqual(state[:3], b"RTS")
        text["checkpoints"][0]["state"] = base64.b64encode(
            b"RTS" + bytes([99]) + state[4:]).decode()
        self.write("later.json", json.dumps(text))
        self.tool("--json", "pack", "later.json", "later.retake").json()
        self.assert_refused(self.tool("verify", "later.retake"),
                            "state has format 99", code=1)
        # The recording is enough to open it.
        self.assertEqual(
            self.serve()("open", "later.retake", "--force")["hash"],
            text["ticks"][-1]["hashes"][-1])

    def test_a_data_directory_is_refused_and_left_alone(self) -> None:
        def digests() -> dict[Path, bytes]:
            return {path: hashlib.sha256(path.read_bytes()).digest()
                    for path in (self.folder / "data").rglob("*")
                    if path.is_file() and path.suffix != ".lock"}

        self.raise_version("data/access/tokens", "retake-tokens ")
        self.assert_refused(self.server("access", "list", "--data", "data"),
                            "newer")
        self.raise_version("data/FORMAT", "retake-data ")
        before = digests()
        self.assert_refused(self.server(
            "--data", "data", "--listen", f"unix:{self.folder}/s"), "newer")
        self.assertEqual(digests(), before)

    def test_an_option_or_edit_that_is_not_known_is_named(self) -> None:
        self.write("server.conf", "data = data\nlater-option = 1\n")
        self.assert_refused(self.server("--config", "server.conf"),
                            "server.conf:2: .*'later-option'")
        self.write("edits.json", '{"later": 1, "edits": []}')
        self.assert_refused(self.serve().attempt("apply", "edits.json"),
                            "'later'")
