// How far the reader had scrolled and unfolded each page in the history, for Back and for reloads.

/** Browsers may deny storage to a page on file://; what it would hold then lasts until the page is closed. */
function withStorage(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

const visits = withStorage(() => JSON.parse(sessionStorage.getItem("harness-visits"))) ?? {};
let visit = null;

// The browser would put the scroll back before the page is drawn, when there is nothing to scroll.
history.scrollRestoration = "manual";

/** Call it while the page that is being left is still shown. */
function beginVisit() {
  if (visit) visit.scroll = scrollY;
  if (!history.state?.visit) history.replaceState({ visit: Math.random() }, "");
  visit = visits[history.state.visit] ??= { scroll: 0, rows: {} };
}

/** `loading` is a promise for the rest of the page, without which it may be too short. */
function restoreScroll(loading) {
  const restoring = visit;
  scrollTo(0, visit.scroll);
  if (visit.scroll) loading?.then(() => visit === restoring && scrollTo(0, visit.scroll));
}

addEventListener("pagehide", () => {
  visit.scroll = scrollY;
  withStorage(() => sessionStorage.setItem("harness-visits", JSON.stringify(visits)));
});
