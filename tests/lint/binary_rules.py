"""The architecture's rules, checked on what was built, where no alias or macro can hide a call."""

import re
from pathlib import Path

from bans import bans_for
from checkout import output_of

DESKTOP_LIBRARY = r"\blib(X11|xcb|GL|EGL|OpenGL|sfml|openal|asound|pulse)[\w-]*(?=\.so)"
DAEMON_LIBRARY = r"\blib(microhttpd|curl|spdlog|tomlplusplus|prometheus)[\w-]*(?=\.so)"
BANNED_LIBRARIES = {
    "tutti-server": DESKTOP_LIBRARY,
    "tuttictl": DESKTOP_LIBRARY,
    "tutti": DAEMON_LIBRARY,
}


def symbol_faults(module: str, library: Path) -> list[str]:
    symbols = output_of("nm", "--undefined-only", "--demangle", "--just-symbols", library)
    return [
        f"{module}: may not touch {ban.what}, but calls {symbol}"
        for ban in bans_for(module)
        for symbol in sorted(set(symbols.splitlines()))
        if re.search(ban.as_symbol, symbol)
    ]


def link_faults(program: Path, banned: str) -> list[str]:
    linked = {found[0] for found in re.finditer(banned, output_of("ldd", program))}
    return [f"{program.name}: links {name}, which it must do without" for name in sorted(linked)]
