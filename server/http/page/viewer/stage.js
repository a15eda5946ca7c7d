// The canvas: the camera, the level, and the players over it.

import { element } from "../dom.js";
import { ScenePainter } from "./scene_painter.js";

const COLORS = ["#2ee6ff", "#ffd633", "#5cf277", "#ff9f40", "#b18cff", "#5c9dff", "#c8f55a", "#3de0c0"];
const CLOSE_UP = 3;
const MAX_NAMES = 12;

/**
 * @typedef {object} Staging
 * @property {string[]} names
 * @property {number} followed
 * @property {boolean} isClose
 * @property {boolean} showsHitboxes
 * @property {{avatar: Avatar, name: string} | null} other
 */

export class Stage {
  canvas = element("canvas", { role: "img", "aria-label": "The replay" });
  scenery = new ScenePainter();
  #context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d", { alpha: false }));
  #unit = 1; // The canvas's pixels in one of the page's.

  /** @param {Picture} picture @param {Staging} staging */
  #camera({ center, heading: [cos, sin], size, avatars }, { isClose, followed }) {
    const { width, height } = this.canvas;
    const fit = Math.min(width / Math.abs(size[0]), height / Math.abs(size[1])) * Math.sign(size[1]);
    const [x, y] = isClose && avatars[followed] ? avatars[followed].position : center;
    const scale = isClose ? CLOSE_UP * fit : fit;
    return new DOMMatrix([scale, 0, 0, -scale, width / 2, height / 2])
      .multiply(new DOMMatrix([cos, -sin, sin, cos, 0, 0])).translate(-x, -y);
  }

  /** @param {Picture} picture @param {Staging} staging */
  draw(picture, staging) {
    const context = this.#context;
    this.#unit = Math.min(devicePixelRatio, 2);
    const width = Math.round(this.canvas.clientWidth * this.#unit);
    if (this.canvas.width !== width) Object.assign(this.canvas, { width, height: Math.round(width * 9 / 16) });
    context.resetTransform();
    context.fillStyle = `rgb(${picture.background.map((channel) => Math.round(255 * channel))})`;
    context.fillRect(0, 0, this.canvas.width, this.canvas.height);

    const camera = this.#camera(picture, staging);
    this.scenery.draw(context, picture, camera, staging.showsHitboxes);
    context.resetTransform();
    const { followed, names, other } = staging;
    const slots = [...picture.avatars.keys()].sort((one, next) => Number(one === followed) - Number(next === followed));
    if (other) this.#drawAvatar(other.avatar, picture, camera, { name: other.name, color: "#fff", isOther: true });
    for (const slot of slots) {
      const name = slot === followed || slots.length <= MAX_NAMES ? names[slot] : "";
      const hasHitbox = staging.showsHitboxes;
      this.#drawAvatar(picture.avatars[slot], picture, camera,
        { name, color: COLORS[slot % COLORS.length], hasHitbox, isFollowed: slot === followed });
    }
    if (picture.avatars[followed]) this.#drawInput(picture.avatars[followed], camera, COLORS[followed % COLORS.length], 0);
    if (other) this.#drawInput(other.avatar, camera, "#fff", 1);
  }

  /** @param {number} x @param {number} y @param {number} radius */
  #circle(x, y, radius) {
    this.#context.beginPath();
    this.#context.arc(x, y, radius, 0, 2 * Math.PI);
  }

  /**
   * @param {Avatar} avatar @param {Picture} picture @param {DOMMatrix} camera
   * @param {{name: string, color: string, hasHitbox?: boolean, isFollowed?: boolean, isOther?: boolean}} look
   */
  #drawAvatar(avatar, picture, camera, look) {
    if (avatar.status === "out" && !look.isFollowed) return;
    const context = this.#context;
    const { x, y } = camera.transformPoint({ x: avatar.position[0], y: avatar.position[1] });
    const scale = Math.hypot(camera.a, camera.b);
    const side = Math.max(picture.body_size * scale, 3);
    context.globalAlpha = avatar.status === "alive" ? 1 : 0.4;
    context.lineWidth = 2 * this.#unit;
    context.fillStyle = context.strokeStyle = look.color;
    if (look.isOther) context.strokeRect(x - 0.75 * side, y - 0.75 * side, 1.5 * side, 1.5 * side);
    else context.fillRect(x - side / 2, y - side / 2, side, side);
    if (avatar.was_hit || avatar.is_dashing) {
      context.strokeStyle = avatar.was_hit ? "#ff3d3d" : look.color;
      this.#circle(x, y, 1.2 * side);
      context.stroke();
    }
    context.font = `${look.isFollowed ? "bold " : ""}${12 * this.#unit}px system-ui, sans-serif`;
    context.textAlign = "center";
    context.textBaseline = look.isOther ? "top" : "bottom";
    context.strokeStyle = "#000";
    const nameY = look.isOther ? y + 1.3 * side : Math.max(y - 1.3 * side, 14 * this.#unit);
    context.strokeText(look.name, x, nameY, 160 * this.#unit);
    context.fillText(look.name, x, nameY, 160 * this.#unit);
    if (look.hasHitbox) {
      context.fillStyle = "#000";
      this.#circle(x, y, picture.hitbox_radius * scale);
      context.fill();
    }
    context.globalAlpha = 1;
  }

  /** A stick in the corner, whose rim lights up with the dash key, and a ring where a cursor points.
   * @param {Avatar} avatar @param {DOMMatrix} camera @param {string} color @param {number} place */
  #drawInput({ direction, cursor, holds_dash: holdsDash }, camera, color, place) {
    const context = this.#context;
    const radius = Math.min(22 * this.#unit, this.canvas.height / 12);
    const x = (1.5 + 2.6 * place) * radius;
    const y = this.canvas.height - 1.5 * radius;
    context.fillStyle = "#000a";
    context.strokeStyle = holdsDash ? color : "#fff5";
    context.lineWidth = (holdsDash ? 4 : 1.5) * this.#unit;
    this.#circle(x, y, radius);
    context.fill();
    context.stroke();
    context.fillStyle = context.strokeStyle = color;
    this.#circle(x + 0.65 * radius * direction[0], y - 0.65 * radius * direction[1], 0.3 * radius);
    context.fill();
    if (!cursor) return;
    const point = camera.transformPoint({ x: cursor[0], y: cursor[1] });
    this.#circle(point.x, point.y, 5 * this.#unit);
    context.stroke();
  }
}
