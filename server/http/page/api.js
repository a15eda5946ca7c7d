// Asking the server. Every address is relative, so the page works behind a path prefix.

const PATIENCE_MS = 10_000;
const DOWNLOAD_PATIENCE_MS = 120_000;

export class Refusal extends Error {
  /** @param {number} status @param {string} sentence */
  constructor(status, sentence) {
    super(sentence);
    this.status = status;
  }
}

/** @param {string} path @param {RequestInit} options */
async function ask(path, options, patience = PATIENCE_MS) {
  const reply = await fetch(path, { ...options, signal: AbortSignal.timeout(patience) }).catch(() => {
    throw new Refusal(0, "The server cannot be reached.");
  });
  if (reply.ok) return reply;
  // A proxy's refusal is no JSON.
  const content = await reply.json().catch(() => ({}));
  throw new Refusal(reply.status, content.error ?? `The server cannot answer just now (${reply.status}).`);
}

/** @template T @param {string} path @param {RequestInit} options @returns {Promise<T>} */
export const api = async (path, options = {}) => (await ask(`api/v1/${path}`, options)).json();

/** @param {string} path @param {RequestInit} options */
export const download = async (path, options = {}) =>
  new Uint8Array(await (await ask(path, options, DOWNLOAD_PATIENCE_MS)).arrayBuffer());
