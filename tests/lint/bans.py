"""What the deterministic modules may not touch, as spelt in source and as a linker sees it."""

from dataclasses import dataclass

from checkout import is_within


@dataclass(frozen=True)
class Ban:
    what: str
    folders: tuple[str, ...]
    in_source: str  # Searched for in each line of code.
    as_symbol: str  # Searched for in each undefined symbol, demangled.


TRANSCENDENTAL = (
    r"(a?(sin|cos|tan)h?|sincos|atan2|exp(2|10|m1)?|log(2|10|1p)?|pow|cbrt|hypot|erfc?|[lt]gamma)"
)
CLOCK_CALL = r"(clock_gettime|gettimeofday|timespec_get|nanosleep|usleep)"

# Whatever reaches a hash is computed in these. A verifier needs all but the last three, and nothing else.
DETERMINISTIC = tuple(
    f"shared/{name}"
    for name in "core math level packed timeline sim bot review replay viewer level_json builtin".split()
)
IMPORTERS = ("shared/level_io", "shared/selftest")  # They read files, but decide levels' ids.
SESSIONS = ("protocol/messages", "protocol/session")

BANS = (
    Ban(
        "a file",
        DETERMINISTIC + SESSIONS,
        r"<(filesystem|fstream)>|\bstd::filesystem\b|\bfopen\(",
        r"\bstd::filesystem::|basic_[io]?fstream|^f?open(at)?(64)?$",
    ),
    Ban(
        "a socket",
        DETERMINISTIC + IMPORTERS + SESSIONS,
        r"<(asio[./]|sys/socket\.h|netinet/|arpa/inet\.h|netdb\.h|SFML/Network)|\basio::",
        r"^(socket|connect|bind|listen|accept4?|(send|recv)(to|from|m?msg)?|getaddrinfo)$|\basio::",
    ),
    Ban(
        "a clock",
        DETERMINISTIC + IMPORTERS + SESSIONS,
        rf"[cC]lock::now\b|\b{CLOCK_CALL}\b|\bstd::(time|clock)\(",
        rf"_clock::now\(|^({CLOCK_CALL}|time|clock)$",
    ),
    Ban(
        "a thread",
        SESSIONS,
        r"<(thread|future|pthread\.h)>|\bstd::(j?thread|async|this_thread)\b",
        r"^pthread_create$|\bstd::thread::",
    ),
    Ban(
        "a libm transcendental (use shared/math/trig.hpp)",
        DETERMINISTIC + IMPORTERS,
        rf"(\bstd|(?<![\w>]))::{TRANSCENDENTAL}[fl]?\b|(?<![\w.>]){TRANSCENDENTAL}f\(",
        rf"^{TRANSCENDENTAL}[fl]?$",
    ),
)


def bans_for(path: str) -> list[Ban]:
    return [ban for ban in BANS if is_within(path, *ban.folders)]
