"""The Kubernetes manifests and the container file, against each other and the real server."""

import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any
from unittest import mock

from packaging_tools import DEPLOY, run
from programs import BIN, Server, bar_level, tool, wait_for


def documents(yaml: str) -> dict[str, Any]:
    """The objects of a YAML text, by kind. Of two of one kind, the first is kept."""
    lines = run(tool("yq"), "--compact-output", ".", text=yaml).splitlines()
    return {document["kind"]: document for document in map(json.loads, reversed(lines))}


class Manifests(unittest.TestCase):
    def setUp(self) -> None:
        self.scratch = Path(self.enterContext(tempfile.TemporaryDirectory()))
        texts = [file.read_text() for file in DEPLOY.glob("kubernetes/*.yaml")]
        self.kinds = documents("\n---\n".join([*texts, run(DEPLOY / "kubernetes/make-secret")]))
        self.secret = self.kinds["Secret"]["stringData"]
        self.game_server = self.kinds["Fleet"]["spec"]["template"]["spec"]
        self.fleet_pod = self.game_server["template"]["spec"]
        self.central_pod = self.kinds["StatefulSet"]["spec"]["template"]["spec"]
        self.image = (DEPLOY / "Containerfile").read_text()

    def environment_of(self, pod: Any) -> dict[str, str]:
        """What its container would see, with the secret mounted under the scratch folder."""
        (container,) = pod["containers"]
        variables = dict(re.findall(r"^ENV (\w+)=(\S+)$", self.image, re.M))
        for entry in container["env"]:
            source = entry.get("valueFrom", {}).get("secretKeyRef")
            variables[entry["name"]] = self.secret[source["key"]] if source else entry["value"]
        mounts = {mount["name"]: mount["mountPath"] for mount in container["volumeMounts"]}
        self.assertEqual(mounts["data"], variables["TUTTI_DATA"])
        secret_name = self.kinds["Secret"]["metadata"]["name"]
        for volume in pod.get("volumes", []):
            if volume.get("secret", {}).get("secretName") == secret_name:
                folder = Path(f"{self.scratch}{mounts[volume['name']]}")
                folder.mkdir(parents=True, exist_ok=True)
                for name, content in self.secret.items():
                    (folder / name).write_text(content)
                    (folder / name).chmod(volume["secret"]["defaultMode"])
        return {k: f"{self.scratch}{v}" if v.startswith("/") else v for k, v in variables.items()}

    def test_every_variable_is_a_setting_with_a_good_value(self) -> None:
        for pod in (self.fleet_pod, self.central_pod):
            # As flags, because a variable that the server does not know is merely ignored.
            variables = self.environment_of(pod).items()
            flags = [f"--set={k.removeprefix('TUTTI_').lower()}={v}" for k, v in variables]
            run(BIN / "tutti-server", "--check-config", *flags)

    def test_names_ports_and_limits_agree(self) -> None:
        variables = self.environment_of(self.fleet_pod)
        rooms, players = self.game_server["counters"]["rooms"], self.game_server["lists"]["players"]
        self.assertEqual(rooms["capacity"], int(variables["TUTTI_MAX_ROOMS"]))
        self.assertEqual(players["capacity"], int(variables["TUTTI_MAX_PLAYERS"]))
        grace = self.fleet_pod["terminationGracePeriodSeconds"]
        self.assertGreater(grace, int(variables["TUTTI_DRAIN_LIMIT_S"]) + 30)

        game_port = self.game_server["ports"][0]["containerPort"]
        http_port = self.kinds["Service"]["spec"]["ports"][0]["port"]
        said = run(BIN / "tutti-server", "--help")
        self.assertRegex(said, rf"--port .*\b{game_port}\b")
        self.assertRegex(said, rf"--http-port .*\b{http_port}\b")
        self.assertIn(f"EXPOSE {game_port}/tcp {game_port}/udp {http_port}/tcp", self.image)
        service = self.kinds["Service"]["metadata"]["name"]
        self.assertEqual(variables["TUTTI_PUBLISH_URL"], f"http://{service}:{http_port}")

        fleet = self.kinds["Fleet"]["metadata"]["name"]
        self.assertEqual(self.kinds["FleetAutoscaler"]["spec"]["fleetName"], fleet)
        for selector in self.kinds["GameServerAllocation"]["spec"]["selectors"]:
            self.assertEqual(selector["matchLabels"]["agones.dev/fleet"], fleet)

    def test_players_find_the_pods_through_the_centres_game_port(self) -> None:
        self.assertEqual(self.environment_of(self.fleet_pod)["TUTTI_LISTED"], "true")
        self.assertIn("TUTTI_PUBLIC_ADDRESS", self.environment_of(self.central_pod))
        door = documents((DEPLOY / "kubernetes/central.yaml").read_text().split("---")[1])["Service"]
        game_port = self.game_server["ports"][0]["containerPort"]
        opened = {(port["port"], port["protocol"]) for port in door["spec"]["ports"]}
        self.assertEqual(opened, {(game_port, "TCP"), (game_port, "UDP")})

    def test_an_allocation_falls_back_on_the_servers_that_an_update_left_behind(self) -> None:
        overflow = self.kinds["Fleet"]["spec"]["allocationOverflow"]["labels"]
        self.assertEqual(overflow, {"current": "false"})
        last = self.kinds["GameServerAllocation"]["spec"]["selectors"][-1]
        self.assertEqual(last["gameServerState"], "Allocated")
        self.assertNotIn("current", last["matchLabels"])

    def start(self, pod: Any, *flags: str) -> Server:
        with mock.patch.dict(os.environ, self.environment_of(pod)):
            on_loopback = ["--set", "http_bind=127.0.0.1"]
            return self.enterContext(Server({"bar": bar_level(1)}, [*on_loopback, *flags]))

    def test_a_pods_last_match_reaches_the_central_server_under_the_shared_key(self) -> None:
        central = self.start(self.central_pod)
        pod = self.start(self.fleet_pod, "--set", f"publish_url={central.url}")
        self.assertEqual(pod.key, self.secret["signing.public"])
        invite = f"tutti://127.0.0.1:{pod.port}/main#{self.secret['identity.public']}"
        command = [str(BIN / "tuttictl"), "bots", "--connect", invite, "--level", "bar"]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.STDOUT) as bots:
            wait_for("the match", lambda: "starts" in pod.log.read_text() or bots.poll())
            pod.process.terminate()
            self.assertEqual(pod.process.wait(), 0)
        verdict = run(BIN / "tuttictl", "verify", central.data / "replays", "--trust", pod.key)
        self.assertIn("witnessed", verdict)
