"""Each rule can fail, and lets through what it should."""

import tempfile
import unittest
from pathlib import Path

from binary_rules import link_faults, symbol_faults
from checkout import ROOT, output_of
from source_rules import module_order, source_faults

MODULES = module_order((ROOT / "CMakeLists.txt").read_text())


class SourceRules(unittest.TestCase):
    def assert_refused(self, path: str, text: str, reason: str) -> None:
        self.assertIn(reason, "\n".join(source_faults(path, text, MODULES)), text)

    def assert_allowed(self, path: str, text: str) -> None:
        self.assertEqual(source_faults(path, text, MODULES), [])

    def test_a_module_includes_only_those_before_it(self) -> None:
        self.assert_allowed("shared/math/a.cpp", '#include "shared/core/ids.hpp"')
        self.assert_refused("shared/core/a.cpp", '\n#include "shared/math/a.hpp"', "a.cpp:2: may")
        self.assert_refused("shared/level/a.cpp", "#include <shared/level_io/a.hpp>", "comes after")

    def test_includes_name_a_module_from_the_root(self) -> None:
        for header in ("a.hpp", "shared/core/../sim/a.hpp", "tests/support/paths.hpp"):
            self.assert_refused("shared/math/a.cpp", f'#include "{header}"', "from the root")

    def test_the_simulation_never_sees_a_parser(self) -> None:
        self.assert_allowed("shared/replay/a.cpp", '#include "shared/level_io/load.hpp"')
        self.assert_refused("shared/sim/a.cpp", '#include "shared/level_io/load.hpp"', "parser")

    def test_the_client_has_one_way_into_the_server(self) -> None:
        self.assert_allowed("client/app/a.cpp", '#include "server/hosting/local_server.hpp"')
        self.assert_refused("client/app/a.cpp", '#include "server/hosting/a.hpp"', "only through")

    def test_source_lives_in_a_module_or_in_tests(self) -> None:
        self.assert_allowed("tests/e2e/a.cpp", '#include "client/app/a.hpp"')
        self.assert_refused("tools/a.cpp", "", "belongs in one of")
        self.assert_refused("shared/extras/a.cpp", "", "not in TUTTI_MODULES")

    def test_shared_code_and_sessions_touch_no_socket_or_clock(self) -> None:
        for text, what in (("#include <asio.hpp>", "socket"), ("steady_clock::now();", "clock")):
            self.assert_refused("shared/sim/a.cpp", text, what)
            self.assert_refused("protocol/session/a.cpp", text, what)
            self.assert_allowed("protocol/link/a.cpp", text)

    def test_sessions_start_no_thread(self) -> None:
        self.assert_refused("protocol/session/a.cpp", "std::jthread worker;", "thread")

    def test_shared_code_calls_no_transcendental(self) -> None:
        for text in ("std::sin(x)", "y = ::pow(x, 2)", "atan2f(y, x)"):
            self.assert_refused("shared/math/a.cpp", text, "libm")
        self.assert_allowed("shared/math/a.cpp", "std::sqrt(x) + match.log() + Replay::log()")
        self.assert_allowed("client/render/a.cpp", "std::sin(x)")

    def test_comments_and_strings_may_name_anything(self) -> None:
        self.assert_allowed("shared/math/a.cpp", '// std::sin(x)\nf("std::cos(x)");')


class BinaryRules(unittest.TestCase):
    def compiled(self, code: str, *flags: str) -> Path:
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (folder / "a.cpp").write_text(code)
        output_of("g++", folder / "a.cpp", "-o", folder / "built", *flags)
        return folder / "built"

    def test_banned_calls_are_found_whatever_their_spelling(self) -> None:
        library = self.compiled(
            """extern "C" { int socket(); long time(); int pthread_create(); }
            auto f(float x) { return __builtin_sinf(x) + socket() + time() + pthread_create(); }""",
            "-c",
        )

        def calls(module: str) -> list[str]:
            return [fault.split()[-1] for fault in symbol_faults(module, library)]

        self.assertEqual(calls("shared/sim"), ["socket", "time", "sinf"])
        self.assertEqual(calls("protocol/session"), ["socket", "time", "pthread_create"])
        self.assertEqual(calls("protocol/link"), [])

    def test_a_headless_program_links_nothing_graphical(self) -> None:
        self.assertEqual(link_faults(self.compiled("int main() {}")), [])
        graphical = self.compiled("int main() {}", "-Wl,--no-as-needed", "-lX11")
        self.assertIn("links libX11", "\n".join(link_faults(graphical)))
