// What waits for a moderator: flagged runs, and players' reports.

import { actions, element, linkButton, quiet, section, strangersText, tag } from "../dom.js";
import { PagedList } from "../paged_list.js";
import { ago, playerLink, watchAddress } from "../parts.js";
import { FLAG_TITLES, moment, percent, plural } from "../words.js";
import { banButton, deedButton, rulingButtons } from "./deciding.js";
import { look } from "./session.js";

const LEAD_IN_TICKS = 300; // People report what they have just seen.

/** @type {Record<string, string>} */
const CAUSES = { cheating: "Cheating", abuse: "Abuse in the chat", name: "Their name", other: "Something else" };

/** @param {ReviewedRun} run @param {ReviewedRun["flags"][number]} flag */
function drawFlag(run, flag) {
  const address = watchAddress(run.match, { slot: run.slot, flag: flag.kind, with: flag.resembles });
  const [otherMatch, otherSlot] = flag.resembles?.split(":") ?? [];
  return element("li", {},
    element("p", {}, element("strong", {}, FLAG_TITLES[flag.kind] ?? flag.kind)), quiet(flag.detail),
    run.has_replay && actions(
      linkButton(otherMatch ? "Watch both together" : "Watch the moment", address, "small primary"),
      otherMatch && linkButton("The run that it resembles", watchAddress(otherMatch, { slot: otherSlot }), "small")));
}

/** @param {ReviewedRun} run @param {() => unknown} onDone */
export function drawRun(run, onDone) {
  const state = run.struck ? tag("struck", "warn") : run.cleared ? tag("cleared", "good") : tag(run.status_text);
  return element("article", { class: "case" },
    element("h3", {}, playerLink(run, "dossier")),
    quiet(strangersText(run.level_title), ` · ${percent(run.progress)}, ${plural(run.hits, "hit")} · `,
      ago(run.started_at), " ", state),
    element("ul", {}, run.flags.map((flag) => drawFlag(run, flag))),
    actions(
      run.has_replay && !run.flags.length && linkButton("Watch", watchAddress(run.match, { slot: run.slot }), "small"),
      rulingButtons({ ...run, cleared: run.cleared || (!run.flags.length && !run.struck) }, onDone),
      banButton(run, onDone), linkButton("History", `#dossier/${run.key}`, "small")));
}

/** @param {SaidLine[]} lines @param {string} marked The key whose lines stand out. */
export const drawChat = (lines, marked) => element("ul", { class: "chat" }, lines.map((line) =>
  element("li", { class: line.speaker.key === marked ? "marked" : "" },
    element("time", {}, new Date(1000 * line.at).toLocaleTimeString([], { timeStyle: "short" })), " ",
    element("a", { href: `#dossier/${line.speaker.key}` }, strangersText(line.speaker.name)), " ",
    element("bdi", { class: "said" }, line.text))));

/** @param {PlayerReport} report @param {() => unknown} onDone */
export function drawReport(report, onDone) {
  const { accused, reporter, match } = report;
  const tick = Math.max(0, report.tick - LEAD_IN_TICKS);
  return element("article", { class: "case" },
    element("h3", {}, playerLink(accused, "dossier")),
    quiet("Reported by ", element("a", { href: `#dossier/${reporter.key}` }, strangersText(reporter.name)),
      " in ", strangersText(report.room), report.server && [" on ", strangersText(report.server)],
      " · ", ago(report.at), " ", !report.is_open && tag("settled", "good")),
    element("p", {}, element("strong", {}, CAUSES[report.cause]), report.comment && ": ",
      element("bdi", { class: "said" }, report.comment)),
    report.chat.length ? drawChat(report.chat, accused.key) : quiet("No chat from then is kept."),
    actions(
      match && linkButton(`Watch from ${moment(tick)}`, watchAddress(match, { player: accused.key, tick }), "small primary"),
      report.is_open && deedButton({
        label: "Settle", whom: accused.name, route: "decisions", fields: { action: "settle", target: report.number },
        effect: "The report leaves the queue. Nothing else happens.",
      }, onDone),
      banButton(accused, onDone), linkButton("History", `#dossier/${accused.key}`, "small")));
}

export function flagsView() {
  /** @type {PagedList<ReviewedRun, Paged & {runs: ReviewedRun[]}>} */
  const runs = new PagedList({
    path: "flagged", ask: look, items: (page) => page.runs, id: (run) => run.run,
    draw: (shown) => shown.map((run) => drawRun(run, () => runs.turn())),
    ifEmpty: "No flagged run waits.",
  });
  return runs.view("Flags", section("Flagged runs", quiet("A flag is a reason to look, and no verdict."), runs.element));
}

export function reportsView() {
  /** @type {PagedList<PlayerReport, Paged & {reports: PlayerReport[]}>} */
  const reports = new PagedList({
    path: "reports", ask: look, items: (page) => page.reports, id: (report) => report.number,
    draw: (shown) => shown.map((report) => drawReport(report, () => reports.turn())),
    ifEmpty: "No report waits.",
  });
  return reports.view("Reports", section("Reports", reports.element));
}
