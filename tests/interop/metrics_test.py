"""Holds a real server's /metrics against Prometheus's own promtool."""

import json
import re
import subprocess
import unittest

from programs import ROOT, Server, bar_level, tool, wait_for


def samples(server: Server) -> dict[str, float]:
    lines = server.get("/metrics")[1].decode().splitlines()
    pairs = (line.rsplit(" ", 1) for line in lines if not line.startswith("#"))
    return {name: float(value) for name, value in pairs}


def complaints(text: bytes) -> str:
    command = [tool("promtool"), "check", "metrics"]
    checked = subprocess.run(command, input=text, capture_output=True, check=False)
    said = (checked.stdout + checked.stderr).decode()
    return said or (f"status {checked.returncode}" if checked.returncode else "")


class MetricsTest(unittest.TestCase):
    def setUp(self) -> None:
        # The centre does not trust the server, so a match stays in the queue.
        centre = self.enterContext(Server())
        flags = ["--set", f"publish_url={centre.url}"]
        self.server = self.enterContext(Server({"bar": bar_level(3)}, flags))

    def test_promtool_accepts_them_before_and_after_a_match_that_they_count(self) -> None:
        self.assertIn("_total", complaints(b"# HELP bad Bad.\n# TYPE bad counter\nbad 1\n"))
        self.assertEqual(complaints(self.server.get("/metrics")[1]), "")

        self.server.start_bots("--count", "4", "--rooms", "2", "--level", "bar")
        during = {"tutti_players": 4, "tutti_rooms": 2, "tutti_running_matches": 2}
        wait_for("two matches", lambda: during.items() <= samples(self.server).items())
        after = {
            "tutti_matches_ended_total": 2,
            'tutti_verifications_total{verdict="witnessed"}': 2,
            "tutti_publish_queue_length": 2,
            "tutti_desyncs_total": 0,
        }
        wait_for("their results", lambda: after.items() <= samples(self.server).items())

        now = samples(self.server)
        for name in (
            "tutti_tick_duration_seconds_sum",
            "tutti_tick_lateness_seconds_count",
            'tutti_received_bytes_total{transport="udp"}',
            'tutti_sent_bytes_total{transport="tcp"}',
            'tutti_http_requests_total{route="/metrics",code="200"}',
        ):
            self.assertGreater(now[name], 0, name)
        self.assertEqual(complaints(self.server.get("/metrics")[1]), "")

    def test_the_alerts_and_the_dashboard_are_sound_and_name_only_these(self) -> None:
        alerts = ROOT / "server/deploy/monitoring/alerts.yml"
        dashboard = alerts.with_name("dashboard.json").read_text()
        queries = [q["expr"] for panel in json.loads(dashboard)["panels"] for q in panel["targets"]]
        as_rules = self.server.folder / "dashboard.yml"
        rules = [{"record": f"query{at}", "expr": query} for at, query in enumerate(queries)]
        as_rules.write_text(json.dumps({"groups": [{"name": "dashboard", "rules": rules}]}))
        command = [tool("promtool"), "check", "rules", str(alerts), str(as_rules)]
        subprocess.run(command, check=True, capture_output=True)

        served = {name.partition("{")[0] for name in samples(self.server)}
        self.assertEqual(set(re.findall(r"tutti_\w+", alerts.read_text() + dashboard)) - served, set())

    def test_the_manual_lists_exactly_these(self) -> None:
        served = re.findall(r"^# TYPE tutti_(\w+)", self.server.get("/metrics")[1].decode(), re.M)
        section = (ROOT / "docs/http.md").read_text().split("## Metrics")[1].split("\n## ")[0]
        first_cells = "".join(re.findall(r"^\|[^|]*", section, re.M))
        self.assertCountEqual(re.findall(r"`(\w+)", first_cells), served)


if __name__ == "__main__":
    unittest.main()
