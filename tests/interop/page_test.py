"""Uses the status page of a real server with bots, in headless Chromium.

With TUTTI_SCREENSHOTS=DIR it leaves pictures of the page there.
"""

import os
import subprocess
import unittest
from pathlib import Path

from browser import Browser
from programs import BIN, Server, bar_level, wait_for

MARKUP = "<img src=x onerror=alert(1)>"
SERVER_NAME = "Friday <b>night</b> & co"
NAMES = (MARKUP, "evil\u202egnp.exe", "لاعب سريع", "星のダンサー", "🎵 bass 🦊", "W" * 40)
PHONE, SMALL_PHONE, DESKTOP = 390, 320, 1280


class PageTest(unittest.TestCase):
    server: Server
    browser: Browser

    @classmethod
    def setUpClass(cls) -> None:
        levels = {"short": bar_level(2, f"Sweep {MARKUP}"), "long": bar_level(600, "夜の" * 30)}
        flags = ["--set", f"name={SERVER_NAME}", "--set", "motd=Be kind. <script>alert(1)</script>"]
        cls.server = cls.enterClassContext(Server(levels, flags))
        crowds = [
            cls.server.start_bots(
                *("--count", "2", "--level", "short", "--style", "wander"),
                *("--room", f"first {number}", "--name", name),
            )
            for number, name in enumerate(NAMES)
        ]
        for crowd in crowds:
            crowd.communicate()
        cls.server.play("--level", "short", "--room", "calm", "--lives", "0", "--name", "Zen")
        wait_for("the results", lambda: len(cls.server.api("matches")["matches"]) > len(NAMES))
        for room, name in (("main", NAMES[3]), (MARKUP, NAMES[5])):
            cls.server.start_bots(
                *("--count", "3", "--level", "long", "--lives", "0", "--style", "idle"),
                *("--room", room, "--name", name),
            )
        wait_for("two matches", lambda: int(cls.server.api("status")["running_matches"]) == 2)
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def setUp(self) -> None:
        self.visit(self.server)
        for part in ("#rooms .room", "#board td", "#matches td"):
            self.browser.texts(part)

    def visit(self, server: Server) -> None:
        self.browser.call("Page.navigate", url="about:blank")
        self.browser.events.clear()
        self.browser.emulate(DESKTOP)
        self.browser.call("Page.navigate", url=server.url)
        self.browser.texts("#figures dd")

    def photograph(self, name: str) -> None:
        if folder := os.environ.get("TUTTI_SCREENSHOTS"):
            self.browser.screenshot(Path(folder) / f"{name}.png")

    def test_it_loads_without_an_error_and_from_the_server_alone(self) -> None:
        asked = [e["request"]["url"] for e in self.browser.reported("Network.requestWillBeSent")]
        self.assertIn(f"{self.server.url}/page.js", asked)
        self.assertEqual([url for url in asked if not url.startswith(self.server.url)], [])
        self.assertEqual(self.browser.reported("Log.entryAdded"), [])
        self.assertEqual(self.browser.reported("Runtime.exceptionThrown"), [])

    def test_the_policy_would_stop_markup(self) -> None:
        with self.assertRaisesRegex(RuntimeError, "TrustedHTML"):
            self.browser.value("document.body.innerHTML = '<b>bold</b>'")

    def test_names_stay_text_and_carry_their_fingerprints(self) -> None:
        self.assertEqual(self.browser.texts("h1"), [SERVER_NAME])
        self.assertIn(MARKUP, self.browser.texts(".room h3 bdi"))
        names = self.browser.texts("#board bdi")
        fingerprints = self.browser.texts("#board .fingerprint")
        self.browser.click("#board .pager button:last-child")
        wait_for("page 2", lambda: "Page 2" in self.browser.texts("#board")[0])
        names += self.browser.texts("#board bdi")
        fingerprints += self.browser.texts("#board .fingerprint")

        runs = self.server.api(f"boards/{self.server.api('boards')['boards'][0]['id']}")["runs"]
        self.assertEqual(len(runs), 2 * len(NAMES))
        self.assertEqual(names, [run["name"] for run in runs])
        self.assertEqual(fingerprints, [run["fingerprint"] for run in runs])
        for name in NAMES:
            self.assertIn(name.replace("\u202e", "\ufffd"), "\n".join(names))
        planted = "document.querySelectorAll('body b, body script, img[src=x]').length"
        self.assertEqual(self.browser.value(planted), 0)

    def test_it_fits_every_width_in_light_and_dark(self) -> None:
        sticking_out = """[...document.querySelectorAll("section *")].filter((e) =>
            e.getBoundingClientRect().right > e.closest("section").getBoundingClientRect().right
            ).map((e) => e.outerHTML)"""
        colours = set()
        for width in (SMALL_PHONE, PHONE, DESKTOP):
            for scheme in ("light", "dark"):
                self.browser.emulate(width, scheme)
                self.photograph(f"{width}-{scheme}")
                self.assertLessEqual(self.browser.value("document.body.scrollWidth"), width)
                self.assertEqual(self.browser.value(sticking_out), [])
                colours.add(self.browser.value("getComputedStyle(document.body).color"))
        self.assertEqual(len(colours), 2)

    def test_it_gives_an_invite_to_this_server(self) -> None:
        identity = self.server.api("status")["identity"]
        invite = f"tutti://127.0.0.1:{self.server.port}/#{identity}"
        self.browser.click("#join button")
        wait_for("the copy", lambda: self.browser.texts("#join button")[0] == "Copied")
        self.assertEqual(self.browser.value("getSelection().toString()"), invite)

    def test_another_board_can_be_chosen(self) -> None:
        self.assertNotIn("Zen1", self.browser.texts("#board bdi"))
        self.browser.value("document.getElementById('boards').focus()")
        self.browser.call(
            "Input.dispatchKeyEvent", type="keyDown", key="ArrowDown", windowsVirtualKeyCode=40
        )
        wait_for("the zen board", lambda: self.browser.texts("#board bdi")[0].startswith("Zen"))

    def test_a_match_leads_to_its_players_and_their_runs(self) -> None:
        self.browser.emulate(PHONE)
        self.browser.click("#matches tr:nth-child(2) a.line")
        names = self.browser.texts("dialog[open] td bdi")
        self.assertEqual(len(names), 2)
        self.photograph("match")
        self.browser.click("dialog td a.line")
        wait_for("the player", lambda: self.browser.texts("dialog h2") == names[:1])
        self.assertIn("rank ", self.browser.texts("dialog td")[0])
        self.photograph("player")
        self.browser.click("#close")
        self.assertFalse(self.browser.value("document.querySelector('dialog').open"))

    def test_a_download_verifies_with_nothing_else_at_hand(self) -> None:
        self.browser.click("#board .download")
        file = wait_for("the file", lambda: next(self.browser.downloads.glob("*.tuttireplay"), None))
        command = [str(BIN / "tuttictl"), "verify", str(file), "--trust", self.server.key]
        self.assertIn("witnessed", subprocess.check_output(command, text=True))

    def test_it_follows_a_new_server_from_empty_to_gone_without_a_reload(self) -> None:
        with Server({"short": bar_level(1)}) as fresh:
            self.visit(fresh)
            self.assertIn("No run", self.browser.texts("#board .empty")[0])
            self.photograph("empty")
            fresh.play("--level", "short", "--name", "Pioneer")
            self.assertIn("Pioneer", self.browser.texts("#board bdi")[0])
        wait_for("the news", lambda: self.browser.texts("#state") == ["Unreachable"])


if __name__ == "__main__":
    unittest.main()
