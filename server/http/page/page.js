// Draws the status page from the API. Text only ever enters the page as text nodes.

const REFRESH_MS = 5000;
const PAGE_SIZE = 10;
const MAX_BOARDS = 200;
const MAX_ROOM_NAMES = 24;

const byId = (id) => document.getElementById(id);

function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children.flat().filter((child) => child || child === 0));
  return made;
}

function button(label, onClick, enabled = true) {
  const made = element("button", { type: "button" }, label);
  made.disabled = !enabled;
  made.addEventListener("click", () => onClick(made));
  return made;
}

// <bdi> keeps right-to-left text from reordering what stands beside it.
const strangersText = (text) => element("bdi", { title: text }, text);
const quiet = (...text) => element("p", { class: "quiet" }, ...text);
const empty = (text) => element("p", { class: "empty" }, text);
const tag = (text, tone = "") => element("span", { class: `tag ${tone}` }, text);
const plural = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;

function span(seconds) {
  if (seconds < 3600) return `${Math.floor(seconds / 60)} min`;
  if (seconds < 172800) return `${Math.floor(seconds / 3600)} h`;
  return `${Math.floor(seconds / 86400)} days`;
}

function ago(unixTime) {
  const seconds = Date.now() / 1000 - unixTime;
  const title = new Date(1000 * unixTime).toLocaleString();
  return element("span", { title }, seconds < 60 ? "just now" : `${span(seconds)} ago`);
}

function clock(seconds) {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}

function rules({ mode, lives, speed }) {
  const parts = [mode, lives === 0 ? "zen" : plural(lives, "life", "lives")];
  return (speed === 1 ? parts : [...parts, `${speed}x`]).join(", ");
}

function playerLink(player) {
  return element("a", { class: "line player", href: `#player/${player.key}` },
    element("span", { class: "line" },
      strangersText(player.name), player.bot && tag("bot"), player.spectator && tag("watching")),
    element("code", { class: "fingerprint" }, player.fingerprint));
}

const matchLink = (id, title) =>
  element("a", { class: "line", href: `#match/${id}` }, strangersText(title));

function download(match, isKept) {
  const label = "Download the replay with its level";
  const href = `api/v1/matches/${match}/bundle`;
  return isKept && element("a", { class: "download", href, title: label, "aria-label": label });
}

function copyable(text, classes = "") {
  const code = element("code", { class: classes, title: text }, text);
  const copy = async (pressed) => {
    getSelection().selectAllChildren(code);
    // Plain HTTP has no clipboard API.
    if (navigator.clipboard) await navigator.clipboard.writeText(text);
    else document.execCommand("copy");
    pressed.textContent = "Copied";
  };
  return element("div", { class: "copyable" }, code, button("Copy", copy));
}

// A column is [heading, classes, what a row shows there].
function table(columns, rows) {
  const cell = (row, [, classes, show]) => {
    const shown = show(row);
    const attributes = typeof shown === "number" ? { "data-value": shown } : {};
    return element("td", { class: classes, ...attributes }, shown);
  };
  const heading = ([text, classes]) => element("th", { class: classes, scope: "col" }, text);
  return element("table", {},
    element("thead", {}, element("tr", {}, columns.map(heading))),
    element("tbody", {},
      rows.map((row) => element("tr", {}, columns.map((column) => cell(row, column))))));
}

const SCORE_COLUMNS = [
  ["Progress", "wide", (run) => `${Math.floor(1000 * run.progress) / 10}%`],
  ["Hits", "count", (run) => run.hits],
  ["Dashes", "wide roomy", (run) => run.dashes],
];
const RUN_FILE_COLUMN = ["Replay", "file", (run) => download(run.match, run.has_replay)];

async function api(path) {
  const reply = await fetch(`api/v1/${path}`, { signal: AbortSignal.timeout(2 * REFRESH_MS) });
  const content = await reply.json();
  if (!reply.ok) throw new Error(content.error);
  return content;
}

// Leaves what has not changed alone, so that a refresh takes neither focus nor selection.
function show(id, ...children) {
  const target = byId(id);
  const fresh = element(target.tagName, {}, ...children);
  if (fresh.innerHTML !== target.innerHTML) target.replaceChildren(...fresh.childNodes);
}

// A part of the page that shows one page of a list from the API.
class PagedList {
  constructor(id, draw) {
    Object.assign(this, { id, draw, path: null, offset: 0 });
  }

  open(path, draw = this.draw) {
    Object.assign(this, { path, draw, offset: 0 });
    return this.refresh();
  }

  async refresh() {
    const { path, offset } = this;
    if (!path) return;
    const content = await api(`${path}?offset=${offset}&limit=${PAGE_SIZE}`).catch((error) => error);
    if (path !== this.path || offset !== this.offset) return;
    if (content instanceof Error) show(this.id, empty(content.message));
    else show(this.id, this.draw(content), this.pager(content.has_more));
  }

  pager(hasMore) {
    const turn = (pages) => () => {
      this.offset += pages * PAGE_SIZE;
      this.refresh();
    };
    return (hasMore || this.offset > 0) && element("nav", { class: "pager" },
      element("span", { class: "quiet" }, `Page ${1 + this.offset / PAGE_SIZE}`),
      button("Previous", turn(-1), this.offset > 0),
      button("Next", turn(1), hasMore));
  }
}

