"""Moderates real servers from headless Chromium."""

import unittest
from typing import Any

from page_case import MARKUP, PHONE, PageCase, record_flagged_runs
from programs import Server, bar_level, wait_for

LEVELS = {"bar": bar_level(20)}


class ConsoleCase(PageCase):
    def appoint(self, role: str = "moderator") -> Any:
        self.name = f"{role} {len(self.server.ctl('moderators', 'list')['moderators'])}"
        flags = (
            "--role",
            role,
            "--reason",
            "a test",
            *(("--url", self.url) if self.is_behind_prefix else ()),
        )
        return self.server.ctl("moderators", "add", self.name, *flags)

    def sign_in(self, role: str = "moderator") -> None:
        self.browser.visit(self.appoint(role)["link"])
        self.browser.sees(f"{self.name}({role})", ".console-bar")

    def decide(self, within: str, label: str, reason: str) -> None:
        self.browser.click(f"{within} button", label)
        self.browser.sees(label, "dialog[open]")
        self.browser.enter(reason)
        wait_for("the answer", lambda: not self.browser.value("!!document.querySelector('dialog')"))


class OnADesktop(ConsoleCase):
    @classmethod
    def setUpClass(cls) -> None:
        cls.open_page_of(Server(LEVELS))

    def test_a_link_works_once_a_token_again_and_removal_ends_the_session(self) -> None:
        given = self.appoint()
        self.browser.visit(given["link"])
        self.browser.sees("Flagged runs")
        self.assertEqual(self.browser.value("location.hash + document.cookie"), "#console")
        self.browser.click("button", "Sign out")
        self.browser.sees("Moderators sign in")
        self.browser.visit(given["link"])
        self.browser.sees("wrong, used up or over", ".problem")
        self.photograph("sign-in")
        self.browser.click("input")
        self.browser.enter(f" {given['token']} ")
        self.browser.sees("Flagged runs")
        self.server.ctl("moderators", "remove", self.name, "--reason", "a test")
        self.browser.sees("Moderators sign in")  # The page's next refresh finds it out.
        self.assertEqual(self.server.ctl("audit")["decisions"][0]["action"], "remove")

        kept = [
            file.read_bytes()
            for file in (self.server.log, *self.server.data.glob("*.*"))
            if file.is_file()
        ]
        for secret in (given["token"], given["link"][-64:]):
            self.assertFalse(any(secret.encode() in content for content in kept))

    def test_a_copy_is_watched_struck_told_and_undone_and_a_macro_is_banned(self) -> None:
        macro, copy = record_flagged_runs(self.server, "bar")
        copycat = self.actor(3, "Copycat")
        self.sign_in()
        self.browser.sees("Like another run")
        self.photograph("flags")
        self.browser.click("a", "Watch both together")
        self.browser.sees("The white outline is Macro <i>")
        self.decide("main", "Strike", f"a copy {MARKUP}")
        copycat.hears(f"struck a copy {MARKUP}")
        decision = self.server.ctl("audit")["decisions"][0]
        self.assertEqual((decision["subject"], decision["who"]), (f"{copy}:0", self.name))

        self.browser.click("#places a", "Console")
        self.browser.sees("Macro <i>", ".case")
        self.decide(".case", "Ban", "macros")
        self.assertEqual(self.server.ctl("bans")["decisions"][0]["reason"], "macros")
        self.decide(".case", "Clear", "on second thought")
        self.browser.sees("No flagged run waits")
        self.assertTrue(self.server.ctl("audit", "--about", macro)["decisions"])
        self.browser.click(".tabs a", "Audit log")
        self.browser.sees(MARKUP, ".case")
        self.photograph("audit")
        self.decide(".case:nth-child(3)", "Undo", "the wrong run")
        self.browser.click(".tabs a", "Flags")
        self.browser.sees("Copycat", ".case")

    def test_a_report_comes_with_its_chat_and_leads_to_a_mute_an_end_and_a_kick(self) -> None:
        troll, victim = self.actor(4, "Troll <i>"), self.actor(5, "Victim")
        for player in (troll, victim):
            player.does("ready")
        self.sign_in("operator")
        self.browser.click(".tabs a", "Rooms")
        self.browser.sees("Playing", ".case")
        troll.does(f"say {MARKUP}")
        victim.hears(MARKUP)
        victim.does("report rude <b>again</b>")
        victim.hears("Your report has gone")
        self.photograph("rooms")

        self.decide(".entry:nth-last-child(2)", "Mute", "calm down")
        troll.hears("muted you for 30 min: calm down")
        troll.does("say more")
        troll.hears("refused a moderator has muted you")
        self.decide(".case", "Say", "be kind")
        victim.hears("chat be kind")
        self.decide(".case", "End the match", "enough")
        victim.hears("has ended the match: enough")
        self.decide(".entry:nth-last-child(2)", "Kick", "out")
        troll.hears("failed a moderator kicked you: out")
        self.decide(".case", "Close the room", "closing time")
        victim.hears("refused a moderator closed the room: closing time")

        self.browser.click(".tabs a", "Reports")
        self.browser.sees("rude <b>again</b>", ".case")
        self.browser.sees(MARKUP, ".chat .marked")
        self.photograph("reports")
        self.browser.click("a", "History")
        self.browser.sees("calm down")
        self.photograph("history")
        match = self.server.ctl("reports")["reports"][0]["match"]
        wait_for("the replay", lambda: self.server.get(f"/api/v1/matches/{match}")[0] == 200)
        self.browser.click("a", "Watch from")
        self.browser.sees("Troll <i> took")
        self.browser.value("history.back()")
        self.decide(".case", "Settle", "dealt with")
        self.assertEqual(self.server.ctl("reports")["reports"], [])


class OnAPhoneBehindAPrefix(OnADesktop):
    width = PHONE
    is_behind_prefix = True


class AtACentre(ConsoleCase):
    @classmethod
    def setUpClass(cls) -> None:
        cls.open_page_of(Server(LEVELS))

    def test_it_covers_a_members_reports_rooms_and_players(self) -> None:
        flags = ["--set", f"publish_url={self.server.url}", "--set", "name=The annexe"]
        member = self.enterContext(Server(LEVELS, flags))
        self.server.ctl("trust", "add", member.key, "--reason", "a member")
        _, copy = record_flagged_runs(self.server, "bar")
        self.server.ctl("strike", f"{copy}:0", "--reason", "struck at the centre")
        troll, victim = self.actor(3, "Troll", member), self.actor(5, "Victim", member)
        troll.does("say insults")
        victim.hears("insults")
        victim.does("report see the chat")

        self.sign_in()
        self.browser.click(".tabs a", "Rooms")
        self.browser.sees("on The annexe", ".case")
        self.assertNotIn("Close the room", self.browser.texts("main")[0])
        troll.hears("struck struck at the centre")
        self.decide(".entry:nth-last-child(2)", "Kick", "from afar")
        troll.hears("kicked you: from afar")
        author = f"{self.name} at the centre"
        wait_for("the note", lambda: str(member.ctl("audit")["decisions"][0]["who"]) == author)
        self.browser.click(".tabs a", "Reports")
        self.browser.sees("on The annexe", ".case")
        self.browser.sees("insults", ".chat")


if __name__ == "__main__":
    unittest.main()
