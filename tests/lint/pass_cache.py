"""Remembers which inputs passed a check, by their content, for every clone of this user's."""

import hashlib
import os
from collections.abc import Iterable
from pathlib import Path

from checkout import ROOT


def default_folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "tutti" / "lint"


def key_of(settings: Iterable[str], files: Iterable[Path]) -> str:
    def portable(text: str) -> bytes:
        return text.replace(str(ROOT), "<root>").encode() + b"\0"

    digest = hashlib.sha256()
    for setting in settings:
        digest.update(portable(setting))
    for file in files:
        digest.update(portable(str(file)) + hashlib.sha256(file.read_bytes()).digest())
    return digest.hexdigest()


class PassCache:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def has(self, key: str) -> bool:
        return (self._folder / key).exists()

    def add(self, key: str) -> None:
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            (self._folder / key).touch()
        except OSError:
            pass  # A home that cannot be written only costs time.
