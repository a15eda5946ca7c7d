"""Unpacks Debian's arm64 libraries into a folder, leaving this machine's own packages alone."""

import shlex
import shutil
import subprocess
from pathlib import Path

PACKAGES = (
    "libssl-dev libxxhash-dev libzstd-dev libfmt-dev libutf8proc-dev libarchive-dev "
    "libsndfile1-dev libmpg123-dev libogg-dev libstb-dev libhwy-dev"
).split()
# The cross compiler brings its own.
TOOLCHAIN = ("libc6", "libc-dev", "libgcc", "libstdc++", "linux-libc-dev")
TRIPLET = "aarch64-linux-gnu"


def download(apt: Path) -> list[Path]:
    for folder in ("lists/partial", "archives/partial"):
        (apt / folder).mkdir(parents=True, exist_ok=True)
    (apt / "status").touch()
    settings = {
        "APT::Architecture": "arm64",
        "APT::Architectures::": "arm64",
        "Dir::State": apt,
        "Dir::State::status": apt / "status",
        "Dir::Cache": apt,
        "Debug::NoLocking": "true",
        # Its hooks are for the machine's own cache; one of Docker's empties that.
        "APT::Update::Post-Invoke": "",
    }
    command = ["apt-get", "-qq", *(f"-o{key}={value}" for key, value in settings.items())]
    subprocess.run([*command, "update"], check=True)
    wanted = ("install", "--download-only", "--no-install-recommends", *PACKAGES)
    subprocess.run([*command, *wanted], check=True)
    return sorted((apt / "archives").glob("*.deb"))


def write_pkg_config(sysroot: Path) -> None:
    """One that knows only the packages in that folder."""
    folders = f"{sysroot}/usr/lib/{TRIPLET}/pkgconfig:{sysroot}/usr/share/pkgconfig"
    settings = ["env", f"PKG_CONFIG_LIBDIR={folders}", f"PKG_CONFIG_SYSROOT_DIR={sysroot}"]
    script = sysroot / "pkg-config"
    script.write_text(f'#!/bin/sh\nexec {shlex.join(settings)} pkg-config "$@"\n')
    script.chmod(0o755)


def prepare(sysroot: Path) -> None:
    mark = sysroot / "packages"
    if mark.exists() and mark.read_text().split() == PACKAGES:
        return
    shutil.rmtree(sysroot, ignore_errors=True)
    for package in download(sysroot / "apt"):
        if not package.name.startswith(TOOLCHAIN):
            subprocess.run(["dpkg", "-x", package, sysroot], check=True)
    shutil.rmtree(sysroot / "apt")
    write_pkg_config(sysroot)
    mark.write_text(" ".join(PACKAGES))


def library_path(sysroot: Path) -> str:
    return f"{sysroot}/usr/lib/{TRIPLET}:{sysroot}/lib/{TRIPLET}"


def cmake_settings(sysroot: Path) -> dict[str, str]:
    return {
        "CMAKE_SYSTEM_NAME": "Linux",
        "CMAKE_SYSTEM_PROCESSOR": "aarch64",
        "CMAKE_C_COMPILER": f"{TRIPLET}-gcc",
        "CMAKE_CXX_COMPILER": f"{TRIPLET}-g++",
        "CMAKE_PREFIX_PATH": f"{sysroot}/usr",
        "CMAKE_CXX_FLAGS": f"-isystem {sysroot}/usr/include/{TRIPLET}",
        "CMAKE_EXE_LINKER_FLAGS": f"-Wl,-rpath-link,{library_path(sysroot)}",
        "PKG_CONFIG_EXECUTABLE": str(sysroot / "pkg-config"),
    }


def emulator(sysroot: Path) -> tuple[str, ...]:
    libraries = f"LD_LIBRARY_PATH={library_path(sysroot)}"
    return ("qemu-aarch64", "-cpu", "neoverse-n1", "-L", f"/usr/{TRIPLET}", "-E", libraries)
