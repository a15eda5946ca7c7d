"""The architecture's rules, checked on source text."""

import re
from collections.abc import Iterator, Mapping, Sequence

from bans import bans_for
from checkout import TOP_FOLDERS, is_within

CLIENTS_WAY_INTO_SERVER = "server/host/local_server.hpp"
# Only these may include a header of the operating system.
PLATFORM_FOLDERS = (
    *(f"{home}/{name}" for home in ("shared/system", "protocol/link") for name in ("posix", "linux", "windows")),
    # These ask the window system, which no headless program may link.
    *(f"client/{home}/{name}" for home in ("input", "render") for name in ("linux", "windows")),
)
PLATFORM_HEADER = re.compile(
    r"#\s*include\s*<((unistd|fcntl|pwd|spawn|poll|dlfcn|netdb|ifaddrs|iconv|sched|windows)\.h"
    r"|(sys|linux|net|netinet|arpa|X11)/)"
)

INCLUDE = re.compile(r'\s*#\s*include\s*(?:"([^"]+)"|<((?:%s)/[^>]+)>)' % "|".join(TOP_FOLDERS))
NAMESPACE = re.compile(r"^namespace ([\w:]+) \{", re.MULTILINE)
TYPE = re.compile(r"^(?:class|struct|enum class) (\w+)(?: final)?(?: : [^;{]*)? \{", re.MULTILINE)
COMMENT_OR_LITERAL = re.compile(
    r"""//[^\n]* | /\*.*?\*/ | R"(\w*)\(.*?\)\1" | "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])' """,
    re.DOTALL | re.VERBOSE,
)


def module_order(root_cmake_lists: str) -> list[str]:
    listed = re.search(r"set\(TUTTI_MODULES\s([^)]*)\)", root_cmake_lists)
    assert listed, "CMakeLists.txt does not set TUTTI_MODULES"
    return listed[1].split()


def module_of(path: str, modules: Sequence[str]) -> str | None:
    return next((module for module in modules if is_within(path, module)), None)


def include_fault(module: str, header: str, modules: Sequence[str]) -> str | None:
    used = module_of(header, modules)
    if used is None or ".." in header:
        return "it is not a module's header, named from the root"
    if modules.index(used) > modules.index(module):
        return f"{used} comes after {module} in TUTTI_MODULES"
    if used != module and "/" in header.removeprefix(used + "/"):
        return f"only the headers at the top of {used} are public"
    if module == "protocol/session" and used in ("shared/builtin", "shared/system", "shared/level_io"):
        return "a session has no disk, and no built-in levels"
    if is_within(module, "client") and is_within(used, "server"):
        if header != CLIENTS_WAY_INTO_SERVER:
            return f"the client reaches the server only through {CLIENTS_WAY_INTO_SERVER}"
    return None


def include_faults(path: str, text: str, module: str, modules: Sequence[str]) -> Iterator[str]:
    for number, line in enumerate(text.splitlines(), 1):
        if PLATFORM_HEADER.match(line) and not is_within(path, *PLATFORM_FOLDERS):
            yield f"{path}:{number}: what is particular to a platform belongs in its own folder"
        if include := INCLUDE.match(line):
            header = include[1] or include[2]
            if reason := include_fault(module, header, modules):
                yield f"{path}:{number}: may not include {header}: {reason}"


def ban_faults(path: str, text: str) -> Iterator[str]:
    code = COMMENT_OR_LITERAL.sub(lambda found: "\n" * found[0].count("\n"), text)
    for ban in bans_for(path):
        for number, line in enumerate(code.splitlines(), 1):
            if re.search(ban.in_source, line):
                yield f"{path}:{number}: may not touch {ban.what}"


def source_faults(path: str, text: str, modules: Sequence[str]) -> list[str]:
    if not is_within(path, *TOP_FOLDERS):
        return [f"{path}: source belongs in one of {', '.join(TOP_FOLDERS)}"]
    if is_within(path, "tests"):
        return []
    module = module_of(path, modules)
    if module is None:
        return [f"{path}: its folder is not in TUTTI_MODULES"]
    return [*include_faults(path, text, module, modules), *ban_faults(path, text)]


def name_faults(headers: Mapping[str, str]) -> Iterator[str]:
    """The linker would give two types of one name the same destructor, and say nothing."""
    homes: dict[str, str] = {}
    for path, text in headers.items():
        for found in TYPE.finditer(text):
            name = "::".join([*NAMESPACE.findall(text, 0, found.start())[-1:], found[1]])
            if homes.setdefault(name, path) != path:
                yield f"{path}: {name} is also defined in {homes[name]}"
