"""The Linux archive, unpacked in minimal Debians that see nothing of this checkout. It needs root."""

import os
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from browser import Browser
from programs import PATIENCE_S, ROOT, Server, bar_level, wait_for

FOLDER = "/opt/Мои игры"
GRAPHICS_DRIVER = "libgl1,libgl1-mesa-dri"


class MinimalDebian:
    """A system with only these further packages. It shares the temporary folder and loopback."""

    def __init__(self, release: str, packages: str, scratch: Path) -> None:
        self.root = ROOT / "build-systems" / f"minimal-{release}-{packages or 'bare'}"
        self.scratch = scratch
        if not (self.root / "made").exists():
            shutil.rmtree(self.root, ignore_errors=True)
            self.root.mkdir(parents=True)
            subprocess.check_output(["debootstrap", "--variant=minbase", release, self.root])
            if packages:
                install = ["apt-get", "install", "-y", "--no-install-recommends"]
                for words in (["apt-get", "update"], [*install, *packages.split(",")]):
                    subprocess.check_output(["chroot", self.root, *words], stderr=subprocess.STDOUT)
            (self.root / "made").touch()
        unpacked = Path(f"{self.root}{FOLDER}")
        shutil.rmtree(unpacked, ignore_errors=True)
        unpacked.mkdir()
        (archive,) = (ROOT / "build/packages").glob("*.tar.gz")
        subprocess.check_call(["tar", "-xf", archive, "-C", unpacked, "--strip-components=1"])

    def program(self, name: str) -> Path:
        """A script that runs the archive's program inside. Its mounts go when it ends."""
        mounts = 'mount --rbind /dev "$0/dev" && mount -t proc proc "$0/proc" && mount --bind /tmp "$0/tmp"'
        enter = f'{mounts} && exec chroot "$0" env -i HOME=/root DISPLAY="$DISPLAY" "$@"'
        words = ["unshare", "--mount", "sh", "-c", enter, str(self.root), f"{FOLDER}/{name}"]
        script = self.scratch / Path(name).name
        script.write_text(f'#!/bin/sh\nexec {shlex.join(words)} "$@"\n')
        script.chmod(0o755)
        return script


class Bookworm(unittest.TestCase):
    release = "bookworm"

    def setUp(self) -> None:
        self.scratch = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def serve(self, system: MinimalDebian) -> Server:
        server = Server({"bar": bar_level(3)}, program=system.program("bin/tutti-server"))
        return self.enterContext(server)

    def start(self, *command: str | Path) -> "subprocess.Popen[str]":
        process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.enterContext(process)
        self.addCleanup(process.terminate)
        return process

    def await_line(self, process: "subprocess.Popen[str]", start: str) -> str:
        assert process.stdout
        return next(line for line in process.stdout if line.startswith(start))

    def start_screen(self) -> None:
        flags = ["-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "640x360x24"]
        os.environ["DISPLAY"] = ":" + self.await_line(self.start("Xvfb", *flags), "").strip()

    def expect_witnessed(self, system: MinimalDebian, server: Server) -> str:
        wait_for("the match", lambda: bool(server.api("matches")["matches"]))
        verify = [str(system.program("bin/tuttictl")), "verify", "--trust", server.key]
        self.assertIn("witnessed", subprocess.check_output([*verify, server.data / "replays"], text=True))
        return str(server.api("matches")["matches"][0]["id"])

    def test_the_server_needs_no_package_and_serves_a_viewer_that_verifies(self) -> None:
        system = MinimalDebian(self.release, "", self.scratch)
        server = self.serve(system)
        bots = ["bots", "--connect", f"127.0.0.1:{server.port}", "--level", "bar"]
        subprocess.check_output([system.program("bin/tuttictl"), *bots], timeout=PATIENCE_S)
        match = self.expect_witnessed(system, server)

        browser = Browser()
        self.addCleanup(browser.close)
        browser.visit(f"{server.url}/#match/{match}")
        browser.click("a.primary", "Watch")
        browser.sees(server.key, "#verdict")

    def test_without_a_graphics_driver_a_box_says_so(self) -> None:
        system = MinimalDebian(self.release, "libx11-data", self.scratch)  # Every desktop has it.
        self.start_screen()
        game = subprocess.Popen([system.program("tutti")], stderr=subprocess.PIPE, text=True)
        self.enterContext(game)
        self.addCleanup(game.kill)
        assert game.stderr
        self.assertIn("no OpenGL", game.stderr.readline())
        with self.assertRaises(subprocess.TimeoutExpired):
            game.wait(2)
        subprocess.check_call("xdotool mousemove 320 120 key Return".split())
        self.assertEqual(game.wait(PATIENCE_S), 1)

    def test_the_game_needs_only_a_graphics_driver(self) -> None:
        system = MinimalDebian(self.release, GRAPHICS_DRIVER, self.scratch)
        server = self.serve(system)
        self.start_screen()
        flags = ["--bind", "127.0.0.1", "--connect", f"127.0.0.1:{server.port}", "--level", "bar"]
        flags += ["--name", "Zoë", "--size", "640x360", "--report-screens"]
        game = self.start("timeout", str(PATIENCE_S), system.program("tutti"), *flags)
        self.await_line(game, "screen lobby")
        subprocess.check_call("xdotool search --name Tutti windowfocus sleep 2 key Return".split())
        self.assertRegex(self.await_line(game, "result "), "ticks=180 .*desyncs=0")
        self.expect_witnessed(system, server)


class Trixie(Bookworm):
    release = "trixie"


if __name__ == "__main__":
    unittest.main()
