"""Uses the public page of a real server with bots, in headless Chromium."""

import shlex
import subprocess
import unittest

from page_case import DESKTOP, MARKUP, PHONE, SMALL_PHONE, PageCase
from programs import BIN, Server, bar_level, wait_for

SERVER_NAME = "Friday <b>night</b> & co"
NAMES = (MARKUP, "evil\u202egnp.exe", "لاعب سريع", "星のダンサー", "🎵 bass 🦊", "W" * 40)
BOTS_EACH = 8


class OnADesktop(PageCase):
    board: str

    @classmethod
    def setUpClass(cls) -> None:
        levels = {"short": bar_level(1, f"Sweep {MARKUP}"), "long": bar_level(600, "夜の" * 30)}
        levels["edited"] = bar_level(2, f"Sweep {MARKUP}")
        flags = ["--set", f"name={SERVER_NAME}", "--set", "motd=Be kind. <script>alert(1)</script>"]
        cls.open_page_of(Server(levels, flags))
        crowds = [
            cls.server.start_bots(
                *("--count", str(BOTS_EACH), "--level", "short", "--style", "wander"),
                *("--room", f"first {number}", "--name", name),
            )
            for number, name in enumerate(NAMES)
        ]
        crowds.append(cls.server.start_bots("--level", "edited", "--room", "calm", "--name", "Zen"))
        for crowd in crowds:
            crowd.communicate()
        wait_for("the results", lambda: len(cls.server.api("matches")["matches"]) > len(NAMES))
        for room, name in (("main", NAMES[3]), (MARKUP, NAMES[5])):
            cls.server.start_bots(
                *("--count", "3", "--level", "long", "--lives", "0", "--style", "idle"),
                *("--room", room, "--name", name),
            )
        wait_for("two matches", lambda: int(cls.server.api("status")["running_matches"]) == 2)
        cls.board = cls.server.api("boards")["boards"][0]["id"]

    def first_rank(self) -> str:
        return self.browser.texts("td.rank")[0]

    def await_first_rank(self, rank: int) -> None:
        wait_for(f"rank {rank}", lambda: self.first_rank() == str(rank))

    def test_it_loads_without_an_error_and_from_the_server_alone(self) -> None:
        self.visit()
        self.browser.sees("Sweep", "td")
        asked = [e["request"]["url"] for e in self.browser.reported("Network.requestWillBeSent")]
        self.assertIn(f"{self.url}page.js", asked)
        self.assertEqual([url for url in asked if not url.startswith(self.url)], [])
        self.assertEqual(self.browser.reported("Log.entryAdded"), [])
        with self.assertRaisesRegex(RuntimeError, "TrustedHTML"):
            self.browser.value("document.body.innerHTML = '<b>bold</b>'")

    def test_names_stay_text_and_carry_their_fingerprints(self) -> None:
        self.visit()
        self.assertEqual(self.browser.texts("h1"), [SERVER_NAME])
        self.browser.sees(MARKUP, ".room h3 bdi")
        self.browser.click(f'a[href="#board/{self.board}"]')
        names, fingerprints = [], []
        for rank in (1, 21, 41):
            self.await_first_rank(rank)
            names += self.browser.texts("td bdi")
            fingerprints += self.browser.texts("td .fingerprint")
            self.browser.click(".pager button", "Next")

        runs = self.server.api(f"boards/{self.board}")["runs"]
        self.assertEqual(len(runs), BOTS_EACH * len(NAMES))
        self.assertEqual(names, [run["name"] for run in runs])
        self.assertEqual(fingerprints, [run["fingerprint"] for run in runs])
        for name in NAMES:
            self.assertIn(name.replace("\u202e", "\ufffd"), "\n".join(names))

    def test_it_fits_every_width_in_light_and_dark(self) -> None:
        self.visit()
        for part in (".room", "td.file"):
            self.browser.texts(part)
        colours = set()
        for width in (SMALL_PHONE, PHONE, DESKTOP):
            for scheme in ("light", "dark"):
                self.browser.emulate(width, scheme)
                self.photograph(f"home-{scheme}-at-{width}-from")
                colours.add(self.browser.value("getComputedStyle(document.body).color"))
        self.assertEqual(len(colours), 2)

    def test_it_gives_an_invite_to_the_server_and_to_each_room(self) -> None:
        self.visit()
        invite = f"tutti://127.0.0.1:{self.server.port}/%s#{self.server.api('status')['identity']}"
        self.allow_the_clipboard()
        self.browser.click("#join button")
        self.browser.sees("Copied", "#join button")
        self.assertEqual(self.browser.value("navigator.clipboard.readText()"), invite % "")
        self.browser.sees("main", ".room h3")
        links = self.browser.value(
            "[...document.querySelectorAll('.room .button')].map((a) => a.href)"
        )
        self.assertIn(invite % "main", links)
        self.assertIn(invite % "%3Cimg%20src%3Dx%20onerror%3Dalert(1)%3E", links)

    def allow_the_clipboard(self) -> None:
        self.browser.call(
            "Browser.grantPermissions",
            permissions=["clipboardReadWrite", "clipboardSanitizedWrite"],
        )
        self.browser.call("Emulation.setFocusEmulationEnabled", enabled=True)

    def test_a_boards_page_outlasts_reload_back_and_double_taps_and_keeps_the_focus(self) -> None:
        self.visit(f"#board/{self.board}")
        self.await_first_rank(1)
        self.photograph("board")
        self.browser.click(".pager button", "Next")
        self.await_first_rank(21)
        self.browser.press("Enter")
        self.await_first_rank(41)
        self.assertEqual(self.browser.value("document.activeElement.textContent"), "Next")
        self.browser.value("history.back()")
        self.await_first_rank(21)
        self.browser.reload()
        self.await_first_rank(21)
        self.browser.click(".pager button", "Previous", times=3)
        self.await_first_rank(1)
        self.assertEqual(self.browser.value("location.hash"), f"#board/{self.board}")

    def test_a_page_past_the_end_and_a_wrong_address_say_so(self) -> None:
        self.visit("#rooms?after=zzz")
        self.browser.sees("nothing more past this point")
        self.browser.click(".pager button", "First page")
        self.browser.sees("main", ".room")
        self.visit("#board/0123456789abcdef")
        self.browser.sees("There is no such board.", ".problem")

    def test_boards_of_an_edited_level_differ(self) -> None:
        self.visit("#boards")
        rows = self.browser.texts("td.main")
        self.assertEqual(len(rows), 2)
        self.assertNotEqual(rows[0], rows[1])

    def test_a_player_is_found_by_name_and_their_match_verifies_by_the_command_shown(self) -> None:
        self.visit()
        self.browser.click("#places a", "Players")
        self.browser.sees("Find a player")
        self.browser.enter("zEN")
        self.browser.sees("Zen1", "td")
        self.photograph("search")
        self.browser.click("td a", "Zen1")
        self.browser.sees("rank ", "td")
        self.photograph("player")
        self.server.ctl("admin", "rotate-key")
        self.browser.click("td a", "Sweep")
        self.browser.click("a", "Download")
        self.photograph("match")
        wait_for("the file", lambda: next(self.browser.downloads.glob("*.tuttireplay"), None))
        key, command = self.browser.texts("#signature code")
        self.assertEqual(key, self.server.key)
        program, *words = shlex.split(command)
        said = subprocess.check_output(
            [BIN / program, *words], cwd=self.browser.downloads, text=True
        )
        self.assertIn("witnessed", said)

    def test_a_struck_run_is_no_winner(self) -> None:
        match = self.server.api(f"boards/{self.board}")["runs"][0]["match"]
        winner = self.server.api(f"matches/{match}")["runs"][0]
        struck = self.server.ctl("strike", f"{match}:{winner['slot']}", "--reason", "a test")
        self.addCleanup(self.server.ctl, "undo", str(struck["number"]), "--reason", "a test")
        self.visit(f"#match/{match}")
        ranks = self.browser.texts("td.rank")
        self.assertEqual((ranks[0], ranks[-1]), ("1", "–"))
        self.assertRegex(self.browser.texts("td.main")[-1], f"{winner['fingerprint']}.*struck")