function drawRoom(room) {
  const unnamed = room.players.length - MAX_ROOM_NAMES;
  const state = room.playing ? tag("Playing", "good state") : tag("In the lobby", "state");
  return element("article", { class: "room" },
    element("h3", { class: "line" }, strangersText(room.name), room.locked && tag("password"), state),
    !room.locked && element("p", { class: "quiet line" }, strangersText(room.level_title)),
    quiet(`${room.locked ? "Private" : rules(room)} · ${room.members} of ${room.capacity}`),
    element("ul", {},
      room.players.slice(0, MAX_ROOM_NAMES).map((player) => element("li", {}, playerLink(player))),
      unnamed > 0 && element("li", { class: "quiet" }, `and ${unnamed} more`)));
}

const rooms = new PagedList("rooms", (content) =>
  content.rooms.length ? content.rooms.map(drawRoom) : empty("No rooms yet. Join and open one."));

const board = new PagedList("board", (content) => table([
  ["#", "rank", (run) => run.rank],
  ["Player", "main", playerLink],
  ...SCORE_COLUMNS,
  RUN_FILE_COLUMN,
], content.runs));

const matches = new PagedList("matches", (content) => content.matches.length ? table([
  ["Level", "main", (match) => [matchLink(match.id, match.level_title), quiet(rules(match))]],
  ["Players", "wide", (match) => match.players],
  ["Length", "wide roomy", (match) => clock(match.seconds)],
  ["Started", "when", (match) => ago(match.started_at)],
  ["Replay", "file", (match) => download(match.id, match.has_replay)],
], content.matches) : empty("No match has been played yet."));

const detail = new PagedList("detail");
const detailTitle = (...title) => element("h2", { id: "details-title", class: "line" }, ...title);

function drawMatch(match) {
  return [
    detailTitle(strangersText(match.level_title)),
    quiet(`${rules(match)} · seed ${match.seed} · ${clock(match.seconds)} · `, ago(match.started_at)),
    table([["#", "rank", (run) => run.place || "–"], ["Player", "main", playerLink], ...SCORE_COLUMNS],
      match.runs),
  ];
}

function drawPlayer(player) {
  const standing = (run) => run.rank ? `rank ${run.rank}` : run.status_text;
  const level = (run) =>
    [matchLink(run.match, run.level_title), quiet(standing(run), " · ", ago(run.started_at))];
  return [
    detailTitle(strangersText(player.runs[0]?.name ?? "Player")),
    quiet(element("code", { title: player.key }, player.fingerprint)),
    player.runs.length
      ? table([["Level", "main", level], ...SCORE_COLUMNS, RUN_FILE_COLUMN], player.runs)
      : empty("This player has not finished a match here."),
  ];
}

async function followAddress() {
  const [, kind, id] = location.hash.match(/^#(player|match)\/([0-9a-f]+)$/) ?? [];
  if (kind === "player") await detail.open(`players/${id}/runs`, drawPlayer);
  else if (kind === "match") await detail.open(`matches/${id}`, drawMatch);
  if (!kind) byId("details").close();
  else if (!byId("details").open) byId("details").showModal();
}

function showState(text, tone) {
  byId("state").className = `tag ${tone}`;
  show("state", text);
}

const publicHost = ({ public_host: host }) => host.includes(":") ? `[${host}]` : host;

function showStatus(status) {
  document.title = `${status.name} · Tutti`;
  show("name", status.name);
  byId("own-boards").hidden = !status.is_member;
  show("motd", status.message_of_the_day);
  show("version", `Tutti ${status.version}`);
  if (!status.healthy) showState("Not responding", "warn");
  else if (status.phase !== "serving") showState("Closed to new matches", "warn");
  else showState("Online", "good");

  const figure = (name, ...value) =>
    element("div", {}, element("dt", {}, name), element("dd", {}, ...value));
  show("figures",
    figure("Players", status.players, element("small", {}, ` of ${status.max_players}`)),
    figure("Rooms", status.rooms),
    figure("Matches", status.running_matches),
    figure("Up for", span(status.uptime_seconds)));

  const address = `${publicHost(status) || location.hostname}:${status.port}`;
  show("join",
    quiet("Paste this invite into “Join a game”:"),
    copyable(`tutti://${address}/#${status.identity}`),
    quiet("Or from a terminal:"),
    copyable(`tutti --connect ${address}`, "whole"),
    status.has_password && quiet("This server asks for a password."));
}

async function refreshBoards() {
  const { boards } = await api(`boards?limit=${MAX_BOARDS}`);
  const choice = byId("boards");
  const chosen = choice.value;
  // An <option> can hold no <bdi>; these two characters do the same.
  const label = (each) => `\u2068${each.level_title}\u2069 · ${each.terms}`;
  show("boards", boards.map((each) => element("option", { value: each.id }, label(each))));
  choice.value = (boards.find((each) => each.id === chosen) ?? boards[0])?.id;
  choice.hidden = boards.length === 0;
  if (choice.hidden) show("board", empty("No run is ranked yet. Be the first."));
  else await (choice.value === chosen ? board.refresh() : board.open(`boards/${choice.value}`));
}

async function refresh() {
  try {
    showStatus(await api("status"));
  } catch {
    showState("Unreachable", "warn");
    return;
  }
  await Promise.all([
    rooms.refresh(),
    matches.refresh(),
    refreshBoards().catch((error) => show("board", empty(error.message))),
  ]);
}

rooms.path = "rooms";
matches.path = "matches";
byId("boards").addEventListener("change", (event) => board.open(`boards/${event.target.value}`));
byId("close").addEventListener("click", () => byId("details").close());
byId("details").addEventListener("close", () => history.replaceState(null, "", location.pathname));
addEventListener("hashchange", followAddress);
setInterval(() => document.hidden || refresh(), REFRESH_MS);
refresh();
followAddress();
