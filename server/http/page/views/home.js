// The first view: how to join, who is playing, and the latest results.

import { actions, button, copy, copyable, element, linkButton, quiet, section, show, strangersText, tag } from "../dom.js";
import { PagedList } from "../paged_list.js";
import { playerLink } from "../parts.js";
import { gameAddress, invite, status } from "../status.js";
import { rules, span } from "../words.js";
import { boardList } from "./boards.js";
import { matchList } from "./matches.js";

const MAX_ROOM_NAMES = 24;

/** @param {Room} room @param {boolean} isGone */
function drawRoom(room, isGone) {
  const unnamed = room.players.length - MAX_ROOM_NAMES;
  const state = room.playing ? tag("Playing", "good state") : tag("In the lobby", "state");
  return element("article", { class: isGone ? "room gone" : "room" },
    element("h3", { class: "line" },
      strangersText(room.name), room.locked && tag("password"), isGone ? tag("Closed", "state") : state),
    !room.locked && element("p", { class: "quiet line" }, strangersText(room.level_title)),
    quiet(`${room.locked ? "Private" : rules(room)} · ${room.members} of ${room.capacity}`),
    actions(linkButton("Join", invite(room.name), "small"),
      button("Copy invite", (pressed) => copy(invite(room.name), pressed), "small")),
    element("ul", {},
      room.players.slice(0, MAX_ROOM_NAMES).map((player) => element("li", {}, playerLink(player))),
      unnamed > 0 && element("li", { class: "quiet" }, `and ${unnamed} more`)));
}

/** @param {{more?: string, size?: number}} extent @returns {PagedList<Room, Paged & {rooms: Room[]}>} */
const roomList = (extent = {}) => new PagedList({
  path: "rooms",
  items: (page) => page.rooms,
  id: (room) => room.name,
  draw: (rooms, _page, gone) => rooms.map((room) => drawRoom(room, gone.has(room))),
  ifEmpty: "No rooms yet. Join and open one.",
  grows: true,
  ...extent,
});

export function roomsView() {
  const rooms = roomList();
  return rooms.view("Rooms", section("Rooms", rooms.element));
}

/** @param {Status} now */
function drawHeading(now) {
  /** @param {string} name @param {Child[]} value */
  const figure = (name, ...value) => element("div", {}, element("dt", {}, name), element("dd", {}, ...value));
  return [
    element("h1", { dir: "auto" }, now.name),
    element("p", { class: "motd", dir: "auto" }, now.message_of_the_day),
    element("dl", { id: "figures" },
      figure("Players", now.players, element("small", {}, ` of ${now.max_players}`)),
      figure("Rooms", now.rooms),
      figure("Matches", now.running_matches),
      figure("Up for", span(now.uptime_seconds))),
  ];
}

/** @param {Status} now */
const drawJoining = (now) => [
  quiet("Paste this invite into “Join a game”:"),
  copyable(invite()),
  quiet("Or from a terminal:"),
  copyable(`tutti --connect ${gameAddress()}`, "whole"),
  now.has_password && quiet("This server asks for a password."),
];

/** @returns {View} */
export function homeView() {
  const heading = element("div", {});
  const joining = element("div", { id: "join" });
  const lists = [
    roomList({ more: "#rooms", size: 10 }),
    boardList({ more: "#boards", size: 5 }),
    matchList({}, { more: "#matches", size: 8 }),
  ];
  const drawStatus = () => {
    if (!status) return;
    show(heading, drawHeading(status));
    show(joining, drawJoining(status));
  };
  drawStatus();
  return {
    title: "",
    content: [heading, element("div", { class: "columns" },
      element("div", { class: "column" }, section("Join", joining), section("Rooms", lists[0].element)),
      element("div", { class: "column" },
        section("Leaderboards", lists[1].element), section("Recent matches", lists[2].element)))],
    refresh: () => {
      drawStatus();
      return Promise.all(lists.map((list) => list.refresh()));
    },
  };
}
