"""Watches and verifies replays in headless Chromium, with the viewer that is shipped."""

import base64
import json
import subprocess
import unittest
from pathlib import Path

from page_case import PHONE, TEST_BIN, PageCase, record_flagged_runs
from programs import BIN, ROOT, Server, bar_level, wait_for

HALVES = {
    "tutti": 1,
    "length": 120,
    "objects": [
        {"shape": "square", "size": [4, 4], "position": [-5, 2], "color": "#ff0000"},
        {"text": "WWWW", "size": [6, 3], "position": [5, -2], "color": "#00ff00"},
    ],
}


def simulate(level: str | Path, file: Path) -> Path:
    command: list[str | Path] = [BIN / "tuttictl", "simulate", level, "--bots", "2"]
    command += ["--save-replay", file]
    subprocess.run(command, check=True, capture_output=True)
    return file


def as_script(file: Path) -> str:
    return f"Uint8Array.from(atob('{base64.b64encode(file.read_bytes()).decode()}'), (c) => c.charCodeAt(0))"


class OnADesktop(PageCase):
    macro: str
    copy: str

    @classmethod
    def setUpClass(cls) -> None:
        cls.open_page_of(Server({"bar": bar_level(20)}))
        cls.macro, cls.copy = record_flagged_runs(cls.server, "bar")

    def await_tick(self, tick: int) -> None:
        wait_for(f"tick {tick}", lambda: self.browser.texts("#time")[0].endswith(f"tick {tick}"))

    def picture(self) -> str:
        return str(self.browser.value("document.querySelector('canvas').toDataURL()"))

    def dropped(self, name: str, content: bytes, sentence: str) -> None:
        file = self.server.folder / name
        file.write_bytes(content)
        self.browser.drop(file)
        self.browser.sees(sentence, "#verdict")

    def test_a_match_is_verified_played_and_stepped_and_its_link_holds_the_place(self) -> None:
        self.visit(f"#match/{self.macro}")
        self.browser.click("a.primary", "Watch")
        self.browser.sees("Verified, and witnessed")
        self.browser.sees(self.server.key, "#verdict")
        self.browser.sees("Pause", ".play")
        self.browser.click(".hits button")
        self.browser.sees("Play", ".play")
        hit = self.server.ctl("inspect", f"{self.macro[:12]}:0")["hits"][0]["tick"]
        self.await_tick(hit + 1)
        self.browser.sees("1 hit", "#input")
        at_the_hit = self.picture()
        self.browser.press(",")
        self.await_tick(hit)
        self.browser.sees("0 hits", "#input")
        self.browser.click("button", "Tick ›")
        self.await_tick(hit + 1)
        wait_for(
            "the address",
            lambda: str(self.browser.value("location.hash")).endswith(f"tick={hit + 1}"),
        )
        self.browser.reload()
        self.await_tick(hit + 1)
        self.assertEqual(self.picture(), at_the_hit)

        for box in ("Hitboxes", "Close up"):
            before = self.picture()
            self.browser.click(".check", box)
            wait_for(box, lambda: self.picture() != before)
        self.browser.click(".bar input")
        wait_for(
            "the middle",
            lambda: (
                "0:10" in self.browser.texts("#time")[0] or "0:09" in self.browser.texts("#time")[0]
            ),
        )

    def test_a_flag_opens_at_its_moment_and_another_run_is_laid_over(self) -> None:
        self.visit(f"#watch/{self.macro}?slot=0&flag=fast-inputs")
        self.browser.sees("Very fast inputs")
        tick = int(wait_for("a tick", lambda: self.browser.texts("#time")[0]).split()[-1])
        self.assertIn(tick, range(230, 250))
        alone = self.picture()
        self.browser.sees("Copycat", "option")
        self.browser.value(f"""{{ const offers = document.querySelector('option[value="{self.copy}:0"]').parentNode;
            offers.value = "{self.copy}:0"; offers.dispatchEvent(new Event("change")) }}""")
        self.browser.sees("The white outline is Copycat", "#other")
        wait_for("the outline", lambda: self.picture() != alone)
        wait_for("the address", lambda: self.copy in self.browser.value("location.hash"))
        self.photograph("overlay")

    def test_a_dropped_replay_is_drawn_and_not_uploaded(self) -> None:
        self.visit()
        self.browser.drop(simulate("overture", self.server.folder / "overture.tuttireplay"))
        self.browser.sees("Nobody signed it", "#verdict")
        self.browser.sees("Pause", ".play")
        self.browser.click(".bar input")
        self.browser.sees("Overture", "h2")
        self.browser.click(".play")
        self.browser.sees("Play", ".play")
        self.photograph("overture")
        sent = [event["request"] for event in self.browser.reported("Network.requestWillBeSent")]
        self.assertEqual({request["method"] for request in sent}, {"GET"})

    def test_shapes_and_texts_lie_where_the_level_puts_them(self) -> None:
        level = self.server.folder / "halves.json"
        level.write_text(json.dumps(HALVES))
        replay = simulate(level, self.server.folder / "halves.tuttireplay")
        self.visit("#watch")
        self.browser.drop(replay)
        self.browser.sees("Its level is missing")
        bundle = replay.with_name("bundle.tuttireplay")
        subprocess.run(
            [BIN / "tuttictl", "pack", replay, "--level", level, "--out", bundle],
            check=True,
            capture_output=True,
        )
        self.browser.drop(bundle)
        self.browser.sees("tick", "#time")
        quarters = self.browser.value("""{
            const canvas = document.querySelector("canvas"), { width, height } = canvas, found = new Set();
            const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
            for (let at = 0; at < width * height; ++at) {
                const colour = { "255,0,0": "red", "0,255,0": "green" }[data.subarray(4 * at, 4 * at + 3)];
                if (colour) found.add([colour, at / width < height / 2 ? "top" : "bottom", at % width < width / 2 ? "left" : "right"].join(" "));
            }
            [...found] }""")
        self.assertCountEqual(quarters, ["red top left", "green bottom right"])

    def test_a_bad_file_gets_a_sentence_and_the_tab_goes_on(self) -> None:
        good = self.server.get(f"/api/v1/matches/{self.macro}/replay")[1]
        self.visit("#watch")
        self.dropped("empty", b"", "Damaged, or not a replay")
        self.dropped("huge", bytes(65 << 20), "takes up to 64 MiB")
        self.dropped(
            "damaged", good[:200] + bytes([good[200] ^ 1]) + good[201:], "Damaged, or not a replay"
        )
        self.dropped("short", good[:-100], "Cut short")
        newer = self.server.folder / "newer"
        subprocess.run([TEST_BIN / "stagehand", "newer", newer], check=True)
        self.dropped("newer", newer.read_bytes(), "From a newer Tutti")
        self.photograph("newer")
        self.dropped("good", good, "Verified, and witnessed")
        self.visit("#watch/" + "0" * 32)
        self.browser.sees("has no replay of that match")


