// Finding a player by name, and a player's runs.

import { go, queryText } from "../address.js";
import { api } from "../api.js";
import { hasSession } from "../console/session.js";
import { element, empty, quiet, section, show, strangersText, table } from "../dom.js";
import { PagedList } from "../paged_list.js";
import { ago, playerLink, SCORE_COLUMNS, titleLink } from "../parts.js";
import { sentenceOf } from "../words.js";

/** @typedef {{players: (Player & {runs: number, last_played: number})[], has_more: boolean}} Found */

/** @param {Found} found */
const drawFound = (found) => found.players.length === 0 ? empty("Nobody of that name has played here.") : [
  table([
    ["Player", "main", playerLink],
    ["Runs", "count", (player) => player.runs],
    ["Last played", "when", (player) => ago(player.last_played)],
  ], found.players),
  found.has_more && quiet("There are more. Type more of the name."),
];

/** @param {Address} address @returns {View} */
export function playersView({ query }) {
  const name = query.get("name")?.trim() ?? "";
  const field = element("input", { type: "search", value: name, placeholder: "Part of a name", "aria-label": "Name", autofocus: "" });
  const form = element("form", { class: "actions" }, field, element("button", { class: "primary" }, "Find"));
  form.onsubmit = (event) => {
    event.preventDefault();
    go(`#players${queryText({ name: field.value.trim() })}`);
  };
  const results = element("div", { class: "rows", "aria-live": "polite" });
  if (name) {
    api(`players${queryText({ name })}`).then(
      (found) => show(results, drawFound(found)),
      (error) => show(results, element("p", { class: "problem" }, sentenceOf(error))));
  }
  return { title: "Players", content: section("Find a player", form, results) };
}

/** @param {Run} run */
const standing = (run) => run.rank
  ? element("a", { href: `#board/${run.board}` }, `rank ${run.rank}`)
  : run.struck ? "struck by a moderator" : run.status_text;

/** @param {Address} address */
export function playerView({ path }) {
  const title = element("span", { class: "line" }, "Player");
  const facts = element("div", {});
  /** @type {PagedList<Run, Paged & {key: string, fingerprint: string, runs: Run[]}>} */
  const runs = new PagedList({
    path: `players/${encodeURIComponent(path[1])}/runs`,
    items: (page) => page.runs,
    id: (run) => `${run.match}:${run.slot}`,
    onPage: (player) => {
      if (player.runs.length) show(title, strangersText(player.runs[0].name));
      show(facts, quiet(element("code", { title: player.key }, player.fingerprint),
        hasSession() && [" · ", element("a", { href: `#dossier/${player.key}` }, "as a moderator")]));
    },
    draw: (shown) => table([
      ["Level", "main", (run) =>
        [titleLink(`#match/${run.match}`, run.level_title), quiet(standing(run), " · ", ago(run.started_at))]],
      ...SCORE_COLUMNS,
    ], shown),
    ifEmpty: "This player has not finished a match here.",
  });
  return runs.view("Player", section(title, facts, runs.element));
}
