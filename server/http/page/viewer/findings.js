// What verifying found, in plain words: the verdict, the flags and the hits.

import { actions, button, element, quiet, section, strangersText } from "../dom.js";
import { FLAG_TITLES, moment, plural } from "../words.js";

/** @typedef {import("./projector.js").Projector} Projector */

const MAX_LISTED = 100;
const HOLDS = "Your browser played every input again, and got the same result.";

/** @param {Inspection} report @returns {[string, string, string]} A tone, a heading and a sentence. */
function verdictInWords({ verdict, reason, signer }) {
  switch (verdict) {
    case "witnessed":
      return ["good", "Verified, and witnessed", `${HOLDS} A server that this one trusts signed that the inputs arrived live.`];
    case "consistent":
      return ["warn", "Verified, but not witnessed", signer
        ? `${HOLDS} This server does not trust the key that signed it, so it may not have been played live.`
        : `${HOLDS} Nobody signed it, so it may not have been played live.`];
    case "incomplete": return ["warn", "Cut short", `It holds as far as it goes, but ${reason}.`];
    case "mismatch": return ["bad", "Not genuine", `Its inputs do not give what it claims: ${reason}.`];
    case "bad-signature": return ["bad", "Not genuine", "It was changed after it was signed."];
    case "missing-level": return ["bad", "Its level is missing", `This server lacks the level, and ${reason}. A bundle from \`tuttictl pack\` holds both.`];
    case "unsupported": return ["bad", "From a newer Tutti", `This server's viewer cannot read it: ${reason}.`];
    default: return ["bad", "Damaged, or not a replay", `It cannot be read: ${reason}.`];
  }
}

/** @param {Inspection} report */
export function drawVerdict(report) {
  const [tone, heading, sentence] = verdictInWords(report);
  return element("div", { class: `verdict ${tone}`, "data-verdict": report.verdict },
    element("strong", {}, heading), element("p", {}, sentence),
    report.signer && quiet("Signed by ", element("code", {}, report.signer)));
}

/** @param {Projector} projector */
export function drawFlags(projector) {
  const { flags, players } = projector.main.report;
  return flags.length > 0 && section("Flags", quiet("A flag is a reason to look, and no verdict."),
    flags.slice(0, MAX_LISTED).map((flag) => element("article", { class: "case" },
      element("p", { class: "line" },
        element("strong", {}, FLAG_TITLES[flag.kind] ?? flag.kind), strangersText(players[flag.slot].name)),
      quiet(flag.message),
      actions(flag.ticks.map((tick) => button(moment(tick), () => projector.stopAt(tick, flag.slot), "small"))))));
}

/** @param {Projector} projector */
export function drawHits(projector) {
  const { report, slot } = projector.main;
  const hits = report.hits.filter((hit) => hit.slot === slot);
  return [
    quiet(strangersText(report.players[slot].name), ` took ${plural(report.players[slot].hits, "hit")}.`,
      hits.length > MAX_LISTED && ` These are the first ${MAX_LISTED}.`),
    // The picture of a tick is the one after it has run.
    element("ul", { class: "hits" }, hits.slice(0, MAX_LISTED).map((hit) => element("li", { class: "line quiet" },
      button(moment(hit.tick), () => projector.stopAt(hit.tick + 1), "small"), "by object", strangersText(hit.hazard)))),
  ];
}
