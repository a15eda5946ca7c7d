"""Asks a real tutti-server with the gamedig client, as a server list would."""

import json
import subprocess
import unittest
from typing import Any

from programs import PATIENCE_S, Server, bar_level, tool, wait_for

SERVER_NAME = "東京 שלום 🎵"
FAMILY = "👩‍👩‍👧"


def ask(server: Server) -> Any:
    command = [tool("gamedig"), "--type", "protocol-valve", "--givenPortOnly", "--requestRules"]
    run = subprocess.run(
        [*command, f"127.0.0.1:{server.port}"], capture_output=True, check=True, timeout=PATIENCE_S
    )
    return json.loads(run.stdout)


def ask_until_there_are(players: int, server: Server) -> Any:
    def probe() -> Any:
        reply = ask(server)
        return reply if reply.get("numplayers") == players else None

    return wait_for(f"gamedig to count {players} players", probe)


def names_in(reply: Any) -> list[str]:
    """gamedig takes as many rows for bots as the server says that it has."""
    return sorted(player["name"] for player in reply["players"] + reply["bots"])


class GamedigTest(unittest.TestCase):
    def test_reads_an_empty_locked_server_with_any_number_of_tick_threads(self) -> None:
        for threads in (1, 2, 4):
            settings = [f"name={SERVER_NAME}", "password=x", "max_players=40"]
            settings.append(f"tick_threads={threads}")
            flags = [word for setting in settings for word in ("--set", setting)]
            with self.subTest(threads=threads), Server(flags=flags) as server:
                reply = ask(server)
                self.assertEqual(reply["name"], SERVER_NAME)
                self.assertTrue(reply["password"])
                self.assertEqual((reply["numplayers"], reply["maxplayers"]), (0, 40))
                self.assertEqual(reply["connect"], f"127.0.0.1:{server.port}")
                self.assertEqual(reply["raw"]["rules"]["key"], server.key)

    def test_reads_names_in_any_script_cut_between_characters(self) -> None:
        sent = ["漢字", "שלום", "🎵", "x" + "漢" * 20, FAMILY * 3]
        with Server({"bar": bar_level(600, "小節")}) as server:
            for name in sent:
                server.start_bots("--name", name, "--level", "bar", "--lives", "0")
            reply = ask_until_there_are(len(sent), server)
        shown = ["漢字1", "שלום1", "🎵1", "x" + "漢" * 15, FAMILY * 2]
        self.assertEqual(names_in(reply), sorted(shown))
        self.assertEqual(reply["map"], "小節")

    def test_reads_a_server_with_more_players_than_a_reply_holds(self) -> None:
        with Server({"bar": bar_level(600)}) as server:
            flags = ["--count", "60", "--name", "漢" * 15, "--spectate", "--no-simulate"]
            server.start_bots("--level", "bar", *flags)
            reply = ask_until_there_are(60, server)
        self.assertEqual(reply["raw"]["rules"]["players"], "60")
        listed = [name for name in names_in(reply) if name]
        self.assertIn(len(listed), range(15, 25))
        self.assertTrue(all(name.startswith("漢" * 15) for name in listed))


if __name__ == "__main__":
    unittest.main()
