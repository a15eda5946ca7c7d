// The buttons that decide or order something. Each asks for a reason first.

import { actions, button, byId, choice, element, labelled, quiet, show, strangersText } from "../dom.js";
import { sentenceOf } from "../words.js";
import { post } from "./session.js";

const MAX_REASON_LETTERS = 400;

/**
 * @typedef {object} Deed
 * @property {string} label
 * @property {string} whom
 * @property {string} effect
 * @property {"decisions" | "orders"} route
 * @property {Record<string, string | number>} fields
 * @property {[number, string][]} [lengths] In seconds, with 0 for no end. The first is the usual one.
 * @property {string} [asks]
 * @property {boolean} [isGrave]
 */

/** @param {string} text */
function announce(text) {
  document.querySelector(".toast")?.remove();
  const toast = element("p", { class: "toast", role: "status" }, text);
  document.body.append(toast);
  setTimeout(() => toast.remove(), 5000);
}

/** @param {Deed} deed @param {() => unknown} onDone */
function askReason(deed, onDone) {
  const reason = element("input", { required: "", maxlength: MAX_REASON_LETTERS, autofocus: "" });
  const length = deed.lengths && choice(deed.lengths, deed.lengths[0][0]);
  const problem = element("p", { class: "problem", role: "alert" });
  const confirm = element("button", { class: "primary" }, deed.label);
  const dialog = element("dialog", { "aria-label": deed.label });
  const form = element("form", {},
    element("h2", { class: "line" }, `${deed.label}: `, strangersText(deed.whom)), quiet(deed.effect),
    labelled(deed.asks ?? "Reason", reason), length && labelled("For", length), problem,
    actions(confirm, button("Cancel", () => dialog.close())));
  dialog.append(form);
  dialog.onclose = () => dialog.remove();
  form.onsubmit = async (event) => {
    event.preventDefault();
    confirm.disabled = true;
    const seconds = Number(length?.value) || undefined;
    try {
      /** @type {{message?: string, number?: number}} */
      const done = await post(deed.route, { ...deed.fields, reason: reason.value, seconds });
      dialog.close();
      announce(done.message ? `${done.message[0].toUpperCase()}${done.message.slice(1)}.` : `Done. It is entry ${done.number} of the audit log.`);
      onDone();
    } catch (error) {
      show(problem, sentenceOf(error));
      confirm.disabled = false;
    }
  };
  byId("view").after(dialog);
  dialog.showModal();
}

/** @param {Deed} deed @param {() => unknown} onDone */
export const deedButton = (deed, onDone) =>
  button(deed.label, () => askReason(deed, onDone), deed.isGrave ? "small danger" : "small");

/** @param {{name: string, key: string}} player @param {() => unknown} onDone */
export const banButton = ({ name, key }, onDone) => deedButton({
  label: "Ban", whom: name, route: "decisions", fields: { action: "ban", target: key }, isGrave: true,
  effect: "They are put out, kept out and told why. A ban for good also takes them off the boards.",
  lengths: [[86400, "a day"], [604800, "a week"], [2592000, "30 days"], [0, "good"]],
}, onDone);

/** @param {{name: string, run: string, cleared?: boolean, struck?: boolean}} run @param {() => unknown} onDone */
export const rulingButtons = (run, onDone) => [
  !run.cleared && deedButton({
    label: "Clear", whom: run.name, route: "decisions", fields: { action: "clear", target: run.run },
    effect: "The run stands, and leaves the queue.",
  }, onDone),
  !run.struck && deedButton({
    label: "Strike", whom: run.name, route: "decisions", fields: { action: "strike", target: run.run },
    effect: "The run leaves its board. The player is shown your reason.", isGrave: true,
  }, onDone),
];
