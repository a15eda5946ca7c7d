// Shows the view that the address names, and keeps it fresh.

import { changedAddress, currentAddress } from "./address.js";
import { auditView } from "./console/audit.js";
import { dossierView } from "./console/dossier.js";
import { liveRoomsView } from "./console/live_rooms.js";
import { flagsView, reportsView } from "./console/queue.js";
import { hasSession } from "./console/session.js";
import { forModerators, linkView } from "./console/sign_in.js";
import { byId, element, quiet, section, show } from "./dom.js";
import { refreshStatus, status } from "./status.js";
import { watchFile, watchView } from "./viewer/watch.js";
import { boardsView, boardView } from "./views/boards.js";
import { homeView, roomsView } from "./views/home.js";
import { matchesView, matchView } from "./views/matches.js";
import { playersView, playerView } from "./views/players.js";

const REFRESH_MS = 4000;

/** @type {Map<string, (address: Address) => View>} */
const VIEWS = new Map(Object.entries({
  "": homeView,
  rooms: roomsView,
  boards: boardsView,
  board: boardView,
  matches: matchesView,
  match: matchView,
  players: playersView,
  player: playerView,
  watch: watchView,
  "sign-in": linkView,
  console: forModerators(flagsView),
  reports: forModerators(reportsView),
  live: forModerators(liveRoomsView),
  audit: forModerators(auditView),
  dossier: forModerators(dossierView),
}));

/** Each is a label, and the views that belong to it, of which it leads to the first. */
const PLACES = [
  ["Boards", "boards", "board"],
  ["Matches", "matches", "match"],
  ["Players", "players", "player"],
  ["Viewer", "watch"],
  ["Console", "console", "reports", "live", "audit", "dossier"],
];

/** @returns {View} */
const lostView = () => ({ title: "Not found", content: section("Not found", quiet("There is nothing at this address.")) });

/** @type {View | null} */
let view = null;
let shownPlace = "";

/** @param {string} current */
function showPlaces(current) {
  show(byId("places"), PLACES.filter(([label]) => label !== "Console" || hasSession()).map(([label, ...names]) =>
    element("a", { href: `#${names[0]}`, "aria-current": String(names.includes(current)) }, label)));
}

function followAddress() {
  const place = `${changedAddress({ after: null })} ${hasSession()}`;
  if (view?.turn && place === shownPlace) return void view.turn();
  const isFirst = view === null;
  const address = currentAddress();
  shownPlace = place;
  view?.close?.();
  document.querySelector("dialog")?.close();
  view = (VIEWS.get(address.path[0]) ?? lostView)(address);
  byId("view").replaceChildren();
  show(byId("view"), view.content);
  showPlaces(address.path[0]);
  document.title = [view.title, status?.name, "Tutti"].filter(Boolean).join(" · ");
  const first = /** @type {HTMLElement | null} */ (byId("view").querySelector("[autofocus]"));
  if (!isFirst || first) (first ?? byId("view")).focus({ preventScroll: true });
  if (!isFirst) scrollTo(0, 0);
}

async function keepFresh() {
  try {
    if (document.hidden) return;
    await refreshStatus();
    await view?.refresh?.();
  } finally {
    setTimeout(keepFresh, REFRESH_MS);
  }
}

addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  watchFile(file);
});

await refreshStatus();
addEventListener("popstate", followAddress);
followAddress();
setTimeout(keepFresh, REFRESH_MS);
