// The moderator's session. It is sent in a header and is no cookie, so no other site can use it.

import { go } from "../address.js";
import { api, download, Refusal } from "../api.js";

// Several servers may share one origin, behind different prefixes.
const STORAGE_KEY = `tutti session ${location.pathname}`;

/** A browser may forbid storage, and the public views must work without. */
function storedSession() {
  try {
    return localStorage.getItem(STORAGE_KEY);
  } catch {
    return null;
  }
}

export const hasSession = () => storedSession() !== null;

/** Another window may have signed out. With no header, that does not count as a wrong guess.
 * @param {string | null} secret @returns {RequestInit} */
const bearing = (secret) => secret ? { headers: { Authorization: `Bearer ${secret}` } } : {};

function forgetSession() {
  localStorage.removeItem(STORAGE_KEY);
  go(location.hash, null, true);
}

/** @param {unknown} error @returns {never} */
function endIfRefused(error) {
  if (error instanceof Refusal && error.status === 401) forgetSession();
  throw error;
}

/** @template T @param {string} path @returns {Promise<T>} */
export const look = (path) => api(`moderation/${path}`, bearing(storedSession())).catch(endIfRefused);

/** @template T @param {string} path @param {object} fields @returns {Promise<T>} */
export const post = (path, fields) =>
  api(`moderation/${path}`, { ...bearing(storedSession()), method: "POST", body: JSON.stringify(fields) })
    .catch(endIfRefused);

/** Private matches too. @param {string} match */
export const downloadAnyBundle = (match) =>
  download(`api/v1/moderation/matches/${match}/bundle`, bearing(storedSession())).catch(endIfRefused);

/** @param {string} secret A token, or a link's. */
export async function signIn(secret) {
  if (!/^[0-9a-f]{64}$/.test(secret)) throw new Error("A token, like the end of a link, has 64 hex digits.");
  /** @type {{session: string}} */
  const answer = await api("moderation/sign-in", { ...bearing(secret), method: "POST", body: "{}" });
  localStorage.setItem(STORAGE_KEY, answer.session);
}

export async function signOut() {
  try {
    await post("sign-out", {});
  } finally {
    forgetSession();
  }
}
