// Laying another run of the same level over the one that is watched.

import { api } from "../api.js";
import { actions, button, choice, element, labelled, quiet, section, show, strangersText } from "../dom.js";
import { percent, plural, sentenceOf } from "../words.js";
import { Engine } from "./engine.js";
import { drawVerdict } from "./findings.js";
import { fetchMatch, filePicker, readFile } from "./sources.js";

/** The best runs of the level's largest board, or of this run's own. @param {Inspection} report @param {number} slot */
async function rivalsOf({ header }, slot) {
  /** @type {{runs: Run[]} | null} */
  const own = await api(`matches/${header?.match}?limit=200`).catch(() => null);
  /** @type {{boards: Board[]}} */
  const { boards } = await api(`boards?level=${header?.level}`);
  const board = boards.find(({ id }) => id === own?.runs.find((run) => run.slot === slot)?.board) ?? boards[0];
  /** @type {{runs: Run[]}} */
  const { runs } = board ? await api(`boards/${board.id}?limit=20`) : { runs: [] };
  return runs.filter((run) => run.has_replay);
}

export class Comparison {
  /** As MATCH:SLOT, unless there is none or it is a file's. @type {string | null} */
  run = null;
  #projector;
  #asked = 0;
  #offers = element("span", {});
  #outcome = element("div", { id: "other", "aria-live": "polite" });

  /** @param {import("./projector.js").Projector} projector */
  constructor(projector) {
    this.#projector = projector;
    this.element = section("Lay another run over it",
      actions(this.#offers, filePicker("From a file", (file) => this.#load(readFile(file), 0, null))), this.#outcome);
    rivalsOf(projector.main.report, projector.main.slot).then(
      (runs) => this.#offer(runs), (error) => show(this.#offers, sentenceOf(error)));
  }

  /** @param {Run[]} runs */
  #offer(runs) {
    if (runs.length === 0) return;
    const offers = choice([["", "Choose…"], ...runs.map((run) => /** @type {[string, string]} */ (
      [`${run.match}:${run.slot}`, `${run.rank}. ${run.name}, ${percent(run.progress)}, ${plural(run.hits, "hit")}`]))], "");
    offers.onchange = () => offers.value && this.open(offers.value);
    this.#offers.replaceWith(labelled("From the leaderboard", offers));
  }

  /** @param {string} run */
  open(run) {
    const [match, slot] = run.split(":");
    this.run = run;
    this.#load(fetchMatch(match), Number(slot), run);
  }

  /** @param {Promise<Uint8Array>} file @param {number} slot @param {string | null} run */
  async #load(file, slot, run) {
    const asking = ++this.#asked;
    const engine = new Engine();
    show(this.#outcome, quiet("Verifying it…"));
    try {
      const { report, canShow } = await engine.open(await file);
      if (asking !== this.#asked) return engine.close();
      const own = this.#projector.main.report.header;
      if (report.header && report.header.level !== own?.level) throw new Error("That run is of another level.");
      if (canShow && !report.players[slot]) throw new Error("That match has no such player.");
      if (!canShow) engine.close();
      this.#set(canShow ? { engine, report, slot } : null, canShow ? run : null);
      show(this.#outcome, canShow && quiet("The white outline is ", strangersText(report.players[slot].name), ". ",
        report.header?.seed !== own?.seed && "That run had another seed, so some of what it dodged lay elsewhere."),
      drawVerdict(report), canShow && actions(button("Take it away", () => this.#set(null, null), "small")));
    } catch (error) {
      engine.close();
      if (asking !== this.#asked) return;
      this.#set(null, null);
      show(this.#outcome, element("p", { class: "problem" }, sentenceOf(error)));
    }
  }

  /** @param {import("./projector.js").Showing | null} other @param {string | null} run */
  #set(other, run) {
    this.run = run;
    this.#projector.layOver(other);
    this.#projector.onRest();
    show(this.#outcome);
  }

  close() { ++this.#asked; }
}
