"""Starts the programs in build/bin on loopback, for the tests that need a real server."""

import json
import os
import re
import shutil
import subprocess
import tempfile
import time
import urllib.error
import urllib.request
from collections.abc import Callable, Sequence
from pathlib import Path
from types import TracebackType
from typing import Any, Self, TypeVar

ROOT = Path(__file__).resolve().parents[2]
BIN = ROOT / "build" / "bin"
PATIENCE_S = float(os.environ.get("TUTTI_PATIENCE_S", 120))  # Only keeps a broken build from hanging a test.

T = TypeVar("T")


def tool(name: str) -> str:
    """The path of an outside program."""
    if path := shutil.which(name):
        return path
    raise FileNotFoundError(f"{name} is not on PATH")


def wait_for(what: str, probe: Callable[[], T | None], patience_s: float = PATIENCE_S) -> T:
    """The first true value that `probe` gives."""
    deadline = time.monotonic() + patience_s
    while not (found := probe()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"gave up waiting for {what}")
        time.sleep(0.05)
    return found


def bar_level(seconds: int, title: str = "Bar") -> str:
    """A level in which one bar, placed at random, crosses the view again and again."""
    ends = [9 if second % 2 else -9 for second in range(seconds + 1)]
    keys = [{"frame": 60 * at, "value": {"rect": [[x, -3], [x, 3]]}} for at, x in enumerate(ends)]
    bar = {"collider": "square", "size": [0.5, 4], "color": "#ff3366", "position": keys}
    return json.dumps({"tutti": 1, "name": title, "length": 60 * seconds, "objects": [bar]})


class Server:
    """A tutti-server on free ports of 127.0.0.1, with its own folders and a short countdown.

    `levels` are JSON texts by name. Closing it ends it and the bots that it started.
    """

    def __init__(
        self,
        levels: dict[str, str] | None = None,
        flags: Sequence[str] = (),
        program: Path = BIN / "tutti-server",
    ) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="tutti-"))
        self.data = self.folder / "data"
        self.log = self.folder / "log"
        (self.folder / "levels").mkdir()
        for name, text in (levels or {}).items():
            (self.folder / "levels" / f"{name}.json").write_text(text)
        command: list[str | Path] = [program, "--bind", "127.0.0.1"]
        command += ["--port", "0", "--http-port", "0", "--set", "countdown_ms=1000"]
        command += ["--data", self.data, "--levels", self.folder / "levels", *flags]
        with self.log.open("w") as log:
            self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, text=True)
        self._children = [self.process]

        assert self.process.stdout
        line = self.process.stdout.readline()
        listening = re.match(r"listening port=(\d+) http=(\d+) key=(\w+)", line)
        if not listening:
            said = self.log.read_text()
            self.close()
            raise RuntimeError(f"the server did not start: {said}")
        self.port, self.http_port, self.key = int(listening[1]), int(listening[2]), listening[3]
        self.url = f"http://127.0.0.1:{self.http_port}"

    def start_bots(self, *flags: str) -> "subprocess.Popen[str]":
        """Runs `tuttictl bots --json` against this server, without waiting for it."""
        command = [str(BIN / "tuttictl"), "bots", "--json", "--connect", f"127.0.0.1:{self.port}"]
        bots = subprocess.Popen([*command, *flags], stdout=subprocess.PIPE, text=True)
        self._children = [child for child in self._children if child.returncode is None] + [bots]
        return bots

    def play(self, *flags: str) -> Any:
        """Lets bots play one match, and gives their report."""
        bots = self.start_bots(*flags)
        report, _ = bots.communicate(timeout=PATIENCE_S)
        if bots.returncode != 0:
            raise RuntimeError(f"the bots ended with status {bots.returncode}")
        return json.loads(report)

    def get(self, path: str) -> tuple[int, bytes]:
        """The status and body of an HTTP request."""
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            with direct.open(self.url + path, timeout=PATIENCE_S) as reply:
                return reply.status, reply.read()
        except urllib.error.HTTPError as refusal:
            with refusal:
                return refusal.code, refusal.read()

    def ctl(self, *words: str) -> Any:
        """What `tuttictl` prints as JSON about this server's data folder."""
        command = [str(BIN / "tuttictl"), *words, "--data", str(self.data), "--json"]
        return json.loads(subprocess.check_output(command))

    def api(self, path: str) -> Any:
        """The JSON at /api/v1/`path`."""
        status, body = self.get(f"/api/v1/{path}")
        if status != 200:
            raise RuntimeError(f"{path} gave {status}: {body.decode()}")
        return json.loads(body)

    def close(self) -> None:
        for child in reversed(self._children):
            with child:
                child.kill()
        shutil.rmtree(self.folder)

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        trace: TracebackType | None,
    ) -> None:
        self.close()
