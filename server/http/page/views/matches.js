// The list of matches, and each one.

import { actions, copyable, element, linkButton, quiet, section, show, strangersText, table, tag } from "../dom.js";
import { PagedList } from "../paged_list.js";
import { ago, MATCH_COLUMNS, playerLink, SCORE_COLUMNS, watchAddress } from "../parts.js";
import { clock, rules } from "../words.js";

/**
 * @param {Record<string, string | null>} query @param {{more?: string, size?: number}} extent
 * @returns {PagedList<Match, Paged & {matches: Match[]}>}
 */
export const matchList = (query, extent = {}) => new PagedList({
  path: "matches",
  query,
  items: (page) => page.matches,
  id: (match) => match.id,
  draw: (matches) => table(MATCH_COLUMNS, matches),
  ifEmpty: "No match has been played yet.",
  ...extent,
});

/** @param {Address} address */
export function matchesView({ query }) {
  const matches = matchList({ level: query.get("level"), player: query.get("player") });
  const title = query.has("level") ? "Matches on one level" : "Matches";
  return matches.view(title, section(query.has("player") ? `${title} of one player` : title, matches.element));
}

/** @param {Match} match */
const drawSignature = (match) => [
  quiet("The key that signed this match:"),
  copyable(match.witness),
  match.has_replay && quiet("Watching checks it in your browser. To check the download with no help from this page:"),
  match.has_replay && copyable(`tuttictl verify ${match.id}.tuttireplay --trust ${match.witness}`, "whole"),
];

/** @param {Address} address */
export function matchView({ path }) {
  const title = element("span", { class: "line" }, "Match");
  const facts = element("div", {});
  const signature = element("div", { id: "signature" });
  /** @type {PagedList<Run, Paged & Match & {runs: Run[]}>} */
  const runs = new PagedList({
    path: `matches/${encodeURIComponent(path[1])}`,
    items: (page) => page.runs,
    id: (run) => run.slot,
    onPage: (match) => {
      show(title, strangersText(match.level_title));
      show(facts,
        quiet(`${rules(match)} · seed ${match.seed} · ${clock(match.seconds)} · `, ago(match.started_at)),
        match.has_replay
          ? actions(linkButton("Watch", watchAddress(match.id), "primary"),
            linkButton("Download", `api/v1/matches/${match.id}/bundle`))
          : quiet("Its replay is no longer kept."));
      show(signature, drawSignature(match));
    },
    draw: (shown) => table([
      ["#", "rank", (run) => run.place || "–"],
      ["Player", "main", (run) => [playerLink(run), run.struck && tag("struck by a moderator", "warn")]],
      ...SCORE_COLUMNS,
    ], shown),
    ifEmpty: "It has no runs to show.",
  });
  return runs.view("Match", [section(title, facts, runs.element), section("Proof", signature)]);
}
