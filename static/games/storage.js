// Values kept in the browser, as JSON. Storage can be full or forbidden, and pages work without it.

function store(name) {
  function attempt(use) {
    try {
      return use(window[name]);
    } catch {
      return null;
    }
  }
  return {
    read: (key) => attempt((storage) => JSON.parse(storage.getItem(key))),
    /** Returns whether the value was kept. */
    write: (key, value) => attempt((storage) => storage.setItem(key, JSON.stringify(value))) !== null,
    remove: (key) => attempt((storage) => storage.removeItem(key)),
    keys: (start) => (attempt(Object.keys) ?? []).filter((key) => key.startsWith(start)),
  };
}

export const inBrowser = store("localStorage");
export const inTab = store("sessionStorage");
