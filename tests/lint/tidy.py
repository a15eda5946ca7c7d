"""Runs clang-tidy on one unit, unless the very same input has passed before."""

import re
import shlex
import time
from dataclasses import dataclass
from pathlib import Path

from checkout import ROOT, TOP_FOLDERS, complaints_of, is_within, output_of
from pass_cache import PassCache, key_of
from units import Unit

CONFIG = ROOT / ".clang-tidy"
# The compile commands are written for GCC.
CLANG_FLAGS = ("-Wno-unknown-warning-option", "-fno-caret-diagnostics")
# At its default depth, the analyzer takes seconds for each function that formats a string.
ANALYZER_BOUNDS = ("-Xclang", "-analyzer-config", "-Xclang", "mode=shallow,max-nodes=4000")


@dataclass(frozen=True)
class Outcome:
    faults: list[str]
    seconds: float | None  # None if the pass came from the cache.


def files_read_by(file: Path, flags: tuple[str, ...]) -> list[Path]:
    # -MG lets a missing header through, for clang-tidy to report.
    rule = output_of("clang++-22", *flags, "-w", "-M", "-MG", "-MT", "unit", file)
    paths = [ROOT / word for word in shlex.split(rule.replace("\\\n", " "))[1:]]
    return [path for path in paths if path.exists()]


def tidy(unit: Unit, scratch: Path, cache: PassCache, tree: Path = ROOT) -> Outcome:
    """Reports faults in the five folders of `tree`."""
    file = unit.write_into(scratch)
    options = ["--quiet", f"--config-file={CONFIG}"]
    if all(is_within(source, "tests") for source in unit.sources):
        options.append("--checks=-clang-analyzer-*")
    flags = (*unit.flags, *CLANG_FLAGS, *ANALYZER_BOUNDS)

    version = output_of("clang-tidy-22", "--version").partition("Host CPU")[0]
    inputs = [CONFIG, Path(__file__), *files_read_by(file, unit.flags)]
    key = key_of([version, *options, *flags], inputs)
    if cache.has(key):
        return Outcome([], None)

    options.append(f"--header-filter=^{re.escape(str(tree))}/({'|'.join(TOP_FOLDERS)})/")
    began = time.monotonic()
    faults = complaints_of("clang-tidy-22", *options, file, "--", *flags)
    if not faults:
        cache.add(key)
    return Outcome(faults, time.monotonic() - began)
