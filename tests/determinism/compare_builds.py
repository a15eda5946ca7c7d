"""`./run determinism [BUILD...]`: builds shared/ in several ways, and compares their bits.

Each build must compute the golden hashes, and must verify the replays that every build recorded.
"""

import shutil
import subprocess
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import arm64_sysroot

ROOT = Path(__file__).resolve().parents[2]
FOLDER = ROOT / "build" / "determinism"
SYSROOT = FOLDER / "sysroot"
REPLAYS = FOLDER / "replays"


@dataclass(frozen=True)
class Build:
    name: str
    optimisation: str
    settings: Mapping[str, str] = field(default_factory=dict)
    emulator: tuple[str, ...] = ()
    vectors: str = "SSE4"  # A build that fell back to scalar code would prove less.

    def compile(self) -> None:
        if self.emulator:
            arm64_sysroot.prepare(SYSROOT)
        settings = {"CMAKE_CXX_FLAGS_RELEASE": self.optimisation, **self.settings}
        definitions = [f"-D{key}={value}" for key, value in settings.items()]
        folder = FOLDER / self.name
        quietly("cmake", "-S", str(ROOT), "--preset", "shared", "-B", str(folder), *definitions)
        quietly("cmake", "--build", str(folder), "--target", "determinism_probe")

    def probe(self, verb: str, folder: Path) -> bool:
        program = FOLDER / self.name / "bin" / "determinism_probe"
        done = subprocess.run([*self.emulator, program, verb, folder], stdout=subprocess.PIPE, text=True)
        passed = done.returncode == 0 and (verb != "record" or self.vectors in done.stdout)
        print(f"{'ok' if passed else 'FAILED':6} {self.name}: {done.stdout.strip()}", flush=True)
        return passed


CLANG = {"CMAKE_CXX_COMPILER": "clang++-19"}
USUAL = (
    Build("gcc-O0", "-O0"),
    # At -O3, GCC 12 sees overflows in fmt and std::vector that are not there.
    Build("gcc-O3", "-O3 -Wno-stringop-overflow"),
    Build("clang-O0", "-O0", CLANG),
    Build("clang-O3", "-O3", CLANG),
    Build("arm64", "-O2", arm64_sysroot.cmake_settings(SYSROOT), arm64_sysroot.emulator(SYSROOT), "NEON"),
)
# Shows that the comparison can fail. The flags must come after ours to override them.
FUSING = "<CMAKE_CXX_COMPILER> <DEFINES> <INCLUDES> <FLAGS> -mfma -ffp-contract=fast -o <OBJECT> -c <SOURCE>"
BROKEN = Build("fma", "-O2", {"CMAKE_CXX_COMPILE_OBJECT": FUSING})


def quietly(*command: str) -> None:
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if done.returncode != 0:
        print(done.stdout, file=sys.stderr)
        sys.exit(2)  # 1 says that bits differ.


def main(names: Sequence[str]) -> int:
    known = {build.name: build for build in (*USUAL, BROKEN)}
    if unknown := [name for name in names if name not in known]:
        print(f"there is no build '{unknown[0]}'; there are {', '.join(known)}", file=sys.stderr)
        return 2
    builds = [known[name] for name in names] or list(USUAL)
    shutil.rmtree(REPLAYS, ignore_errors=True)
    REPLAYS.mkdir(parents=True)
    for bundle in (ROOT / "tests" / "compatibility").glob("*/*.tuttireplay"):
        shutil.copy(bundle, REPLAYS / f"{bundle.parent.name}-{bundle.name}")
    outcomes = []
    for build in builds:
        build.compile()
        outcomes.append(build.probe("record", REPLAYS / build.name))
    outcomes += [build.probe("verify", REPLAYS) for build in builds]
    return 0 if all(outcomes) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
