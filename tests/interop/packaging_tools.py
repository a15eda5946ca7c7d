"""What the tests of packages, installations and manifests share."""

import functools
import subprocess
from pathlib import Path

from programs import BIN, ROOT

DEPLOY = ROOT / "server" / "deploy"


def run(*command: str | Path, text: str | None = None) -> str:
    """All that a command prints. It must succeed."""
    done = subprocess.run(
        command, input=text, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )
    if done.returncode != 0:
        raise AssertionError(f"{command} ended with {done.returncode}:\n{done.stdout}")
    return done.stdout


@functools.cache
def packages() -> Path:
    """The folder of packages, made afresh from the programs that are built."""
    run(ROOT / "shared/deploy/package", BIN.parent)
    return BIN.parent / "packages"


def deb(name: str) -> Path:
    (found,) = packages().glob(f"{name}_*.deb")
    return found


def needs_of(name: str) -> str:
    return run("dpkg-deb", "--field", deb(name), "Depends").strip()
