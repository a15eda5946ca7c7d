// Runs a replay by the clock, and keeps the stage showing the tick that it has reached.

import { TICKS_PER_SECOND } from "../words.js";
import { Stage } from "./stage.js";

/** @typedef {{engine: import("./engine.js").Engine, report: Inspection, slot: number}} Showing */

export class Projector {
  stage = new Stage();
  isPlaying = false;
  speed = 1;
  isClose = false;
  showsHitboxes = false;
  /** A run that is laid over this one. @type {Showing | null} */
  other = null;
  /** @type {(picture: Picture) => void} */
  onPicture = () => {};
  /** Called when it has stopped somewhere, or follows someone else. */
  onRest = () => {};
  /** @type {(error: unknown) => void} */
  onFailure = () => {};

  #position = 0; // In ticks, with the part of one that has passed.
  #drawn = -1;
  #isBusy = false;
  #frame = 0;
  /** @type {number | null} */
  #lastTime = null;

  /** @param {Showing} main */
  constructor(main) {
    this.main = main;
    this.length = main.report.ticks ?? 0;
    this.#frame = requestAnimationFrame((time) => this.#onFrame(time));
  }

  get tick() { return Math.floor(this.#position); }

  redraw() { this.#drawn = -1; }

  /** @param {number} tick */
  seek(tick) {
    this.#position = Math.max(0, Math.min(tick, this.length));
    this.redraw();
  }

  /** @param {number} tick */
  stopAt(tick, slot = this.main.slot) {
    this.isPlaying = false;
    this.main.slot = slot;
    this.seek(tick);
    this.onRest();
  }

  toggle() {
    if (this.isPlaying) return this.stopAt(this.tick);
    if (this.tick === this.length) this.seek(0);
    this.isPlaying = true;
  }

  /** @param {number} time */
  #onFrame(time) {
    this.#frame = requestAnimationFrame((next) => this.#onFrame(next));
    // A hidden tab gets no frames, and is to go on from where it was.
    const seconds = Math.min((time - (this.#lastTime ?? time)) / 1000, 0.25);
    this.#lastTime = time;
    if (this.isPlaying) this.#position += seconds * TICKS_PER_SECOND * this.speed;
    if (this.isPlaying && this.#position >= this.length) this.stopAt(this.length);
    if (!this.#isBusy && this.#drawn !== this.tick) this.#draw().catch(this.onFailure);
  }

  async #draw() {
    const { main, other, tick, isClose, showsHitboxes } = this;
    this.#isBusy = true;
    this.#drawn = tick;
    const [picture, otherPicture] =
      await Promise.all([main.engine.picture(tick, main.slot), other?.engine.picture(tick, other.slot)]);
    this.#isBusy = false;
    const avatar = other && otherPicture?.avatars[other.slot];
    this.stage.scenery.learn(picture);
    this.stage.draw(picture, {
      names: main.report.players.map((player) => player.name),
      followed: main.slot,
      isClose,
      showsHitboxes,
      other: avatar ? { avatar, name: other.report.players[other.slot].name } : null,
    });
    this.onPicture(picture);
  }

  /** The former one is closed once nothing waits for its answer. @param {Showing | null} other */
  layOver(other) {
    const former = this.other;
    this.other = other;
    this.redraw();
    const closeWhenIdle = () => this.#isBusy && this.#frame ? setTimeout(closeWhenIdle, 5) : former?.engine.close();
    closeWhenIdle();
  }

  close() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.other?.engine.close();
  }
}
