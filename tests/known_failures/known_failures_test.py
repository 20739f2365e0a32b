"""The failures of docs/known-failures.md that no other suite covers."""

import re
import subprocess
import time

from tests.support.programs import BIN, ENVIRONMENT, ROOT, ProgramTest, run


class KnownFailures(ProgramTest):
    def test_a_fork_at_any_tick_leaves_two_takes_that_verify(self) -> None:
        retake = self.serve()
        retake("new", "--tiles", 16)
        retake("entity", "add", "cavalry", "--at", "8,8", "--player", 1,
               "--name", "scout")
        march = ["order", "move", "--player", "1", "--entities", "scout"]
        retake("mode", "paused")
        retake(*march, "--to", "60,8")
        retake("run", 2)
        retake("mode", "edit")
        retake("entity", "add", "tree", "--at", "40,40", "--now")
        retake("mode", "paused")
        retake(*march, "--to", "60,60")
        ends = {"original.retake": retake("run", 2)["hash"]}

        for tick in range(5):
            retake("take", "fork", f"fork-{tick}", "--at", tick)
            retake(*march, "--to", "8,60")
            ends[f"fork-{tick}.retake"] = retake("run", 10 - tick)["hash"]
            retake("export", f"fork-{tick}.retake")
            retake("take", "switch", "take-1")
        retake("export", "original.retake")
        report = run("retake-replay", "--json", "verify", *ends,
                     cwd=self.folder).json()
        self.assertEqual({replay["file"]: replay["final_hash"]
                          for replay in report["replays"]}, ends)
        self.assertEqual(len(set(ends.values())), len(ends))

    def test_no_work_is_lost_with_every_checkpoint_damaged(self) -> None:
        retake = self.serve()
        retake("open", "--example", "river-crossing")
        retake("terrain", "raise", "--by", 2, "--at", "20,20", "--radius", 9)
        retake("mode", "paused")
        retake("run", 300)
        retake("marker", "add", "end")
        questions = ["get", "history", "take list", "marker list", "world"]
        work = [retake(*question.split()) for question in questions]
        hashes = {tick: retake("seek", tick)["hash"] for tick in (170, 300)}
        self.assertGreater(retake("storage")["checkpoints"], 1)
        retake.stop()

        for file in (self.folder / "data/checkpoints").iterdir():
            if file.suffix in (".log", ".sst"):
                content = bytearray(file.read_bytes())
                content[20::40] = bytes(byte ^ 255 for byte in content[20::40])
                file.write_bytes(content)
        retake = self.serve()
        self.assertEqual(
            [retake(*question.split()) for question in questions], work)
        self.assertEqual(
            {tick: retake("seek", tick)["hash"] for tick in hashes}, hashes)

    def test_a_pause_stores_nothing_while_it_is_watched(self) -> None:
        def stored() -> tuple[dict[str, int], bytes]:
            sizes = {str(log): log.stat().st_size
                     for log in (self.folder / "data/work").glob("*.log")}
            return sizes, (self.folder / "live.retake").read_bytes()

        retake = self.serve()
        retake("open", "--example", "river-crossing")
        retake("mode", "play")
        while retake("status")["tick"] < 2:
            time.sleep(0.1)
        paused = retake("mode", "paused")
        with subprocess.Popen(
                [BIN / "retake", *retake.words("export", "live.retake",
                                               "--follow")],
                cwd=self.folder, env=ENVIRONMENT, stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL) as follower:
            try:
                while not (self.folder / "live.retake").exists():
                    self.assertIsNone(follower.poll())
                    time.sleep(0.01)
                before = stored()
                self.assertGreater(sum(before[0].values()), 0)
                time.sleep(1.5)  # Fifteen ticks, if the clock were running.
                self.assertEqual(retake("status")["end_tick"],
                                 paused["end_tick"])
                self.assertEqual(stored(), before)
            finally:
                follower.terminate()

    def test_every_test_that_the_page_names_exists(self) -> None:
        tests: set[tuple[str, str]] = set()
        for source in (ROOT / "tests").rglob("*_test.cc"):
            tests.update(re.findall(r"^TEST\w*\(\s*(\w+),\s*(\w+)\)",
                                    source.read_text(), re.M))
        tests.update((type(self).__name__, name) for name in dir(self))
        page = (ROOT / "docs/known-failures.md").read_text()
        rows = re.findall(r"^\|.*\|(.*)\|$", page, re.M)[2:]
        self.assertGreaterEqual(len(rows), 16)
        for row in rows:
            named = [tuple(name.split(".")) for name in row.split("`")[1::2]]
            self.assertTrue(named, row)
            self.assertEqual([name for name in named if name not in tests], [])
