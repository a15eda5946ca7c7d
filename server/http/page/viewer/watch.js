// The viewer's view: #watch/MATCH?slot=&tick=&with=, or #watch for a file of one's own.

import { go } from "../address.js";
import { banButton, rulingButtons } from "../console/deciding.js";
import { hasSession } from "../console/session.js";
import { actions, element, linkButton, quiet, section, show, strangersText } from "../dom.js";
import { watchAddress } from "../parts.js";
import { rules, sentenceOf } from "../words.js";
import { Comparison } from "./comparing.js";
import { Controls } from "./controls.js";
import { Engine, viewerModule } from "./engine.js";
import { drawFlags, drawHits, drawVerdict } from "./findings.js";
import { Projector } from "./projector.js";
import { fetchMatch, filePicker, readFile } from "./sources.js";

/** @type {File | null} */
let chosenFile = null;

/** @param {File} file */
export function watchFile(file) {
  chosenFile = file;
  go("#watch", null, location.hash === "#watch");
}

/** A link names a player by slot or by key, and a time by tick or by flag.
 * @param {Inspection} report @param {URLSearchParams} query */
function startOf(report, query) {
  const asked = query.has("player")
    ? report.players.findIndex((player) => player.key === query.get("player"))
    : Number(query.get("slot"));
  const slot = report.players[asked] ? asked : 0;
  const flag = report.flags.find((one) => one.slot === slot && one.kind === query.get("flag"));
  return { slot, isAbsent: asked !== slot, tick: query.has("tick") ? parseInt(query.get("tick") ?? "", 10) || 0 : flag?.ticks[0] };
}

/** @param {string} match @param {import("./projector.js").Showing} showing */
function drawModerating(match, { report, slot }) {
  const player = report.players[slot];
  return actions(rulingButtons({ name: player.name, run: `${match}:${slot}` }, () => {}),
    banButton(player, () => {}), linkButton("History", `#dossier/${player.key}`, "small"));
}

class Screening {
  #engine = new Engine();
  #closing = new AbortController();
  #verdict = element("div", { id: "verdict", "aria-live": "polite" }, quiet("Verifying in your browser…"));
  #heading = element("span", { class: "line" }, "Replay");
  #main = section(this.#heading, this.#verdict);
  #aside = element("div", { class: "column" });
  element = element("div", { class: "columns screening" }, this.#main, this.#aside);

  /** @param {Promise<Uint8Array>} file @param {string | null} match @param {URLSearchParams} query */
  constructor(file, match, query) {
    viewerModule();
    file.then((bytes) => this.#engine.open(bytes)).then(({ report, canShow }) => {
      if (this.#closing.signal.aborted) return;
      if (match && report.header && report.header.match !== match) throw new Error("The server sent another match.");
      show(this.#verdict, drawVerdict(report));
      if (report.header) show(this.#heading, strangersText(report.header.level_title));
      if (canShow) this.#start(report, match, query);
    }).catch((error) => this.#fail(error));
  }

  /** @param {unknown} error */
  #fail(error) {
    if (!this.#verdict.querySelector(".verdict")) show(this.#verdict);
    this.#verdict.append(element("p", { class: "problem", role: "alert" }, sentenceOf(error)));
  }

  /** @param {Inspection} report @param {string | null} match @param {URLSearchParams} query */
  #start(report, match, query) {
    const { slot, isAbsent, tick } = startOf(report, query);
    const projector = new Projector({ engine: this.#engine, report, slot });
    const comparison = new Comparison(projector);
    const here = () => watchAddress(match ?? "", { slot: projector.main.slot, tick: projector.tick, with: comparison.run });
    const controls = new Controls(projector, match ? () => new URL(here(), location.href).href : null);
    const followed = element("div", {});
    const showFollowed = () => {
      controls.showFollowed();
      show(followed, isAbsent && element("p", { class: "problem" }, "The player that the link names did not play in this match."),
        drawHits(projector), match && hasSession() && !isAbsent && drawModerating(match, projector.main));
    };
    let addressTimer = 0; // Browsers limit how often the address may change.
    projector.onPicture = (picture) => controls.showPicture(picture);
    projector.onFailure = (error) => this.#fail(error);
    projector.onRest = () => {
      showFollowed();
      clearTimeout(addressTimer);
      if (match) addressTimer = setTimeout(() => history.replaceState(null, "", here()), 200);
    };
    showFollowed();
    projector.seek(tick ?? 0);
    projector.isPlaying = tick === undefined && !matchMedia("(prefers-reduced-motion)").matches;
    if (query.has("with")) comparison.open(query.get("with") ?? "");

    const { signal } = this.#closing;
    addEventListener("keydown", (event) => controls.onKey(event), { signal });
    addEventListener("resize", () => projector.redraw(), { signal });
    signal.onabort = () => {
      clearTimeout(addressTimer);
      comparison.close();
      projector.close();
    };
    this.#verdict.before(projector.stage.canvas, controls.element);
    show(this.#aside, section("Verdict", this.#verdict, report.header && quiet(
      `${rules(report.header)} · seed ${report.header.seed}`,
      match && [" · ", element("a", { href: `#match/${match}` }, "the match")])),
    drawFlags(projector), section("The followed player", followed), comparison.element);
  }

  close() {
    this.#closing.abort();
    this.#engine.close();
  }
}

/** @param {Address} address @returns {View} */
export function watchView({ path, query }) {
  const file = path[1] ? fetchMatch(path[1]) : chosenFile && readFile(chosenFile);
  const screening = file && new Screening(file, path[1] || null, query);
  const opener = !path[1] && section("Watch a file",
    quiet("Drop a replay or a bundle anywhere on this page. Your browser verifies it, and it is not uploaded."),
    actions(filePicker("Choose a file", watchFile)));
  return { title: "Viewer", content: [screening?.element, opener], close: () => screening?.close() };
}