class OnAPhoneBehindAPrefix(OnADesktop):
    width = PHONE
    is_behind_prefix = True


class GoldenHashes(PageCase):
    @classmethod
    def setUpClass(cls) -> None:
        cls.open_page_of(Server({"bar": bar_level(1)}))

    def test_the_browser_computes_every_one(self) -> None:
        folder = self.server.folder / "golden"
        for verb in ("record", "pack"):
            subprocess.run(
                [TEST_BIN / "determinism_probe", verb, folder], check=True, capture_output=True
            )
        self.visit()
        self.browser.value(f"""(async () => {{
            Object.assign(self, await import("./viewer/instance.js"));
            self.viewer = await (await import("./viewer/engine.js")).viewerModule();
            self.probe = await WebAssembly.compile({as_script(ROOT / "build/viewer/scene_probe.wasm")});
        }})()""")

        lines = (ROOT / "shared/selftest/golden.txt").read_text().splitlines()[1:]
        self.assertGreater(len(lines), 30)
        for name, subject, golden in map(str.split, lines):
            with self.subTest(f"{name} {subject}"):
                self.assertEqual(self.computed(folder, name, subject), {golden})

    def computed(self, folder: Path, name: str, subject: str) -> set[str]:
        level = as_script(folder / f"{name}.packed")
        if subject == "scenes":
            return set(
                self.browser.value(f"""{{
                const calls = instantiate(probe), level = {level}, start = calls.reserve(level.length);
                new Uint8Array(calls.memory.buffer).set(level, start);
                [0, 1].map((way) => BigInt.asUintN(64, calls.sum(way)).toString(16).padStart(16, "0")) }}""")
            )
        replay = folder / f"{name}-{'survival' if subject == 'id' else subject}.tuttireplay"
        if not replay.exists():
            simulate(name, replay)
        report = self.browser.value(
            f"open(instantiate(viewer), [{as_script(replay)}, {level}]).report"
        )
        # It verifies only if the browser finds the level's id to be the one that the replay names.
        self.assertEqual(report["verdict"], "consistent", report["reason"])
        return {report["level" if subject == "id" else "final_hash"]}


if __name__ == "__main__":
    unittest.main()
