"""Runs the real programs, from the folder that RETAKE_BIN names."""

import atexit
import json
import os
import re
import resource
import subprocess
import tempfile
import time
import unittest
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Optional, Sequence, Union

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("RETAKE_BIN", ROOT / "build/bin")).resolve()
ENVIRONMENT = {name: value for name, value in os.environ.items()
               if not name.startswith("RETAKE_")}
# Keeps the programs from the user's own server, and from any display.
_HOME = tempfile.TemporaryDirectory(prefix="retake-")
atexit.register(_HOME.cleanup)
ENVIRONMENT.update(XDG_RUNTIME_DIR=_HOME.name, XDG_DATA_HOME=_HOME.name,
                   XDG_CONFIG_HOME=_HOME.name, QT_QPA_PLATFORM="offscreen")
MIB = 1 << 20

Word = Union[str, int, Path]


@dataclass
class Finished:
    code: int
    out: str
    err: str

    def json(self) -> Any:
        if self.code != 0:
            raise AssertionError(f"exit {self.code}: {self.err}{self.out}")
        return json.loads(self.out)


def capped(cap: int) -> list[str]:
    """A wrapper that bounds private memory, thread stacks included."""
    return ["prlimit", f"--data={cap}", f"--stack={2 * MIB}"]


def run(program: str, *words: Word, wrapper: Sequence[str] = (),
        cwd: Optional[Path] = None) -> Finished:
    child = subprocess.run(
        [*wrapper, str(BIN / program), *map(str, words)], cwd=cwd, text=True,
        env=ENVIRONMENT, stdin=subprocess.DEVNULL, capture_output=True)
    return Finished(child.returncode, child.stdout, child.stderr)


class Server:
    """A server on the data directory `folder`/data, and its client."""

    def __init__(self, folder: Path, *options: Word) -> None:
        self.folder = folder
        self.client_wrapper: Sequence[str] = ()
        log = folder / "server.log"
        if "--listen" not in options:
            options += ("--listen", f"unix:{folder}/server.sock")
        with log.open("w") as errors:
            self.process = subprocess.Popen(
                [str(BIN / "retake-server"), "--data", str(folder / "data"),
                 *map(str, options)],
                env=ENVIRONMENT, stderr=errors)
        while not (ready := re.search(r"listening on (\S*\w).*\n",
                                      log.read_text())):
            if self.process.poll() is not None:
                raise AssertionError(log.read_text())
            time.sleep(0.01)
        self.address = ready[1]

    def words(self, *words: Word, user: str = "ann") -> list[str]:
        if "--user" in words:
            return ["--server", self.address, *map(str, words)]
        return ["--server", self.address, "--user", user, *map(str, words)]

    def attempt(self, *words: Word, user: str = "ann") -> Finished:
        return run("retake", *self.words(*words, user=user),
                   wrapper=self.client_wrapper, cwd=self.folder)

    def __call__(self, *words: Word, user: str = "ann") -> Any:
        """Gives the JSON of a command that must succeed."""
        return self.attempt("--json", *words, user=user).json()

    def memory(self, key: str) -> int:
        """Gives a line of /proc/PID/status, such as VmHWM, in bytes."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split(f"{key}:")[1].split()[0]) << 10

    def cap_growth(self, allowance: int) -> None:
        cap = self.memory("VmData") + allowance
        resource.prlimit(self.process.pid, resource.RLIMIT_DATA, (cap, cap))

    def stop(self) -> None:
        self.process.terminate()
        self.process.wait()


class ProgramTest(unittest.TestCase):
    """Has a folder of its own, and stops the servers that it starts."""

    maxDiff = None

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory(prefix="retake-")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def serve(self, *options: Word) -> Server:
        server = Server(self.folder, "--no-auto-check", *options)
        self.addCleanup(server.stop)
        return server

    def write(self, name: str, content: Union[str, bytes]) -> Path:
        path = self.folder / name
        path.write_bytes(
            content.encode() if isinstance(content, str) else content)
        return path

    def assert_refused(self, finished: Finished, text: str,
                       code: int = 2) -> None:
        said = finished.err + finished.out
        self.assertEqual(finished.code, code, said)
        self.assertRegex(said, text)
