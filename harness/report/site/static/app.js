// The top bar, and showing the page that the address names.

const PAGES = new Map([
  ["", overviewPage],
  ["graph", graphPage],
  ["table", tablePage],
  ["strength", strengthPage],
  ["statement", statementPage],
]);
const TABS = [["", "Overview"], ["graph", "Graph"], ["table", "Statements"], report.definitions && ["strength", "Strength"]].filter(Boolean);

const main = document.getElementById("page");
const tabs = new Map(TABS.map(([page, label]) => [page, h("a", { href: address(page) }, label)]));
let showing = null;

function show() {
  const route = currentRoute();
  beginVisit();
  if (showing?.update?.(route)) return;
  const control = main.contains(document.activeElement) && document.activeElement.getAttribute("name");
  // A page that has only been opened shows no focus ring. After that, the browser knows best.
  const focusVisible = showing ? undefined : false;
  showing = PAGES.get(route.page)?.(route) ?? notFound("such page");
  document.title = `${showing.title} · ${report.project}`;
  for (const [page, tab] of tabs) tab.ariaCurrent = page === route.page ? "page" : null;
  document.body.classList.toggle("full", showing.content.matches(".graph"));
  main.replaceChildren(showing.content);
  showing.shown?.();
  restoreScroll(showing.loading);
  (document.getElementsByName(control)[0] ?? showing.focus ?? main).focus({ preventScroll: true, focusVisible });
}

function themeButton() {
  const root = document.documentElement;
  root.style.colorScheme = withStorage(() => localStorage.getItem("harness-theme")) ?? "";
  function onclick() {
    const isDark = root.style.colorScheme ? root.style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    root.style.colorScheme = isDark ? "light" : "dark";
    withStorage(() => localStorage.setItem("harness-theme", root.style.colorScheme));
  }
  const icon = svg("svg", { viewBox: "0 0 16 16", width: 16, height: 16 },
    svg("circle", { cx: 8, cy: 8, r: 6.5, fill: "none", stroke: "currentColor", "stroke-width": 1.5 }),
    svg("path", { d: "M8 1.5a6.5 6.5 0 0 1 0 13z", fill: "currentColor" }));
  return h("button.theme", { onclick, "aria-label": "Switch between light and dark", title: "Light or dark" }, icon);
}

fill(document.getElementById("bar"), null, [
  h("a.project", { href: address("") }, report.project),
  h("nav", { "aria-label": "Pages" }, [...tabs.values()]),
  searchBox(),
  themeButton(),
]);
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target.matches("input")) return;
  event.preventDefault();
  document.getElementById("search").focus();
});
addEventListener("hashchange", show);
show();
