// Draws a level's shapes and texts. Images and post effects are left out.

import { FLOATS_PER_STROKE } from "./instance.js";

// Where the parts of a stroke lie; see shared/viewer/viewer.hpp.
const BOX = 1, GRADIENT = 7, COLORS = 10;
const ANGLED = 1, RADIAL = 2;
const LETTER_PIXELS = 64; // Browsers round tiny fonts, so text is set at this size and then scaled.
const LINE_HEIGHT = 1.2;
const MAX_LETTERS = 2000;

/** The mean of two corners' colours. @param {Float32Array} stroke @param {number} one */
function colorOf(stroke, one, other = one) {
  /** @param {number} index */
  const channel = (index) => (stroke[COLORS + 4 * one + index] + stroke[COLORS + 4 * other + index]) / 2 || 0;
  return `rgba(${255 * channel(0) | 0},${255 * channel(1) | 0},${255 * channel(2) | 0},${channel(3).toFixed(3)})`;
}

/** @param {Float32Array} stroke @param {number} one @param {number} other */
function difference(stroke, one, other) {
  let sum = 0;
  for (let index = COLORS; index < COLORS + 4; ++index) sum += Math.abs(stroke[index + 4 * one] - stroke[index + 4 * other]);
  return sum;
}

/** A canvas cannot blend four corners, so the axis that changes most stands for both.
 * @param {CanvasRenderingContext2D} context @param {Float32Array} stroke */
function paintOf(context, stroke) {
  const across = difference(stroke, 0, 1) + difference(stroke, 2, 3);
  const up = difference(stroke, 0, 2) + difference(stroke, 1, 3);
  const kind = stroke[GRADIENT];
  const turn = kind === ANGLED ? stroke[GRADIENT + 1] : 0;
  const reach = kind ? stroke[GRADIENT + 2] / 2 : 0.5;
  if (across + up === 0 || !Number.isFinite(turn + reach)) return colorOf(stroke, 0);

  const [x, y] = up > across ? [0, 0.5] : [reach * Math.cos(turn), reach * Math.sin(turn)];
  const gradient = kind === RADIAL && across >= up
    ? context.createRadialGradient(0, 0, 0, 0, 0, Math.abs(reach))
    : context.createLinearGradient(-x, -y, x, y);
  gradient.addColorStop(0, colorOf(stroke, 0, up > across ? 1 : 2));
  gradient.addColorStop(1, colorOf(stroke, up > across ? 2 : 1, 3));
  return gradient;
}

/** @param {CanvasRenderingContext2D} context @param {SceneText} text @param {number} size */
function linesAt(context, text, size) {
  const width = Math.abs(text.size[0]) * LETTER_PIXELS / size;
  const lines = [];
  for (const paragraph of text.text.slice(0, MAX_LETTERS).split("\n")) {
    const [first, ...words] = paragraph.split(" ");
    let line = first;
    for (const word of words) {
      const breaks = text.wraps && context.measureText(`${line} ${word}`).width > width;
      if (breaks) lines.push(line);
      line = breaks ? word : `${line} ${word}`;
    }
    lines.push(line);
  }
  const fits = lines.length * size * LINE_HEIGHT <= Math.abs(text.size[1]) &&
    lines.every((line) => context.measureText(line).width <= width);
  return { lines, fits, size };
}

/** @param {CanvasRenderingContext2D} context @param {SceneText} text */
function write(context, text) {
  context.font = `${LETTER_PIXELS}px system-ui, sans-serif`;
  let layout = linesAt(context, text, text.largest);
  for (let tries = 0; !layout.fits && layout.size > text.smallest && tries < 16; ++tries) {
    layout = linesAt(context, text, Math.max(text.smallest, 0.85 * layout.size));
  }
  const scale = layout.size / LETTER_PIXELS;
  const [halfWidth, halfHeight] = text.size.map((side) => Math.abs(side) / scale / 2);
  const step = LETTER_PIXELS * LINE_HEIGHT;
  const height = step * layout.lines.length;
  const x = text.across === "center" ? 0 : text.across === "left" ? -halfWidth : halfWidth;
  const top = text.down === "middle" ? -height / 2 : text.down === "top" ? -halfHeight : halfHeight - height;
  context.scale(scale, -scale);
  context.textAlign = text.across;
  context.textBaseline = "middle";
  layout.lines.forEach((line, index) => context.fillText(line, x, top + (index + 0.5) * step));
}

export class ScenePainter {
  /** @type {Path2D[]} */
  #meshes = [];

  /** Call it once for each picture, drawn or not: a mesh comes only once. @param {Picture} picture */
  learn(picture) {
    for (const corners of picture.meshes) {
      const path = new Path2D();
      for (let at = 0; at < corners.length; at += 2) path[at % 6 ? "lineTo" : "moveTo"](corners[at], corners[at + 1]);
      this.#meshes.push(path);
    }
  }

  /**
   * @param {CanvasRenderingContext2D} context @param {Picture} picture
   * @param {DOMMatrix} camera @param {boolean} showsColliders
   */
  draw(context, picture, camera, showsColliders) {
    const count = showsColliders ? picture.strokes.length / FLOATS_PER_STROKE : picture.seen;
    const { a, b, c, d, e, f } = camera;
    for (let index = 0; index < count; ++index) {
      const stroke = picture.strokes.subarray(index * FLOATS_PER_STROKE, (index + 1) * FLOATS_PER_STROKE);
      context.setTransform(a, b, c, d, e, f);
      context.transform(stroke[BOX], stroke[BOX + 1], stroke[BOX + 2], stroke[BOX + 3], stroke[BOX + 4], stroke[BOX + 5]);
      if (stroke[0] < 0) {
        context.fillStyle = colorOf(stroke, 0);
        write(context, picture.texts[-1 - stroke[0]]);
      } else {
        context.fillStyle = index < picture.seen ? paintOf(context, stroke) : "rgba(51,255,77,.55)";
        context.fill(this.#meshes[stroke[0]]);
      }
    }
  }
}
