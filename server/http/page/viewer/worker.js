// Verifies and plays off the page's thread, where a file that never ends or eats memory can be stopped.

import { instantiate, open, picture } from "./instance.js";

/** @type {ViewerExports} */
let calls;

/** @param {MessageEvent<Question>} event */
self.onmessage = ({ data: question }) => {
  if ("module" in question) {
    calls = instantiate(question.module);
    postMessage(open(calls, question.inputs));
  } else {
    const drawn = picture(calls, question.tick, question.followed);
    postMessage(drawn, { transfer: [drawn.strokes.buffer] });
  }
};
