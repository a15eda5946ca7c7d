"""Where things are in this checkout, and how to run a tool on it."""

import subprocess
from collections.abc import Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"
TOP_FOLDERS = ("shared", "protocol", "server", "client", "tests")
CPP_SUFFIXES = (".cpp", ".hpp", ".c", ".cc", ".cxx", ".h", ".inl")


def output_of(*command: str | Path) -> str:
    """Raises CalledProcessError if the command fails."""
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout


def complaints_of(*command: str | Path) -> list[str]:
    """What a checking tool said, if it failed."""
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, errors="replace")
    if run.returncode == 0:
        return []
    return [(run.stdout + run.stderr).strip() or f"{command[0]} ended with {run.returncode}"]


def is_within(path: str, *folders: str) -> bool:
    return any(Path(path).is_relative_to(folder) for folder in folders)


def files_in(folders: Sequence[str]) -> list[str]:
    """Every file that git does not ignore, committed or not, relative to the root."""
    listed = output_of("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard")
    files = sorted(set(listed.split("\0")))
    return [file for file in files if is_within(file, *folders) and (ROOT / file).is_file()]


def build(*targets: str) -> None:
    output_of("ninja", "-C", BUILD, *targets)


def generate_headers() -> None:
    """Brings the compile commands and the generated headers up to date, compiling nothing."""
    build("build.ninja")
    listed = output_of("ninja", "-C", BUILD, "-t", "targets", "all")
    targets = [line.partition(":")[0] for line in listed.splitlines()]
    build("build.ninja", *(target for target in targets if target.startswith("generated/")))
