"""Has bots join a server, play and vanish for MINUTES, and fails if the server grows meanwhile.

Usage: python3 tests/interop/soak.py MINUTES
"""

import argparse
import json
import random
import signal
import statistics
import subprocess
import sys
import time
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from programs import BIN, Server, bar_level, wait_for

CROWDS = 4  # At once, each in a room of its own or in the standing one.
BOTS_IN_A_CROWD = 4
LEVEL_S = 5
LINES = 30
SAMPLE_EVERY_S = 2.0
RELOAD_EVERY_S = 20.0
RSS_SLACK = 0.05  # SQLite's page caches fill slowly, up to 2 MiB for each connection.
DESCRIPTOR_SLACK = 4


@dataclass(frozen=True)
class Sample:
    rss_mib: float
    descriptors: int


@dataclass(frozen=True)
class Crowd:
    process: "subprocess.Popen[str]"
    vanishes_at: float


def sample_of(process_id: int) -> Sample:
    process = Path("/proc") / str(process_id)
    fields = dict(line.split(":", 1) for line in (process / "status").read_text().splitlines())
    return Sample(int(fields["VmRSS"].split()[0]) / 1024, len(list((process / "fd").iterdir())))


def status_of(server: Server) -> Any:
    command = [str(BIN / "tuttictl"), "admin", "status", "--json", "--data", str(server.data)]
    return json.loads(subprocess.check_output(command))


class Soak:
    def __init__(self, server: Server) -> None:
        self.server = server
        self.dice = random.Random(1)
        self.crowds: list[Crowd] = []
        self.started = self.killed = self.reloads = 0
        self.faults: list[str] = []

    def start_crowd(self) -> Crowd:
        """Half are killed: while they connect, in the lobby or in the match."""
        self.started += 1
        room = "open" if self.started % 5 == 0 else f"soak-{self.started}"
        command = [str(BIN / "tuttictl"), "bots", "--connect", f"127.0.0.1:{self.server.port}"]
        command += ["--count", str(BOTS_IN_A_CROWD), "--style", "wander"]
        command += ["--room", room, "--level", "bar", "--lives", "0"]
        bots = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
        lifetime = self.dice.uniform(0, LEVEL_S + 1) if self.dice.random() < 0.5 else float("inf")
        return Crowd(bots, time.monotonic() + lifetime)

    def is_over(self, crowd: Crowd) -> bool:
        if crowd.process.poll() is None:
            if time.monotonic() < crowd.vanishes_at:
                return False
            crowd.process.kill()
            self.killed += 1
        _, said = crowd.process.communicate()
        if crowd.process.returncode not in (0, -signal.SIGKILL):
            self.faults.append(f"a crowd failed: {said.strip()}")
        return True

    def reap(self) -> bool:
        """Whether no crowd is left."""
        self.crowds = [crowd for crowd in self.crowds if not self.is_over(crowd)]
        return not self.crowds

    def close(self) -> None:
        for crowd in self.crowds:
            with crowd.process:
                crowd.process.kill()

    def reload(self) -> None:
        """Each time with an edited level, so that the old one must be let go."""
        self.reloads += 1
        level = self.server.folder / "levels" / "bar.json"
        level.write_text(bar_level(LEVEL_S, f"Bar {self.reloads}"))
        self.server.process.send_signal(signal.SIGHUP)

    def report(self, minute: float, samples: list[Sample]) -> None:
        status = status_of(self.server)
        print(
            f"{minute:6.1f} {samples[-1].rss_mib:8.1f} {samples[-1].descriptors:11} "
            f"{status['rooms']:5} {status['matches_ended']:7} {self.started:6} {self.killed:6}",
            flush=True,
        )

    def run(self, minutes: float) -> list[Sample]:
        print("minute  RSS MiB descriptors rooms matches crowds killed")
        begun = time.monotonic()
        samples: list[Sample] = []
        next_line = 0.0
        while (elapsed := time.monotonic() - begun) < 60 * minutes:
            self.reap()
            if len(self.crowds) < CROWDS:
                self.crowds.append(self.start_crowd())
            if elapsed >= (self.reloads + 1) * RELOAD_EVERY_S:
                self.reload()
            if elapsed >= len(samples) * SAMPLE_EVERY_S:
                self.server.get("/metrics")
                self.server.api("status")
                samples.append(sample_of(self.server.process.pid))
            if elapsed >= next_line:
                self.report(elapsed / 60, samples)
                next_line += 60 * minutes / LINES
            time.sleep(0.1)
        self.report(minutes, samples)
        return samples


def growth_in(samples: list[Sample]) -> list[str]:
    """Compares the last third with the middle one. The first is for warming up."""
    third = len(samples) // 3
    middle, last = samples[third : 2 * third], samples[2 * third :]
    rss = [statistics.median(sample.rss_mib for sample in part) for part in (middle, last)]
    open_files = [statistics.median(s.descriptors for s in part) for part in (middle, last)]
    print(f"medians of the middle and last thirds: RSS {rss[0]:.1f} and {rss[1]:.1f} MiB,", end=" ")
    print(f"descriptors {open_files[0]:.0f} and {open_files[1]:.0f}")
    faults = ["memory grew"] if rss[1] > rss[0] * (1 + RSS_SLACK) else []
    return faults + (["descriptors grew"] if open_files[1] > open_files[0] + DESCRIPTOR_SLACK else [])


def faults_at_the_end(server: Server) -> list[str]:
    server.process.terminate()
    status = server.process.wait(timeout=120)
    log = server.log.read_text()
    ended, recorded = log.count(" ends: "), log.count(" is recorded as ")
    print(f"{ended} matches ended, {recorded} were recorded, {log.count(' reloaded, ')} reloads")
    faults = [line for line in log.splitlines() if "Z warning " in line]
    if status != 0:
        faults.append(f"the server ended with status {status}")
    if ended == 0 or recorded != ended:
        faults.append("not every match was recorded")
    return faults


def soak_for(minutes: float) -> list[str]:
    settings = ["rooms=open", "max_match_s=10", "ready_wait_s=2", "keep_replays_mib=1"]
    flags = [word for setting in settings for word in ("--set", setting)]
    with Server({"bar": bar_level(LEVEL_S)}, flags) as server, closing(Soak(server)) as soak:
        faults = growth_in(soak.run(minutes))
        wait_for("the last bots", soak.reap)
        return faults + soak.faults + faults_at_the_end(server)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("minutes", type=float, help="1 at least")
    minutes = parser.parse_args().minutes
    if minutes < 1:
        parser.error("a soak takes a minute at least")
    faults = soak_for(minutes)
    print("\n".join(f"FAILED: {fault}" for fault in faults) or "passed")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
