"""Joining sources and caching passes hide no fault from clang-tidy."""

import tempfile
import unittest
from pathlib import Path

from checkout import ROOT
from pass_cache import PassCache
from tidy import Outcome, tidy
from units import Unit, units_of


class Tidy(unittest.TestCase):
    def setUp(self) -> None:
        self.tree = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.tree / "shared").mkdir()

    def lint(self, source: str, header: str = "") -> Outcome:
        (self.tree / "shared/a.hpp").write_text(header)
        (self.tree / "shared/a.cpp").write_text(f'#include "shared/a.hpp"\n{source}')
        unit = Unit("a", (f"-I{self.tree}", "-std=c++20", "-Wall"), ("shared/a.cpp",))
        return tidy(unit, self.tree / "lint", PassCache(self.tree / "cache"), self.tree)

    def test_matchers_warnings_and_the_analyzer_all_see_an_included_source(self) -> None:
        said = self.lint("int BadName() { int unused; int* p = nullptr; return *p; }").faults[0]
        self.assertIn("readability-identifier-naming", said)
        self.assertIn("clang-diagnostic-unused-variable", said)
        self.assertIn("clang-analyzer-core.NullDereference", said)

    def test_a_pass_is_remembered_until_a_header_changes(self) -> None:
        self.assertIsNotNone(self.lint("int fine();").seconds)
        self.assertEqual(self.lint("int fine();"), Outcome([], None))
        self.assertIn("a.hpp:1", self.lint("int fine();", header="int BadName();").faults[0])

    def test_a_failure_is_never_remembered(self) -> None:
        for _ in range(2):
            self.assertTrue(self.lint("int BadName();").faults)


class Units(unittest.TestCase):
    def test_sources_are_joined_if_target_and_flags_agree(self) -> None:
        def entry(target: str, flag: str, source: str) -> dict[str, str]:
            command = f"c++ {flag} -o CMakeFiles/{target}.dir/a.o -c {source}"
            return {"file": str(ROOT / source), "command": command}

        commands = [
            entry("one", "-DA", "shared/a.cpp"),
            entry("one", "-DA -Og -Winvalid-pch -include pch.hxx", "shared/b.cpp"),
            entry("one", "-DB", "shared/c.cpp"),
            entry("two", "-DA", "shared/d.cpp"),
            entry("not_asked_for", "-DA", "client/e.cpp"),
        ]
        self.assertEqual(
            units_of(commands, ["shared"]),
            [
                Unit("one", ("-DA",), ("shared/a.cpp", "shared/b.cpp")),
                Unit("one-2", ("-DB",), ("shared/c.cpp",)),
                Unit("two", ("-DA",), ("shared/d.cpp",)),
            ],
        )
