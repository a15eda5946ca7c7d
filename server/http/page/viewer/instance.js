// One instance of shared/viewer, which shows one replay.

export const FLOATS_PER_STROKE = 26;
const BAD_DESCRIPTOR = 8;

/** The C library asks for files and an environment, and is given neither. @param {WebAssembly.Module} module */
export function instantiate(module) {
  const refusals = WebAssembly.Module.imports(module).map(({ name }) =>
    [name, () => name.startsWith("environ") ? 0 : BAD_DESCRIPTOR]);
  const instance = new WebAssembly.Instance(module, { wasi_snapshot_preview1: Object.fromEntries(refusals) });
  const calls = /** @type {ViewerExports} */ (/** @type {unknown} */ (instance.exports));
  calls._initialize();
  return calls;
}

/** @param {ViewerExports} calls */
const textOf = (calls) =>
  new TextDecoder().decode(new Uint8Array(calls.memory.buffer, calls.text(), calls.textSize()));

/**
 * @param {ViewerExports} calls
 * @param {Uint8Array[]} inputs The replay, its level, and the trusted keys end to end.
 * @returns {Opened}
 */
export function open(calls, inputs) {
  inputs.forEach((bytes, index) => {
    const start = calls.reserve(index, bytes.length); // First, since it may move the memory.
    new Uint8Array(calls.memory.buffer).set(bytes, start);
  });
  const canShow = calls.open() !== 0;
  return { canShow, report: JSON.parse(textOf(calls)) };
}

/** @param {ViewerExports} calls @param {number} tick @param {number} followed @returns {Picture} */
export function picture(calls, tick, followed) {
  calls.show(tick, followed);
  const strokes = new Float32Array(calls.memory.buffer, calls.strokes(), FLOATS_PER_STROKE * calls.strokeCount());
  return { ...JSON.parse(textOf(calls)), strokes: strokes.slice() };
}
