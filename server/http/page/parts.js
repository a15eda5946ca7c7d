// The links and columns that several views share.

import { queryText } from "./address.js";
import { element, linkButton, quiet, strangersText, tag } from "./dom.js";
import { clock, percent, rules, span } from "./words.js";

/** @param {number} unixTime */
export function ago(unixTime) {
  const seconds = Date.now() / 1000 - unixTime;
  const title = new Date(1000 * unixTime).toLocaleString();
  return element("span", { title }, seconds < 60 ? "just now" : `${span(seconds)} ago`);
}

/** @param {Player} player */
export function playerLink(player, place = "player") {
  return element("a", { class: "line player", href: `#${place}/${player.key}` },
    element("span", { class: "line" },
      strangersText(player.name), player.bot && tag("bot"), player.spectator && tag("watching")),
    element("code", { class: "fingerprint" }, player.fingerprint));
}

/** @param {string} address @param {string} title */
export const titleLink = (address, title) => element("a", { class: "line", href: address }, strangersText(title));

/** @param {string} match @param {Record<string, string | number | null | undefined>} query */
export const watchAddress = (match, query = {}) => `#watch/${match}${queryText(query)}`;

/** @type {Column<Run>[]} */
export const SCORE_COLUMNS = [
  ["Progress", "wide", (run) => percent(run.progress)],
  ["Hits", "count", (run) => run.hits],
  ["Dashes", "wide roomy", (run) => run.dashes],
  ["Replay", "file", (run) =>
    run.has_replay && linkButton("Watch", watchAddress(run.match, { slot: run.slot }), "small")],
];

/** @type {Column<Match>[]} */
export const MATCH_COLUMNS = [
  ["Level", "main", (match) =>
    [titleLink(`#match/${match.id}`, match.level_title), quiet(rules(match), " · ", ago(match.started_at))]],
  ["Players", "wide", (match) => match.players],
  ["Length", "wide roomy", (match) => clock(match.seconds)],
  ["Replay", "file", (match) => match.has_replay && linkButton("Watch", watchAddress(match.id), "small")],
];
