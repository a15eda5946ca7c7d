"""Prints how long each system's tuttictl takes to verify the same replays, on one thread."""

import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from programs import BIN, ROOT

ROUNDS = 7
LEVELS = ("overture", "undertow", "overdrive", "lanterns", "maestro")
PROGRAMS = {
    "Linux": [str(BIN / "tuttictl")],
    "Windows": ["wine", str(ROOT / "build-windows/tutti/bin/tuttictl.exe")],
}


def seconds_of(command: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    return time.perf_counter() - start


def compare(replays: Path) -> None:
    times: dict[str, list[float]] = {system: [] for system in PROGRAMS}
    for _ in range(ROUNDS):
        for system, program in PROGRAMS.items():
            whole = seconds_of([*program, "verify", "--jobs", "1", str(replays)])
            times[system].append(whole - seconds_of([*program, "--version"]))
    linux, windows = (statistics.median(times[system]) for system in PROGRAMS)
    print(f"verifying, less start-up: Linux {linux:.2f} s, Windows {windows:.2f} s, {windows / linux:.2f} times")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        replays = Path(scratch, "replays")
        for level in LEVELS:
            file = replays / f"{level}.tuttireplay"
            seconds_of([*PROGRAMS["Linux"], "simulate", level, "--bots", "4", "--seed", "1", "--save-replay", str(file)])
        os.environ.update(WINEPREFIX=f"{scratch}/prefix", WINEDEBUG="-all")
        os.environ.update(WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe=")
        seconds_of(["wineboot", "--init"])
        try:
            compare(replays)
        finally:
            seconds_of(["wineserver", "--wait"])


main()
