// Finding statements, and the search box in the top bar.

const folded = (text) => text.normalize("NFD").replace(/[\u0300-\u036f]|\\["'`^~]|[{}]/g, "").toLowerCase();

function indexForSearch() {
  for (const s of statements) {
    s.heading ??= folded([nameOf(s), s.id, s.title ?? "", ...(s.names ?? []), ...s.tags].join(" "));
    s.body ??= folded(s.text);
  }
}

/** Statements that hold every word: exact names first, then by heading, then by text. */
function search(text) {
  indexForSearch();
  const phrase = text.trim();
  const words = folded(phrase).split(/\s+/);
  const [exact, byHeading, byText] = [[], [], []];
  for (const s of statements) {
    if (s.id === phrase || s.number === phrase || nameOf(s).toLowerCase() === phrase.toLowerCase()) exact.push(s);
    else if (words.every((word) => s.heading.includes(word))) byHeading.push(s);
    else if (words.every((word) => s.heading.includes(word) || s.body.includes(word))) byText.push(s);
  }
  return [...exact, ...byHeading, ...byText];
}

function searchBox() {
  const SUGGESTIONS = 8;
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
