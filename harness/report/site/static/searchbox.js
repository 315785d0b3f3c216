// The search box in the top bar.

function chapterLink(chapter) {
  const name = h("span", null, h("span.name", null, "Chapter"), " ", chapterName(chapter));
  return h("a.statement-link", { href: address("graph", { chapter: chapter.name }) }, mark({ tone: "grey", mark: "§" }), name);
}

function searchBox() {
  const SUGGESTIONS = 8;
  const CHAPTER_SUGGESTIONS = 3;
  let active = 0;
  const results = h("div.results", { id: "results", role: "listbox", hidden: true, onclick: close });
  // Keeping the focus in the box lets the click arrive before the list closes.
  results.addEventListener("mousedown", (event) => event.preventDefault());
  const input = h("input", {
    id: "search",
    type: "search",
    role: "combobox",
    placeholder: "Search statements",
    "aria-label": "Search statements",
    "aria-controls": "results",
    "aria-expanded": "false",
    autocomplete: "off",
    spellcheck: "false",
    oninput: suggest,
    onfocus: suggest,
    onblur: () => reveal(false),
    onkeydown,
  });

  function reveal(open) {
    results.hidden = !open;
    input.setAttribute("aria-expanded", open);
  }

  function close() {
    input.value = "";
    input.blur();
  }

  function suggest() {
    const q = input.value.trim();
    reveal(q !== "");
    if (!q) return indexForSearch();
    const found = search(q);
    const inGraph = currentRoute().page === "graph";
    const links = found.slice(0, SUGGESTIONS).map((s) => statementLink(s, inGraph ? focusAddress(s) : undefined));
    links.splice(statementsNamed(q).length, 0, ...searchChapters(q).slice(0, CHAPTER_SUGGESTIONS).map(chapterLink));
    if (found.length > SUGGESTIONS) links.push(h("a.all", { href: address("table", { q }) }, `All ${count(found.length)} matches`));
    links.forEach((link, i) => fill(link, { role: "option", id: `result-${i}`, tabindex: -1 }, []));
    results.replaceChildren(...(links.length ? links : [h("p.note", null, "No statement matches.")]));
    activate(0);
  }

  function activate(index) {
    const links = results.querySelectorAll("a");
    active = (index + links.length) % links.length;
    links.forEach((link, i) => link.setAttribute("aria-selected", i === active));
    input.setAttribute("aria-activedescendant", links[active]?.id ?? "");
  }

  function onkeydown(event) {
    if (event.key === "ArrowDown") activate(active + 1);
    else if (event.key === "ArrowUp") activate(active - 1);
    else if (event.key === "Enter" && !results.hidden) results.querySelectorAll("a")[active]?.click();
    else if (event.key === "Escape") close();
    else return;
    event.preventDefault();
  }

  return h("div.search", { role: "search" }, input, h("kbd", null, "/"), results);
}
