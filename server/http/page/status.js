// The server's state, in the bar that stays at the top.

import { api } from "./api.js";
import { byId, show } from "./dom.js";

/** The latest that was heard. @type {Status | null} */
export let status = null;

/** @param {string} text @param {"good" | "warn"} tone */
function showState(text, tone) {
  byId("state").className = `tag ${tone}`;
  document.body.classList.toggle("troubled", tone === "warn");
  show(byId("state"), text);
}

export async function refreshStatus() {
  /** @type {Status | null} */
  const heard = await api("status").catch(() => null);
  if (!heard) return showState("Unreachable: this may be out of date", "warn");
  status = heard;
  show(byId("name"), heard.name);
  show(byId("version"), `Tutti ${heard.version}`);
  if (!heard.healthy) return showState("Not responding", "warn");
  if (heard.phase === "serving") return showState("Online", "good");
  return showState(heard.phase === "stopping" ? "Shutting down" : "Closed to new matches", "warn");
}

export function gameAddress() {
  const host = status?.public_host || location.hostname;
  return `${host.includes(":") && !host.startsWith("[") ? `[${host}]` : host}:${status?.port}`;
}

export const invite = (room = "") => `tutti://${gameAddress()}/${encodeURIComponent(room)}#${status?.identity}`;
