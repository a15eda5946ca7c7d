// All that moderators know of one player.

import { actions, element, quiet, section, show, strangersText } from "../dom.js";
import { PagedList } from "../paged_list.js";
import { drawDecision } from "./audit.js";
import { banButton } from "./deciding.js";
import { drawChat, drawReport, drawRun } from "./queue.js";
import { look } from "./session.js";

/** @param {Dossier} player @param {() => unknown} onDone */
function drawRecord({ key, fingerprint, runs, decisions, reports, chat }, onDone) {
  const name = runs[0]?.name ?? reports[0]?.accused.name ?? chat.at(-1)?.speaker.name ?? "Player";
  return [
    section(strangersText(name),
      quiet(element("code", { title: key }, fingerprint)), actions(banButton({ name, key }, onDone)),
      decisions.length ? decisions.map((one) => drawDecision(one, onDone)) : quiet("No ban, kick or mute.")),
    section("Reports", reports.length ? reports.map((one) => drawReport(one, onDone)) : quiet("None.")),
    section("Latest chat", chat.length ? drawChat(chat, "") : quiet("None is kept.")),
  ];
}

/** @param {Address} address */
export function dossierView({ path }) {
  const record = element("div", { class: "column" });
  /** @type {PagedList<ReviewedRun, Dossier>} */
  const runs = new PagedList({
    path: `players/${encodeURIComponent(path[1])}`, ask: look, items: (page) => page.runs, id: (run) => run.run,
    onPage: (player) => show(record, drawRecord(player, () => runs.turn())),
    draw: (shown) => shown.map((run) => drawRun(run, () => runs.turn())),
    ifEmpty: "They have finished no match here.",
  });
  return runs.view("Player", element("div", { class: "columns even" }, record, section("Runs", runs.element)));
}
