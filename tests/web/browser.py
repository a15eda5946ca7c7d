"""Drives headless Chromium through its debugging pipe, which needs no driver."""

import base64
import json
import os
import socket
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from programs import PATIENCE_S, tool, wait_for

FLAGS = (
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--hide-scrollbars",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--remote-debugging-pipe",
)

# An answer from the server may shift the page between aiming and clicking. A click that lands on
# anything else is swallowed, so that it does nothing and can be made again.
AIM = """(selector, words) => {
    const target = [...document.querySelectorAll(selector)].find((e) => e.textContent.includes(words));
    if (!target) return null;
    let outcome = "missed";
    const judge = (event) => {
        if (target.contains(event.target) && target.textContent.includes(words)) {
            outcome = "hit";
        } else if (outcome === "missed") {
            event.preventDefault();
            event.stopPropagation();
        }
    };
    addEventListener("click", judge, true);
    globalThis.endAim = () => {
        removeEventListener("click", judge, true);
        return outcome;
    };
    target.scrollIntoView({block: "center"});
    const box = target.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
}"""


class Browser:
    """One tab. `events` holds all that the browser has reported so far."""

    def __init__(self) -> None:
        self.events: list[Any] = []
        self._folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self.downloads = Path(self._folder.name) / "downloads"
        command = [tool("chromium"), *FLAGS, f"--user-data-dir={self._folder.name}/profile"]
        if os.geteuid() == 0:
            command.append("--no-sandbox")  # It does not start as root otherwise.
        self._pipe, theirs = socket.socketpair()
        self._pipe.settimeout(PATIENCE_S)
        with theirs:  # It reads descriptor 3 and writes 4.
            shell = ["sh", "-c", 'exec "$@" 3<&0 4<&0 </dev/null >/dev/null 2>&1', "sh"]
            self._process = subprocess.Popen([*shell, *command], stdin=theirs.fileno())
        self._received = b""
        self._calls = 0
        self._tab: dict[str, str] = {}

        self.call("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(self.downloads))
        target = self.call("Target.createTarget", url="about:blank")
        self._tab = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in ("Log", "Runtime", "Network"):
            self.call(f"{domain}.enable")

    def call(self, method: str, **params: Any) -> Any:
        self._calls += 1
        request = {"id": self._calls, "method": method, "params": params, **self._tab}
        self._pipe.sendall(json.dumps(request).encode() + b"\0")
        while (message := self._receive()).get("id") != self._calls:
            self.events.append(message)
        if "error" in message:
            raise RuntimeError(f"{method}: {message['error']}")
        return message["result"]

    def _receive(self) -> Any:
        while b"\0" not in self._received:
            if not (more := self._pipe.recv(1 << 20)):
                raise ConnectionError("Chromium has ended")
            self._received += more
        message, self._received = self._received.split(b"\0", 1)
        return json.loads(message)

    def reported(self, method: str) -> list[Any]:
        return [event["params"] for event in self.events if event.get("method") == method]

    def value(self, expression: str) -> Any:
        answer = self.call(
            "Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True
        )
        if "exceptionDetails" in answer:
            raise RuntimeError(answer["result"].get("description"))
        return answer["result"].get("value")

    def texts(self, selector: str) -> list[str]:
        """Of each element that matches, once there is one."""
        found = f"[...document.querySelectorAll({json.dumps(selector)})].map((e) => e.textContent)"
        return wait_for(selector, lambda: [str(text) for text in self.value(found)])

    def sees(self, words: str, selector: str = "body") -> None:
        """Waits until some element that matches holds these words."""
        try:
            wait_for(words, lambda: any(words in text for text in self.texts(selector)))
        except TimeoutError as error:
            raise AssertionError(
                f"no '{words}' in: {self.value('document.body.innerText')}"
            ) from error

    def click(self, selector: str, words: str = "", times: int = 1) -> None:
        """With the mouse, so that what is covered or off the page cannot be clicked."""
        self.sees(words, selector)
        x, y = wait_for(f"a click on {selector} {words}", lambda: self._try_click(selector, words))
        for _ in range(times - 1):
            self._click_at(x, y)

    def _try_click(self, selector: str, words: str) -> tuple[float, float] | None:
        """Gives the place of the click, unless the target had moved from there by then."""
        place = self.value(f"({AIM})({json.dumps(selector)}, {json.dumps(words)})")
        if not place:
            return None
        self._click_at(*place)
        return None if self.value("globalThis.endAim?.() === 'missed'") else place

    def _click_at(self, x: float, y: float) -> None:
        for step in ("mousePressed", "mouseReleased"):
            self.call("Input.dispatchMouseEvent", type=step, x=x, y=y, button="left", clickCount=1)

    def press(self, key: str) -> None:
        text = "\r" if key == "Enter" else key if len(key) == 1 else ""
        self.call("Input.dispatchKeyEvent", type="keyDown", key=key, text=text)
        self.call("Input.dispatchKeyEvent", type="keyUp", key=key)

    def enter(self, text: str) -> None:
        self.call("Input.insertText", text=text)
        self.press("Enter")

    def drop(self, file: Path) -> None:
        data = {"items": [], "files": [str(file)], "dragOperationsMask": 1}
        for step in ("dragEnter", "dragOver", "drop"):
            self.call("Input.dispatchDragEvent", type=step, x=150, y=200, data=data)

    def visit(self, url: str) -> None:
        """As in a new tab."""
        self.call("Page.navigate", url="about:blank")
        self.call("Page.navigate", url=url)
        self.texts("#places a")

    def reload(self) -> None:
        self.value("document.getElementById('places').remove()")
        self.call("Page.reload")
        self.texts("#places a")

    def emulate(self, width: int, scheme: str = "light") -> None:
        screen = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
        self.call("Emulation.setDeviceMetricsOverride", **screen)
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        self.call("Emulation.setEmulatedMedia", features=features)

    def screenshot(self, file: Path) -> None:
        self.value("scrollTo(0, 0)")
        clip = {**self.call("Page.getLayoutMetrics")["cssContentSize"], "scale": 1}
        shot = self.call("Page.captureScreenshot", clip=clip, captureBeyondViewport=True)
        file.write_bytes(base64.b64decode(shot["data"]))

    def close(self) -> None:
        self._process.terminate()
        self._process.wait()
        self._pipe.close()
        self._folder.cleanup()
