// One page of a list from the API. A refresh changes figures in place, and never the order of the rows.

import { changedAddress, currentAddress, go, queryText } from "./address.js";
import { api } from "./api.js";
import { button, element, empty, show } from "./dom.js";
import { sentenceOf } from "./words.js";

const MAX_STALE_ROWS = 20;

/**
 * @template Item, Page
 * @typedef {object} ListPlan
 * @property {string} path
 * @property {Record<string, string | null>} [query]
 * @property {(path: string) => Promise<Page>} [ask]
 * @property {(page: Page) => Item[]} items
 * @property {(item: Item) => string | number} id
 * @property {(items: Item[], page: Page, gone: Set<Item>) => Child} draw
 * @property {string} ifEmpty
 * @property {(page: Page) => void} [onPage] Is shown each answer, also one with no items.
 * @property {boolean} [grows] Its order means nothing, so new rows may be added at the end.
 * @property {string} [more] With this it has no pages, and links to where the rest are.
 * @property {number} [size]
 */

/** @template Item @template {Paged} Page */
export class PagedList {
  /** @type {Item[]} */
  #shown = [];
  /** @type {string | null} */
  #next = null;
  #asked = 0;
  #awaitsPage = true;
  #plan;
  #problem = element("span", { class: "problem", role: "alert" });
  #update = button("Show what has changed", () => this.turn(), "small");
  #rows = element("div", { class: "rows" }, empty("Loading…"));
  #previous = button("Previous", () => this.#goBack());
  #forward = button("Next", () => this.#goOn());
  #pager = element("nav", { class: "pager", "aria-label": "Pages", hidden: "" });

  /** @param {ListPlan<Item, Page>} plan */
  constructor(plan) {
    this.#plan = plan;
    this.#update.hidden = true;
    this.#pager.append(...plan.more ? [element("a", { href: plan.more }, "See all")] : [this.#previous, this.#forward]);
    this.element = element("div", { class: "list" },
      element("div", { class: "news" }, this.#problem, this.#update), this.#rows, this.#pager);
    this.turn();
  }

  get #after() { return this.#plan.more ? null : currentAddress().query.get("after"); }
  /** The cursors of the pages that led here. @returns {string[]} */
  get #trail() { return history.state?.trail ?? []; }

  #goOn() {
    if (this.#next) go(changedAddress({ after: this.#next }), { trail: [...this.#trail, this.#after ?? ""] });
  }

  #goBack() {
    if (this.#after) go(changedAddress({ after: this.#trail.at(-1) ?? null }), { trail: this.#trail.slice(0, -1) });
  }

  /** Shows the page that the address names, as it is now. */
  turn() {
    this.#next = null;
    this.#awaitsPage = true;
    return this.refresh();
  }

  async refresh() {
    const { path, query, size = 20, ask = api } = this.#plan;
    const asking = ++this.#asked;
    try {
      const page = await ask(path + queryText({ ...query, after: this.#after, limit: size }));
      if (asking !== this.#asked) return;
      show(this.#problem);
      this.#take(page);
    } catch (error) {
      if (asking !== this.#asked) return;
      show(this.#problem, sentenceOf(error));
      if (this.#shown.length === 0) show(this.#rows);
    }
  }

  /** @param {Page} page */
  #take(page) {
    const { items, id, draw, grows, ifEmpty, onPage } = this.#plan;
    onPage?.(page);
    const fresh = items(page);
    if (this.#awaitsPage || this.#shown.length === 0) this.#shown = fresh;
    this.#awaitsPage = false;

    const byKey = new Map(fresh.map((item) => [id(item), item]));
    const known = new Set(this.#shown.map(id));
    const isSame = fresh.map(id).join() === [...known].join();
    const gone = new Set(this.#shown.filter((item) => !byKey.has(id(item))));
    this.#update.hidden = grows ? gone.size === 0 : isSame;
    if (page.has_more) gone.clear(); // They may only have been pushed to the next page.
    if (!isSame && !grows) return;

    const added = this.#shown.length < fresh.length + MAX_STALE_ROWS ? fresh.filter((item) => !known.has(id(item))) : [];
    this.#shown = [...this.#shown.map((item) => byKey.get(id(item)) ?? item), ...added];
    const nothing = this.#after ? "There is nothing more past this point." : ifEmpty;
    show(this.#rows, this.#shown.length ? draw(this.#shown, page, gone) : empty(nothing));
    this.#showPager(page);
  }

  // A disabled button would drop the keyboard's focus, so these only say that they are.
  /** @param {Page} page */
  #showPager(page) {
    this.#next = page.next;
    this.#pager.hidden = !page.has_more && !this.#after && !this.#pager.contains(document.activeElement);
    show(this.#previous, this.#after && this.#trail.length === 0 ? "First page" : "Previous");
    this.#previous.setAttribute("aria-disabled", String(!this.#after));
    this.#forward.setAttribute("aria-disabled", String(!page.has_more));
  }

  /** @param {string} title @param {Child} content @returns {View} */
  view(title, content) {
    return { title, content, refresh: () => this.refresh(), turn: () => this.turn() };
  }
}
