// Each view's address is the page's fragment: #PATH?QUERY.

/** @returns {Address} */
export function currentAddress() {
  const [path, query] = location.hash.slice(1).split("?", 2);
  return { path: path.split("/"), query: new URLSearchParams(query) };
}

/** Leaves out what is not set. @param {Record<string, string | number | null | undefined>} query */
export function queryText(query) {
  const given = Object.entries(query).filter(([, value]) => value || value === 0);
  return given.length ? `?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}` : "";
}

/** @param {Record<string, string | number | null>} changes */
export function changedAddress(changes) {
  const { path, query } = currentAddress();
  return `#${path.join("/")}${queryText({ ...Object.fromEntries(query), ...changes })}`;
}

/** @param {string} address @param {{trail: string[]} | null} state */
export function go(address, state = null, replaces = false) {
  history[replaces ? "replaceState" : "pushState"](state, "", address);
  dispatchEvent(new PopStateEvent("popstate"));
}
