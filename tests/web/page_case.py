"""What the page's tests share. With TUTTI_SCREENSHOTS=DIR they leave pictures there."""

import http.client
import os
import subprocess
import threading
import unittest
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from browser import Browser
from programs import ROOT, Server, wait_for

TEST_BIN = ROOT / "build/tests/bin"
MARKUP = "<img src=x onerror=alert(1)>"
PHONE, SMALL_PHONE, DESKTOP = 390, 320, 1280
PREFIX = "/games/tutti/"


class PrefixProxy(ThreadingHTTPServer):
    """Serves a server's page under PREFIX alone, as a reverse proxy does."""

    request_queue_size = 64

    def __init__(self, server: Server) -> None:
        class Relay(BaseHTTPRequestHandler):
            def relay(self) -> None:
                if not self.path.startswith(PREFIX):
                    self.send_error(404)
                    return
                body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                link = http.client.HTTPConnection("127.0.0.1", server.http_port)
                link.request(self.command, self.path[len(PREFIX) - 1 :], body, dict(self.headers))
                with link.getresponse() as reply:
                    self.send_response_only(reply.status)
                    for name, value in reply.getheaders():
                        self.send_header(name, value)
                    self.end_headers()
                    self.wfile.write(reply.read())

            do_GET = do_POST = relay

        super().__init__(("127.0.0.1", 0), Relay)
        self.url = f"http://127.0.0.1:{self.server_port}{PREFIX}"
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def handle_error(self, request: object, client_address: object) -> None:
        """A page that is left drops its requests."""


class Actor:
    """A person in the room "main"; see stagehand.cpp."""

    def __init__(self, server: Server, key: int, name: str) -> None:
        self._heard = server.folder / f"actor-{key}"
        command = [str(TEST_BIN / "stagehand"), "act", str(server.port), str(key), name]
        with self._heard.open("w") as heard:
            self._process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=heard, bufsize=0
            )
        here = {"name": name, "room": "main"}.items()
        wait_for(
            name, lambda: any(here <= p.items() for p in server.ctl("admin", "players")["players"])
        )

    def does(self, line: str) -> None:
        assert self._process.stdin
        self._process.stdin.write(line.encode() + b"\n")

    def hears(self, words: str) -> None:
        wait_for(words, lambda: words in self._heard.read_text())

    def leave(self) -> None:
        with self._process:
            self._process.kill()


def record_flagged_runs(server: Server, level: str) -> list[str]:
    """Gives the ids of a macro's match and of its copy."""
    file = server.folder / f"levels/{level}.json"
    command: list[str | Path] = [TEST_BIN / "stagehand", "record", server.data, file]
    return subprocess.check_output(command, text=True).split()


class PageCase(unittest.TestCase):
    """Each test runs at a desktop's size, unless a subclass says otherwise."""

    width: int = DESKTOP
    is_behind_prefix = False
    server: Server
    browser: Browser
    url: str

    @classmethod
    def open_page_of(cls, server: Server) -> None:
        cls.server = cls.enterClassContext(server)
        cls.url = f"{server.url}/"
        if cls.is_behind_prefix:
            proxy = cls.enterClassContext(PrefixProxy(server))
            cls.addClassCleanup(proxy.shutdown)
            cls.url = proxy.url
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def setUp(self) -> None:
        self.browser.emulate(self.width)
        self.browser.events.clear()

    def tearDown(self) -> None:
        self.assertEqual(self.browser.reported("Runtime.exceptionThrown"), [])
        planted = "document.querySelectorAll('body b, body script, img[src=x], main i:not([class])').length"
        self.assertEqual(self.browser.value(planted), 0)

    def visit(self, address: str = "") -> None:
        self.browser.visit(self.url + address)

    def actor(self, key: int, name: str, server: Server | None = None) -> Actor:
        made = Actor(server or self.server, key, name)
        self.addCleanup(made.leave)
        return made

    def photograph(self, name: str) -> None:
        """Also checks that nothing sticks out of the page or of its section."""
        if folder := os.environ.get("TUTTI_SCREENSHOTS"):
            self.browser.screenshot(Path(folder) / f"{name}-{self.width}.png")
        sticking_out = """[...document.querySelectorAll("section *")].filter((e) =>
            e.getBoundingClientRect().right > e.closest("section").getBoundingClientRect().right
            ).map((e) => e.outerHTML)"""
        self.assertEqual(self.browser.value(sticking_out), [])
        self.assertFalse(self.browser.value("document.documentElement.scrollWidth > innerWidth"))
