// The bar, buttons and keys under the picture.

import { actions, button, choice, copy, element, labelled, show } from "../dom.js";
import { moment, plural, TICKS_PER_SECOND } from "../words.js";

/** @typedef {import("./projector.js").Projector} Projector */

const MAX_MARKS = 200;
const ARROWS = ["→", "↗", "↑", "↖", "←", "↙", "↓", "↘"];

/** @param {Avatar | undefined} avatar */
function inputInWords(avatar) {
  if (!avatar) return "has not joined yet";
  const [x, y] = avatar.direction;
  const steering = avatar.cursor ? "cursor" : x || y ? ARROWS.at(Math.round(4 * Math.atan2(y, x) / Math.PI)) : "still";
  return [
    avatar.status === "alive" ? plural(avatar.hits, "hit") : avatar.status,
    `input: ${steering}${avatar.holds_dash ? " + dash" : ""}${avatar.is_filled ? ", filled in by the server" : ""}`,
  ].join(" · ");
}

/** @param {Projector} projector */
function drawMarks({ main: { report, slot }, length }) {
  /** @param {string} kind @param {number[]} ticks */
  const marks = (kind, ticks) => ticks.slice(0, MAX_MARKS).map((tick) => {
    const mark = element("i", { class: kind });
    mark.style.left = `${100 * tick / length}%`;
    return mark;
  });
  return [
    ...marks("flag", report.flags.filter((flag) => flag.slot === slot).flatMap((flag) => flag.ticks)),
    ...marks("hit", report.hits.filter((hit) => hit.slot === slot).map((hit) => hit.tick)),
  ];
}

/** @param {string} label @param {Projector} projector @param {"isClose" | "showsHitboxes"} setting */
function checkbox(label, projector, setting) {
  const box = element("input", { type: "checkbox", name: setting });
  box.onchange = () => {
    projector[setting] = box.checked;
    projector.redraw();
  };
  return element("label", { class: "check" }, box, label);
}

export class Controls {
  #projector;
  #bar;
  #marks = element("div", { class: "marks" });
  #play;
  #follow;
  #time = element("output", { id: "time", "aria-live": "off" });
  #input = element("span", { id: "input" });

  /** @param {Projector} projector @param {(() => string) | null} linkHere Null for a file, which has no link. */
  constructor(projector, linkHere) {
    this.#projector = projector;
    this.#bar = element("input", { type: "range", min: 0, max: projector.length, "aria-label": "Time, in ticks" });
    this.#bar.oninput = () => projector.seek(this.#bar.valueAsNumber);
    this.#bar.onchange = () => projector.onRest();
    this.#play = button("Play", () => projector.toggle(), "primary play");
    projector.stage.canvas.onclick = () => projector.toggle();

    const { report, slot } = projector.main;
    this.#follow = choice(report.players.map((player, index) => [index, player.name]), slot);
    this.#follow.onchange = () => {
      projector.main.slot = Number(this.#follow.value);
      projector.redraw();
      projector.onRest();
    };
    const speed = choice([0.1, 0.25, 0.5, 1, 2, 4].map((factor) => [factor, `${factor}×`]), 1);
    speed.onchange = () => { projector.speed = Number(speed.value); };

    this.element = element("div", { class: "controls" },
      element("div", { class: "bar" }, this.#marks, this.#bar),
      element("p", { class: "readout quiet" }, this.#time, this.#input),
      actions(this.#play, button("‹ Tick", () => this.#step(-1)), button("Tick ›", () => this.#step(1)),
        linkHere && button("Copy link", (pressed) => copy(linkHere(), pressed))),
      actions(labelled("Follow", this.#follow), labelled("Speed", speed),
        checkbox("Close up", projector, "isClose"), checkbox("Hitboxes", projector, "showsHitboxes")));
  }

  /** @param {number} ticks */
  #step(ticks) { this.#projector.stopAt(this.#projector.tick + ticks); }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const isTaken = event.target instanceof Element &&
      event.target.closest(event.key === " " ? "input, select, button, dialog" : "input, select, dialog");
    if (isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
    const ticks = new Map([[",", -1], [".", 1], ["ArrowLeft", -TICKS_PER_SECOND], ["ArrowRight", TICKS_PER_SECOND]])
      .get(event.key);
    if (ticks) this.#step(ticks);
    else if (event.key === " ") this.#projector.toggle();
    else return;
    event.preventDefault();
  }

  /** @param {Picture} picture */
  showPicture(picture) {
    const { tick, length, isPlaying, main } = this.#projector;
    this.#bar.valueAsNumber = tick;
    show(this.#play, isPlaying ? "Pause" : "Play");
    show(this.#time, `${moment(picture.tick)} of ${moment(length)} · tick ${picture.tick}`);
    show(this.#input, inputInWords(picture.avatars[main.slot]));
  }

  showFollowed() {
    this.#follow.value = String(this.#projector.main.slot);
    this.#marks.replaceChildren(...drawMarks(this.#projector));
  }
}
