"""The packages, the manual pages and the unit, judged by outside tools."""

import gzip
import re
import tempfile
import unittest
from pathlib import Path

from packaging_tools import deb, needs_of, packages, run
from programs import BIN, Server, tool


def files_in(folder: Path) -> set[str]:
    return {str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file()}


class Packages(unittest.TestCase):
    def setUp(self) -> None:
        self.scratch = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def unpacked(self, name: str) -> Path:
        run("dpkg-deb", "--extract", deb(name), self.scratch / name)
        return self.scratch / name

    def test_lintian_has_no_error_or_warning(self) -> None:
        run(tool("lintian"), "--fail-on", "error,warning", deb("tutti-server"), deb("tutti"))

    def test_the_server_needs_nothing_graphical_and_the_client_needs_its_fonts(self) -> None:
        server = needs_of("tutti-server")
        self.assertIn("libssl3", server)
        self.assertNotRegex(server, "libx11|libgl|sfml|openal|font|freetype")
        self.assertRegex(needs_of("tutti"), "fonts-noto-core.*libsfml-graphics")

    def test_the_packaged_server_serves_the_viewer_and_brings_its_alerts(self) -> None:
        root = self.unpacked("tutti-server") / "usr"
        with Server(program=root / "bin/tutti-server") as server:
            status, viewer = server.get("/viewer.wasm.gz")
        self.assertEqual((status, gzip.decompress(viewer)[:4]), (200, b"\0asm"))
        self.assertTrue((root / "share/doc/tutti-server/examples/monitoring/alerts.yml").is_file())

    def test_the_two_share_no_file(self) -> None:
        self.assertFalse(files_in(self.unpacked("tutti")) & files_in(self.unpacked("tutti-server")))

    def test_the_desktop_entries_are_valid_and_have_their_icon(self) -> None:
        share = self.unpacked("tutti") / "usr/share"
        self.assertEqual(run(tool("desktop-file-validate"), *share.glob("applications/*")), "")
        self.assertTrue((share / "icons/hicolor/scalable/apps/tutti.svg").is_file())

    def test_the_unit_is_valid_and_hardened(self) -> None:
        root = self.unpacked("tutti-server")
        unit = self.scratch / "tutti-server.service"
        packaged = (root / "lib/systemd/system" / unit.name).read_text()
        unit.write_text(packaged.replace("=/usr/bin/", f"={root}/usr/bin/"))
        self.assertEqual(run(tool("systemd-analyze"), "verify", "--man=no", unit), "")
        run("systemd-analyze", "security", "--offline=yes", "--threshold=15", unit)
        config = root / "etc/tutti/tutti-server.toml"
        run(root / "usr/bin/tutti-server", f"--config={config}", f"--data={root}", "--check-config")

    def test_the_tarball_holds_what_cmake_installs_and_its_programs_run(self) -> None:
        (tarball,) = packages().glob("*.tar.gz")
        run("tar", "-xf", tarball, "-C", self.scratch)
        (unpacked,) = self.scratch.iterdir()
        run("cmake", "--install", BIN.parent, "--prefix", self.scratch / "prefix")
        self.assertLess(files_in(self.scratch / "prefix"), files_in(unpacked))
        for program in ("tutti", "tutti-server", "tuttictl"):
            self.assertIn(program, run(unpacked / "bin" / program, "--version"))

    def test_the_manual_pages_hold_every_word_of_every_help(self) -> None:
        pages = [*self.unpacked("tutti").rglob("*.6.gz")]
        pages += self.unpacked("tutti-server").glob("usr/share/man/*/*.gz")
        shown = {
            page.name.split(".")[0]: run(tool("man"), "--nh", "--nj", "-E", "ascii", "-l", page)
            for page in pages
        }
        commands = [["tutti"], ["tutti-server"], ["tuttictl"]]
        for program, *words in commands:
            said = run(BIN / program, *words, "--help")
            listed = re.sub(r"^(Options|Positionals|Examples):\n(.+\n)*", "", said, flags=re.M)
            names = re.findall(r"^  ([\w-]+)", listed, re.M)
            commands += [[program, *words, name] for name in names]
            expected = "".join(said.replace("Usage:", "").split())
            self.assertIn(expected, "".join(shown[program].split()), [program, *words])
        self.assertIn(["tuttictl", "admin", "status"], commands)
