// Numbers, times and rules as people read them.

export const TICKS_PER_SECOND = 60;

/** @param {number} count @param {string} one */
export const plural = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;

/** @param {number} seconds */
export function span(seconds) {
  if (seconds < 3600) return `${Math.floor(seconds / 60)} min`;
  if (seconds < 172800) return `${Math.floor(seconds / 3600)} h`;
  return `${Math.floor(seconds / 86400)} days`;
}

/** @param {number} seconds */
export const clock = (seconds) =>
  `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;

/** @param {number} tick */
export const moment = (tick) =>
  `${clock(tick / TICKS_PER_SECOND)}.${Math.floor(10 * (tick % TICKS_PER_SECOND) / TICKS_PER_SECOND)}`;

/** @param {number} progress */
export const percent = (progress) => `${Math.floor(1000 * progress) / 10}%`;

/** @param {Rules} given */
export function rules({ mode, lives, speed }) {
  const parts = [mode, lives === 0 ? "zen" : plural(lives, "life", "lives")];
  return (speed === 1 ? parts : [...parts, `${speed}x`]).join(", ");
}

/** @param {unknown} error */
export const sentenceOf = (error) => error instanceof Error ? error.message : String(error);

/** @type {Record<string, string>} */
export const FLAG_TITLES = {
  "fast-inputs": "Very fast inputs",
  "precise-dodging": "Very precise dodging",
  "filled-ticks": "Many late inputs",
  "near-copy": "Like another run",
};
