// Signing in, and the frame around each of the console's views.

import { go } from "../address.js";
import { button, element, labelled, quiet, section, show, strangersText } from "../dom.js";
import { sentenceOf } from "../words.js";
import { hasSession, look, signIn, signOut } from "./session.js";

/** @param {string} secret @param {string} destination @param {HTMLElement} problem */
const trySecret = (secret, destination, problem) => signIn(secret).then(
  () => go(destination, null, true), (error) => show(problem, sentenceOf(error)));

/** @param {string} destination @param {HTMLElement} problem @returns {View} */
function signInView(destination, problem = element("p", { class: "problem", role: "alert" })) {
  const token = element("input", { type: "password", autocomplete: "current-password", required: "" });
  const form = element("form", { class: "actions" },
    labelled("Token", token), element("button", { class: "primary" }, "Sign in"));
  form.onsubmit = (event) => {
    event.preventDefault();
    trySecret(token.value.trim(), destination, problem);
  };
  return {
    title: "Sign in",
    content: section("Moderators sign in",
      quiet("Open the link that the operator sent you, or give your token. The operator makes both with ",
        element("code", {}, "tuttictl moderators add"), "."),
      form, problem),
  };
}

/** @param {Address} address */
export function linkView({ path }) {
  history.replaceState(null, "", "#console"); // The secret is not to stay in the address bar.
  const problem = element("p", { class: "problem", role: "alert" });
  trySecret(path[1] ?? "", "#console", problem);
  return signInView("#console", problem);
}

/** Who is signed in, once the server has said. @type {Moderator | null} */
export let moderator = null;

/** @param {string} current */
function drawTabs(current) {
  /** @param {string} name @param {string} label */
  const tab = (name, label, waiting = 0) =>
    element("a", { href: `#${name}`, "aria-current": String(name === current) },
      label, waiting > 0 && element("span", { class: "tag warn" }, waiting));
  return [
    element("nav", { class: "tabs", "aria-label": "Console" },
      tab("console", "Flags", moderator?.flags_waiting), tab("reports", "Reports", moderator?.reports_waiting),
      tab("live", "Rooms"), tab("audit", "Audit log")),
    element("p", { class: "line quiet" },
      moderator && [strangersText(moderator.name), `(${moderator.role})`], button("Sign out", signOut, "small")),
  ];
}

/** @param {(address: Address) => View} makeView @returns {(address: Address) => View} */
export const forModerators = (makeView) => (address) => {
  if (!hasSession()) return signInView(location.hash);
  const view = makeView(address);
  const tabs = element("div", { class: "console-bar" }, drawTabs(address.path[0]));
  const refreshTabs = async () => {
    moderator = await look("me").catch(() => moderator); // The view says what is wrong.
    show(tabs, drawTabs(address.path[0]));
  };
  refreshTabs().then(view.refresh);
  return { ...view, content: [tabs, view.content], refresh: () => refreshTabs().then(view.refresh) };
};
