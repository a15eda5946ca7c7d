"""Installs Tutti in a minimal Debian that has no checkout, and plays there.

It needs root, and TUTTI_DEBIAN_ROOT naming a folder that debootstrap has filled. Each test works
in a copy of that folder.
"""

import os
import shutil
import tempfile
import unittest
from pathlib import Path

from packaging_tools import deb, needs_of, run
from programs import BIN

DEBIAN_ROOT = os.environ.get("TUTTI_DEBIAN_ROOT", "")
FOLDER = "tmp/tutti-test"


@unittest.skipUnless(DEBIAN_ROOT, "TUTTI_DEBIAN_ROOT is not set")
class Installation(unittest.TestCase):
    def setUp(self) -> None:
        pristine = Path(DEBIAN_ROOT).resolve()
        if pristine.samefile("/") or not (pristine / "var/log/bootstrap.log").is_file():
            self.fail(f"TUTTI_DEBIAN_ROOT must be a folder that debootstrap made, not {pristine}")
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory())) / "debian"
        run("cp", "--archive", "--one-file-system", str(pristine), str(self.root))
        no_services = self.root / "usr/sbin/policy-rc.d"
        no_services.write_text("#!/bin/sh\nexit 101\n")
        no_services.chmod(0o755)
        self.folder = self.root / FOLDER
        self.folder.mkdir()
        shutil.copy(Path(__file__).with_name("install_checks.sh"), self.folder)

    def check_inside(self, *arguments: str) -> None:
        """Its mounts are its own, and whatever it starts ends with it."""
        enter = ["unshare", "-m", "--pid", "--fork", "chroot", str(self.root)]
        run(*enter, "env", "-i", "bash", f"/{FOLDER}/install_checks.sh", *arguments)

    def test_the_packages_install_play_upgrade_and_purge(self) -> None:
        for name in ("tutti-server", "tutti"):
            shutil.copy(deb(name), self.folder)
        self.check_inside("packages")

    def test_what_cmake_installs_plays(self) -> None:
        run("env", f"DESTDIR={self.folder}/staged", "cmake", "--install", BIN.parent)
        self.check_inside("prefix", needs_of("tutti-server"), needs_of("tutti"))
