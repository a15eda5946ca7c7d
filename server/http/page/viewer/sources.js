// Where a replay's bytes come from.

import { download, Refusal } from "../api.js";
import { downloadAnyBundle, hasSession } from "../console/session.js";
import { element } from "../dom.js";
import { MAX_FILE_BYTES } from "./engine.js";

/** @param {string} match */
export async function fetchMatch(match) {
  if (!/^[0-9a-f]{32}$/.test(match)) throw new Error("This link is cut short: a match's id has 32 hex digits.");
  try {
    return await download(`api/v1/matches/${match}/bundle`).catch((error) => {
      if (error.status === 404 && hasSession()) return downloadAnyBundle(match);
      throw error;
    });
  } catch (error) {
    if (!(error instanceof Refusal) || error.status !== 404) throw error;
    throw new Error("This server has no replay of that match. It may be private, still running, or no longer kept.", { cause: error });
  }
}

/** @param {File} file */
export async function readFile(file) {
  if (file.size > MAX_FILE_BYTES) {
    throw new Error(`That file has ${Math.ceil(file.size / 2 ** 20)} MiB, and the viewer takes up to ${MAX_FILE_BYTES >> 20} MiB.`);
  }
  return new Uint8Array(await file.arrayBuffer().catch(() => {
    throw new Error("That cannot be read. It may be a folder.");
  }));
}

/** @param {string} label @param {(file: File) => unknown} onFile */
export function filePicker(label, onFile) {
  const field = element("input", { type: "file", class: "unseen" });
  field.onchange = () => {
    if (field.files?.[0]) onFile(field.files[0]);
    field.value = "";
  };
  return element("label", { class: "button" }, field, label);
}
