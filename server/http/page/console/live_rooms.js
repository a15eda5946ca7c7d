// Who is playing now, on this server and on its community's members.

import { actions, element, quiet, section, show, strangersText, tag } from "../dom.js";
import { PagedList } from "../paged_list.js";
import { playerLink } from "../parts.js";
import { refreshStatus, status } from "../status.js";
import { deedButton } from "./deciding.js";
import { look } from "./session.js";
import { moderator } from "./sign_in.js";

/** @typedef {LiveRoom & {server: ServerRooms}} PlacedRoom */

/** @type {Record<string, Omit<import("./deciding.js").Deed, "whom" | "route" | "fields">>} */
const ORDERS = {
  kick: { label: "Kick", effect: "They are disconnected and told why. They may come back.", isGrave: true },
  mute: {
    label: "Mute", effect: "They cannot chat or change their name on that server, and are told why.",
    lengths: [[1800, "30 minutes"], [7200, "2 hours"], [86400, "a day"]],
  },
  unmute: { label: "Unmute", effect: "They can chat again." },
  say: { label: "Say", effect: "It shows in their chat, as a line from the server.", asks: "What to say" },
  end: { label: "End the match", effect: "Its runs count as far as they have come.", isGrave: true },
  close: { label: "Close the room", effect: "Its match ends, and everyone is put out of it.", isGrave: true },
  drain: { label: "Drain", effect: "Running matches finish, and no new one starts.", isGrave: true },
  resume: { label: "Resume", effect: "Matches may start again." },
};

const isOperator = () => moderator?.role === "operator";

/** @param {string} server @param {() => unknown} onDone */
const ordersFor = (server, onDone) =>
  /** @param {string} action @param {string} target @param {string} whom */
  (action, target, whom) =>
    deedButton({ ...ORDERS[action], whom, route: "orders", fields: { action, server, target } }, onDone);

/** @param {PlacedRoom} room @param {boolean} isGone @param {() => unknown} onDone */
function drawRoom(room, isGone, onDone) {
  const order = ordersFor(room.server.id, onDone);
  const state = isGone ? tag("Closed", "state") : room.playing ? tag("Playing", "good state") : tag("In the lobby", "state");
  return element("article", { class: isGone ? "case gone" : "case" },
    element("h3", { class: "line" }, strangersText(room.name), room.private && tag("private"), state),
    quiet(strangersText(room.level_title), room.server.id && [" · on ", strangersText(room.server.name)]),
    actions(order("say", room.name, room.name),
      isOperator() && [room.playing && order("end", room.name, room.name), order("close", room.name, room.name)]),
    element("ul", {}, room.players.map((player) => element("li", { class: "entry" },
      playerLink(player, "dossier"),
      actions(order(player.muted ? "unmute" : "mute", player.key, player.name),
        order("kick", player.key, player.name))))));
}

export function liveRoomsView() {
  const own = element("div", {});
  const order = ordersFor("", () => refreshStatus().then(() => rooms.refresh()));
  /** @type {PagedList<PlacedRoom, Paged & {servers: ServerRooms[]}>} */
  const rooms = new PagedList({
    path: "rooms", ask: look, grows: true,
    items: (page) => page.servers.flatMap((server) => server.rooms.map((room) => ({ ...room, server }))),
    id: (room) => `${room.server.id} ${room.name}`,
    onPage: () => show(own, actions(order("say", "", "everyone on this server"),
      isOperator() && order(status?.phase === "serving" ? "drain" : "resume", "", "this server"))),
    draw: (shown, _page, gone) => shown.map((room) => drawRoom(room, gone.has(room), () => rooms.refresh())),
    ifEmpty: "Nobody is in a room.",
  });
  return rooms.view("Rooms", section("Live rooms",
    quiet("At a community's centre, its members' rooms appear here within about ten seconds."), own, rooms.element));
}
