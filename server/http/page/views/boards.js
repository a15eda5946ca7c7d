// The list of leaderboards, and each one.

import { element, quiet, section, show, strangersText, table } from "../dom.js";
import { PagedList } from "../paged_list.js";
import { playerLink, SCORE_COLUMNS, titleLink } from "../parts.js";
import { status } from "../status.js";
import { plural } from "../words.js";

/** An edited level keeps its title, so its id tells its boards apart. @param {Board} board */
function termsOf(board) {
  const namesakes = status?.levels.filter((level) => level.title === board.level_title) ?? [];
  const isOffered = namesakes.some((level) => level.id === board.level);
  const age = namesakes.length === 0 ? "version" : isOffered ? "current version" : "other version";
  return `${board.terms} · ${age} ${board.level.slice(0, 8)}`;
}

const ownBoardsNote = () => status?.is_member &&
  quiet("These count only the matches of this server. The game shows those of its whole community.");

/** @param {{more?: string, size?: number}} extent @returns {PagedList<Board, Paged & {boards: Board[]}>} */
export const boardList = (extent = {}) => new PagedList({
  path: "boards",
  items: (page) => page.boards,
  id: (board) => board.id,
  draw: (boards) => [ownBoardsNote(), table([
    ["Level", "main", (board) => [titleLink(`#board/${board.id}`, board.level_title), quiet(termsOf(board))]],
    ["Players", "wide", (board) => board.size],
  ], boards)],
  ifEmpty: "No run is ranked yet. Be the first.",
  ...extent,
});

export function boardsView() {
  const boards = boardList();
  return boards.view("Leaderboards", section("Leaderboards", boards.element));
}

/** @param {Address} address */
export function boardView({ path }) {
  const title = element("span", { class: "line" }, "Leaderboard");
  const terms = element("div", {});
  /** @type {PagedList<Run, Paged & Board & {runs: Run[]}>} */
  const runs = new PagedList({
    path: `boards/${encodeURIComponent(path[1])}`,
    items: (page) => page.runs,
    id: (run) => `${run.match}:${run.slot}`,
    onPage: (board) => {
      show(title, strangersText(board.level_title));
      show(terms, ownBoardsNote(), quiet(`${termsOf(board)} · ${plural(board.size, "player")} · `,
        element("a", { href: `#matches?level=${board.level}` }, "its matches")));
    },
    draw: (shown) =>
      table([["#", "rank", (run) => run.rank], ["Player", "main", playerLink], ...SCORE_COLUMNS], shown),
    ifEmpty: "Nobody is on this board now.",
  });
  return runs.view("Leaderboard", section(title, terms, runs.element));
}
