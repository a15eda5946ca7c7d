// Making and changing elements. Text only ever enters the page as text nodes.

/** @param {Child} child @returns {(Node | string)[]} */
function nodesOf(child) {
  if (Array.isArray(child)) return child.flatMap(nodesOf);
  if (typeof child === "number") return [String(child)];
  return child ? [child] : [];
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} name @param {Record<string, string | number>} attributes @param {Child[]} children
 */
export function element(name, attributes, ...children) {
  const made = document.createElement(name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, String(value));
  made.append(...nodesOf(children));
  return made;
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} label @param {(pressed: HTMLElement) => unknown} onClick */
export function button(label, onClick, classes = "") {
  const made = element("button", { type: "button", class: classes }, label);
  made.onclick = (event) => onClick(/** @type {HTMLElement} */ (event.currentTarget));
  return made;
}

/** @param {Node} old @param {Node} fresh */
function patch(old, fresh) {
  if (old instanceof Text && fresh instanceof Text) {
    if (old.data !== fresh.data) old.data = fresh.data;
  } else if (old instanceof HTMLElement && fresh instanceof HTMLElement && old.tagName === fresh.tagName) {
    for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
    for (const { name, value } of fresh.attributes) {
      if (old.getAttribute(name) !== value) old.setAttribute(name, value);
    }
    old.onclick = fresh.onclick;
    show(old, [...fresh.childNodes]);
  } else {
    old.parentNode?.replaceChild(fresh, old);
  }
}

/**
 * Changes only what differs, so that a refresh takes neither focus nor selection.
 * @param {HTMLElement} target @param {Child[]} children
 */
export function show(target, ...children) {
  const old = [...target.childNodes];
  const fresh = nodesOf(children).map((child) => typeof child === "string" ? new Text(child) : child);
  fresh.forEach((node, index) => index < old.length ? patch(old[index], node) : target.append(node));
  for (const spare of old.slice(fresh.length)) spare.remove();
}

/** Keeps right-to-left text from reordering what stands beside it. @param {string} text */
export const strangersText = (text) => element("bdi", { title: text }, text);
/** @param {Child[]} text */
export const quiet = (...text) => element("p", { class: "quiet" }, ...text);
/** @param {string} text */
export const empty = (text) => element("p", { class: "empty" }, text);
/** @param {string} text */
export const tag = (text, tone = "") => element("span", { class: `tag ${tone}` }, text);
/** @param {Child[]} children */
export const actions = (...children) => element("div", { class: "actions" }, ...children);
/** @param {Child} title @param {Child[]} children */
export const section = (title, ...children) =>
  element("section", {}, element("h2", { class: "line" }, title), ...children);
/** @param {string} label @param {string} href */
export const linkButton = (label, href, classes = "") => element("a", { class: `button ${classes}`, href }, label);
/** @param {string} label @param {HTMLElement} control */
export const labelled = (label, control) => element("label", {}, element("span", {}, label), control);

/** @param {[string | number, string][]} options @param {string | number} chosen */
export function choice(options, chosen) {
  // An <option> can hold no <bdi>; these two characters do the same.
  const made = element("select", {},
    options.map(([value, text]) => element("option", { value }, `\u2068${text}\u2069`)));
  made.value = String(chosen);
  return made;
}

/** @param {string} text @param {HTMLElement} pressed */
export async function copy(text, pressed) {
  if (navigator.clipboard) {
    await navigator.clipboard.writeText(text);
  } else { // Plain HTTP has no clipboard API.
    const field = element("textarea", { class: "unseen" }, text);
    pressed.after(field);
    field.select();
    document.execCommand("copy");
    field.remove();
    pressed.focus();
  }
  const label = pressed.textContent;
  if (label === "Copied") return;
  pressed.textContent = "Copied";
  setTimeout(() => { pressed.textContent = label; }, 2000);
}

/** @param {string} text */
export const copyable = (text, classes = "") => element("div", { class: "copyable" },
  element("code", { class: classes, title: text }, text), button("Copy", (pressed) => copy(text, pressed)));

/** @template Row @param {Column<Row>[]} columns @param {Row[]} rows */
export function table(columns, rows) {
  return element("table", {},
    element("thead", {}, element("tr", {},
      columns.map(([text, classes]) => element("th", { class: classes, scope: "col" }, text)))),
    element("tbody", {}, rows.map((row) => element("tr", {},
      columns.map(([, classes, cell]) => element("td", { class: classes }, cell(row)))))));
}
