// The audit log, from which a decision can be undone.

import { actions, element, quiet, section, strangersText, tag } from "../dom.js";
import { PagedList } from "../paged_list.js";
import { ago, watchAddress } from "../parts.js";
import { deedButton } from "./deciding.js";
import { look } from "./session.js";

const UNDOABLE = ["clear", "strike", "ban", "unban", "trust", "withdraw", "purge"];

/** @param {Decision} decision */
function drawSubject({ action, subject }) {
  const [, match, slot] = subject.match(/^([0-9a-f]{32}):(\d+)$/) ?? [];
  if (match) return element("a", { href: watchAddress(match, { slot }) }, `run ${match.slice(0, 12)}:${slot}`);
  const [, key, rest] = subject.match(/^([0-9a-f]{64})(.*)$/) ?? [];
  if (!key || action === "trust" || action === "withdraw") return strangersText(subject);
  return element("a", { href: `#dossier/${key}` }, strangersText(key.slice(0, 16) + rest));
}

/** @param {Decision} decision @param {() => unknown} onDone */
export function drawDecision(decision, onDone) {
  const { number, action, until, undone } = decision;
  return element("article", { class: "case entry" },
    element("div", {},
      element("p", { class: "line" },
        element("strong", {}, decision.undoes ? `undo ${decision.undoes}` : action), drawSubject(decision),
        undone && tag("undone")),
      element("bdi", { class: "said" }, decision.reason),
      quiet(`${number} · `, strangersText(decision.who), " · ", ago(decision.at),
        until !== null && ` · until ${new Date(1000 * until).toLocaleString()}`)),
    UNDOABLE.includes(action) && !undone && actions(deedButton({
      label: "Undo", whom: `${action} ${number}`, route: "decisions", fields: { action: "undo", target: number },
      effect: "What was in force before it holds again.",
    }, onDone)));
}

export function auditView() {
  /** @type {PagedList<Decision, Paged & {decisions: Decision[]}>} */
  const log = new PagedList({
    path: "audit", ask: look, items: (page) => page.decisions, id: (decision) => decision.number,
    draw: (shown) => shown.map((decision) => drawDecision(decision, () => log.turn())),
    ifEmpty: "Nothing has been decided yet.",
  });
  return log.view("Audit log", section("Audit log", log.element));
}
