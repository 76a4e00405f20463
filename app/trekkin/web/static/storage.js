// What the phone remembers between visits. Where storage is blocked, it lasts as long as the page.

/** @type {Record<string, string | undefined>} */
export let stored = {};
try {
  localStorage.trekkinHasStorage = "yes";
  stored = localStorage;
} catch {
  // The plain object stands in.
}
