"""`./run lint [FOLDER...]`: runs every check, on the whole checkout or on some folders."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import checkout
from bans import bans_for
from binary_rules import BANNED_LIBRARIES, link_faults, symbol_faults
from checkout import BUILD, CPP_SUFFIXES, ROOT, complaints_of
from pass_cache import PassCache, default_folder
from source_rules import module_order, name_faults, source_faults
from tidy import tidy
from units import units_of

Finding = tuple[str, list[str]]  # A check's name and its faults.

EVERYTHING = ["."]
NODE_TOOLS = BUILD / "lint-tools/node_modules/.bin"
MODULES = module_order((ROOT / "CMakeLists.txt").read_text())


def is_shell_script(file: str) -> bool:
    with open(ROOT / file, "rb") as content:
        first_line = content.readline(100).strip()
    return first_line.startswith(b"#!") and first_line.endswith(b"sh")


def check_texts(files: Sequence[str]) -> Iterator[Finding]:
    if cpp := [file for file in files if file.endswith(CPP_SUFFIXES)]:
        yield "clang-format", complaints_of("clang-format-19", "--dry-run", "--Werror", *cpp)
        faults = [source_faults(file, (ROOT / file).read_text(), MODULES) for file in cpp]
        headers = {file: (ROOT / file).read_text() for file in cpp if file.endswith(".hpp")}
        yield "source rules", [*sum(faults, []), *name_faults(headers)]
    if scripts := [file for file in files if is_shell_script(file)]:
        yield "shellcheck", complaints_of("shellcheck", *scripts)
    if python := [file for file in files if file.endswith(".py")]:
        yield "mypy", complaints_of("mypy", "--strict", f"--cache-dir={BUILD}/mypy", *python)
    if javascript := [file for file in files if file.endswith((".js", ".cjs"))]:
        config = "tests/lint/eslint.config.cjs"
        yield "eslint", complaints_of(NODE_TOOLS / "eslint", "--config", config, *javascript)
        yield "tsc", complaints_of(NODE_TOOLS / "tsc", "--project", "server/http/page")
    if any(checkout.is_within(file, "tests/lint") for file in files):
        discover = ("-B", "-m", "unittest", "discover", "-s", "tests/lint", "-p", "*_test.py")
        yield "the linter's tests", complaints_of(sys.executable, *discover)


def check_binaries() -> Iterator[Finding]:
    libraries = {
        module: f"{module}/libtutti_{Path(module).name}.a" for module in MODULES if bans_for(module)
    }
    checkout.build(*libraries.values(), *BANNED_LIBRARIES)
    yield "symbols", sum((symbol_faults(name, BUILD / file) for name, file in libraries.items()), [])
    links = [link_faults(BUILD / "bin" / name, banned) for name, banned in BANNED_LIBRARIES.items()]
    yield "links", sum(links, [])


def check_units(folders: Sequence[str], files: Sequence[str]) -> Iterator[Finding]:
    checkout.generate_headers()
    units = units_of(json.loads((BUILD / "compile_commands.json").read_text()), folders)
    built = {source for unit in units for source in unit.sources}
    # The viewer's build and that for Windows have the rest.
    native = [file for file in files if not {"wasm", "windows"} & set(Path(file).parts)]
    strays = [file for file in native if file.endswith(".cpp") and file not in built]
    yield "targets", [f"{file}: no CMake target builds it" for file in strays]

    cache = PassCache(default_folder())
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        outcomes = pool.map(lambda unit: tidy(unit, BUILD / "lint", cache), units)
        for unit, outcome in zip(units, outcomes):
            cost = "cached" if outcome.seconds is None else f"{outcome.seconds:.0f} s"
            yield f"clang-tidy {unit.name} ({cost})", outcome.faults


def check(folders: Sequence[str]) -> Iterator[Finding]:
    files = checkout.files_in(folders)
    try:
        yield from check_texts(files)
        yield from check_units(folders, files)
        if folders == EVERYTHING:
            yield from check_binaries()
    except subprocess.CalledProcessError as error:
        yield str(error.cmd[0]), [error.stdout + error.stderr]


def main(arguments: Sequence[str]) -> int:
    paths = [Path(argument).resolve() for argument in arguments]
    for path in paths:
        if not path.exists() or not path.is_relative_to(ROOT):
            print(f"lint: {path} is not a folder of this checkout", file=sys.stderr)
            return 2

    failed = 0
    for name, faults in check([str(path.relative_to(ROOT)) for path in paths] or EVERYTHING):
        print(f"{'FAILED' if faults else 'ok':6} {name}", *faults, sep="\n", flush=True)
        failed += bool(faults)
    print(f"lint: {failed} of the checks failed" if failed else "lint: clean")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
