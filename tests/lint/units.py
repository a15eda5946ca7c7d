"""Joins each target's sources into one translation unit, so that its headers are parsed once."""

import re
import shlex
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from checkout import ROOT, TOP_FOLDERS, is_within

# Sources that differ only in these flags can be linted together.
IRRELEVANT = re.compile(r"-Werror$|-Wno-error|-O|--param|-Wno-maybe-uninitialized")


@dataclass(frozen=True)
class Unit:
    name: str
    flags: tuple[str, ...]
    sources: tuple[str, ...]  # Relative to the root.

    def write_into(self, folder: Path) -> Path:
        # Only under this name does the static analyzer look into included source files.
        file = folder / f"UnifiedSource-{self.name}.cpp"
        folder.mkdir(parents=True, exist_ok=True)
        file.write_text("".join(f'#include "{source}"\n' for source in self.sources))
        return file


def target_and_flags(command: str) -> tuple[str, tuple[str, ...]]:
    """Takes apart CMake's `compiler FLAGS -o CMakeFiles/TARGET.dir/OBJECT -c SOURCE`."""
    words = shlex.split(command)
    output = words.index("-o")
    target = re.search(r"CMakeFiles/([^/]+)\.dir/", words[output + 1])
    assert target, f"no target in: {command}"
    # The precompiled header is GCC's own, and would hide a missing include.
    flags = re.sub(r"-Winvalid-pch -include \S+", "", shlex.join(words[1:output]))
    return target[1], tuple(flag for flag in shlex.split(flags) if not IRRELEVANT.match(flag))


def sources_in(file: Path) -> list[str]:
    """The file itself, or those that the build joined in it, relative to the root."""
    joined = file.parent.name == "Unity"
    paths = re.findall(r'#include "(.+)"', file.read_text()) if joined else [file]
    return [str((ROOT / path).resolve().relative_to(ROOT)) for path in paths]


def units_of(compile_commands: Iterable[Mapping[str, str]], folders: Sequence[str]) -> list[Unit]:
    groups: dict[tuple[str, tuple[str, ...]], list[str]] = defaultdict(list)
    for entry in compile_commands:
        for source in sources_in(Path(entry["file"])):
            if is_within(source, *TOP_FOLDERS) and is_within(source, *folders):
                groups[target_and_flags(entry["command"])].append(source)

    units = []
    count: Counter[str] = Counter()
    for (target, flags), sources in groups.items():
        count[target] += 1
        name = target if count[target] == 1 else f"{target}-{count[target]}"
        units.append(Unit(name, flags, tuple(sorted(sources))))
    return units
