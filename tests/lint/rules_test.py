"""Each rule can fail, and lets through what it should."""

import tempfile
import unittest
from pathlib import Path

from binary_rules import DAEMON_LIBRARY, DESKTOP_LIBRARY, link_faults, symbol_faults
from checkout import ROOT, output_of
from source_rules import module_order, name_faults, source_faults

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

    def test_a_verifier_and_a_session_see_no_parser_or_file(self) -> None:
        self.assert_refused("shared/replay/a.cpp", '#include "shared/level_io/a.hpp"', "comes after")
        self.assert_refused("shared/packed/a.cpp", "#include <filesystem>", "a file")
        self.assert_refused("protocol/session/a.cpp", '#include "shared/system/a.hpp"', "no disk")

    def test_a_modules_subfolders_are_private(self) -> None:
        private = '#include "shared/timeline/simd/a.hpp"'
        self.assert_allowed("shared/timeline/a.cpp", private)
        self.assert_refused("shared/sim/a.cpp", private, "are public")

    def test_only_a_platforms_folders_include_its_headers(self) -> None:
        self.assert_allowed("shared/system/posix/a.cpp", "#include <unistd.h>")
        self.assert_refused("server/host/a.cpp", "#include <sys/file.h>", "platform")

    def test_two_headers_define_no_type_of_one_name(self) -> None:
        first = "namespace tutti {\nclass Turn {\n};"
        for second, faults in (
            ("namespace tutti {\nstruct Turn final : Base {\n};", 1),
            ("namespace tutti {\nclass Turn;\nstruct Match {\n  struct Turn {};\n};", 0),
            ("namespace tutti::studio {\nclass Turn {\n};", 0),
        ):
            self.assertEqual(len(list(name_faults({"a.hpp": first, "b.hpp": second}))), faults)

    def test_the_client_has_one_way_into_the_server(self) -> None:
        self.assert_allowed("client/app/a.cpp", '#include "server/host/local_server.hpp"')
        self.assert_refused("client/app/a.cpp", '#include "server/host/a.hpp"', "only through")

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
        self.assertEqual(link_faults(self.compiled("int main() {}"), DESKTOP_LIBRARY), [])
        graphical = self.compiled("int main() {}", "-Wl,--no-as-needed", "-lX11")
        self.assertIn("links libX11", "\n".join(link_faults(graphical, DESKTOP_LIBRARY)))

    def test_the_game_links_nothing_of_the_daemon(self) -> None:
        serving = self.compiled("int main() {}", "-Wl,--no-as-needed", "-lmicrohttpd")
        self.assertIn("links libmicrohttpd", "\n".join(link_faults(serving, DAEMON_LIBRARY)))
