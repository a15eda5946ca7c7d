// The page's end of a worker that holds one replay.

import { api, download, Refusal } from "../api.js";

export const MAX_FILE_BYTES = 64 << 20;
const PATIENCE_S = 60;
const WORKER = "viewer/worker.js";

const policy = self.trustedTypes?.createPolicy("viewer", { createScriptURL: () => WORKER });

/** @type {Promise<WebAssembly.Module> | null} */
let compiled = null;

async function fetchAndCompile() {
  const packed = new Blob([await download("viewer.wasm.gz")]).stream();
  try {
    return await WebAssembly.compile(await new Response(packed.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
  } catch {
    throw new Error("This browser cannot run the viewer, which needs WebAssembly with SIMD.");
  }
}

/** Call it early, so that it loads beside the replay. */
export function viewerModule() {
  if (!compiled) {
    compiled = fetchAndCompile();
    compiled.catch(() => { compiled = null; });
  }
  return compiled;
}

async function trustedKeys() {
  /** @type {{trusted: string[]}} */
  const { trusted } = await api("keys");
  return Uint8Array.from(trusted.join("").match(/../g) ?? [], (pair) => parseInt(pair, 16));
}

export class Engine {
  #worker = new Worker(policy?.createScriptURL(WORKER) ?? WORKER, { type: "module" });
  #timer = 0;

  /** One at a time. @template T @param {Question} question @returns {Promise<T>} */
  #ask(question) {
    return new Promise((resolve, reject) => {
      /** @param {string} sentence */
      const fail = (sentence) => {
        this.close();
        reject(new Error(`${sentence} Try \`tuttictl verify\` on your own machine.`));
      };
      this.#timer = setTimeout(() => fail(`This replay was stopped after ${PATIENCE_S} s of work.`), 1000 * PATIENCE_S);
      this.#worker.onerror = (event) => {
        event.preventDefault();
        fail(event.message ? "The viewer stopped: this replay may need over 1 GiB of memory." : "The viewer could not be loaded.");
      };
      this.#worker.onmessage = ({ data }) => {
        clearTimeout(this.#timer);
        resolve(data);
      };
      this.#worker.postMessage(question);
    });
  }

  /** The file never leaves the browser. If it lacks its level, the server is asked for that. @param {Uint8Array} file */
  async open(file) {
    const [module, trusted] = await Promise.all([viewerModule(), trustedKeys()]);
    /** @param {Uint8Array} level @returns {Promise<Opened>} */
    const openWith = (level) => this.#ask({ module, inputs: [file, level, trusted] });
    const opened = await openWith(new Uint8Array());
    if (opened.report.verdict !== "missing-level") return opened;
    try {
      return await openWith(await download(`api/v1/levels/${opened.report.header?.level}`));
    } catch (error) {
      if (error instanceof Refusal && error.status === 404) return opened;
      throw error;
    }
  }

  /** @param {number} tick @param {number} followed @returns {Promise<Picture>} */
  picture(tick, followed) { return this.#ask({ tick, followed }); }

  close() {
    clearTimeout(this.#timer);
    this.#worker.terminate();
  }
}