class OnAPhoneBehindAPrefix(OnADesktop):
    width = PHONE
    is_behind_prefix = True


class FromEmptyToGone(PageCase):
    width = PHONE

    @classmethod
    def setUpClass(cls) -> None:
        cls.open_page_of(Server({"short": bar_level(1)}))

    def test_a_refresh_moves_nothing_and_trouble_shows_beside_what_was_there(self) -> None:
        self.visit("#matches")
        self.browser.sees("No match has been played yet")
        self.server.play("--level", "short", "--count", "1")
        self.browser.sees("Bar", "td")
        place = "document.querySelector('tbody').getBoundingClientRect().toJSON()"
        before = self.browser.value(place)
        self.server.play("--level", "short", "--count", "2", "--room", "other")
        self.browser.sees("Show what has changed", "button:not([hidden])")
        self.assertEqual(self.browser.value(place), before)
        self.browser.click(".news button")
        wait_for("both", lambda: len(self.browser.texts("tbody tr")) == 2)

        self.browser.click(".brand")
        self.browser.sees("Bar", "td")
        self.browser.value("scrollTo(0, 10000)")
        self.server.ctl("admin", "drain")
        self.browser.sees("Closed to new matches", "#state")
        self.server.process.kill()
        self.browser.sees("Unreachable", "#state")
        self.browser.sees("The server cannot be reached.", ".problem")
        self.browser.sees("Bar", "td")
        self.assertGreater(self.browser.value("scrollY"), 100)
        self.assertGreaterEqual(self.browser.value("state.getBoundingClientRect().top"), 0)
        self.photograph("gone")


if __name__ == "__main__":
    unittest.main()
