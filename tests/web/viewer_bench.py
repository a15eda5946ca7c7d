"""`./run bench viewer`: the page's viewer in headless Chromium, beside `tuttictl verify`."""

import statistics
import subprocess
import time

from browser import Browser
from programs import BIN, ROOT, Server
from viewer_test import simulate

ROUNDS = 5
UNTIL_THE_VERDICT = """new Promise((done) => {
    let start;
    addEventListener("drop", () => { start = performance.now() }, { capture: true });
    new MutationObserver(() => document.querySelector(".verdict") && done(performance.now() - start))
        .observe(document.body, { childList: true, subtree: true }) })"""
PICTURES_A_SECOND = """new Promise((done) => {
    let count = 0;
    new MutationObserver(() => ++count).observe(time, { characterData: true, subtree: true });
    setTimeout(() => done(count / 3), 3000) })"""


def measure(server: Server, browser: Browser, level: str) -> None:
    replay = simulate(level, server.folder / f"{level}.tuttireplay")
    native, verdicts, rates = [], [], []
    for _ in range(ROUNDS):
        start = time.perf_counter()
        subprocess.run([BIN / "tuttictl", "verify", replay], check=True, capture_output=True)
        native.append(1000 * (time.perf_counter() - start))

        browser.visit(f"{server.url}/#watch")
        browser.value(f"self.waited = {UNTIL_THE_VERDICT}; 0")
        browser.drop(replay)
        verdicts.append(browser.value("waited"))
        browser.sees("tick", "#time")
        browser.click(".bar input")
        rates.append(browser.value(PICTURES_A_SECOND))
    figures = map(statistics.median, (native, verdicts, rates))
    print("{:10} {:15.0f} {:22.0f} {:19.0f}".format(level, *figures))


def main() -> None:
    print(
        f"viewer.wasm.gz: {(ROOT / 'build/share/tutti/viewer.wasm.gz').stat().st_size // 1000} kB"
    )
    print("level      tuttictl, in ms  drop to verdict, in ms  pictures a second")
    browser = Browser()
    try:
        with Server() as server:
            browser.emulate(1280)
            for level in ("overture", "overdrive"):
                measure(server, browser, level)
    finally:
        browser.close()


if __name__ == "__main__":
    main()
