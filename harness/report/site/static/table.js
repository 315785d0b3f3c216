// The sortable table of all statements.

const collator = new Intl.Collator("en", { numeric: true });
const rankIn = (looks, state) => Object.keys(looks).indexOf(state);

const COLUMNS = [
  { name: "order", label: "Statement", key: (s) => s.place, cell: (s) => statementLink(s) },
  { name: "id", label: "Id", style: ".wide.id", key: (s) => s.id, cell: (s) => s.id },
  { name: "chapter", label: "Chapter", style: ".wide.quiet", key: (s) => s.chapter.place, cell: (s) => chapterName(s.chapter) },
  { name: "verdict", label: "Verdict", style: ".state", key: (s) => rankIn(report.states, s.state), cell: verdictCell },
  hasLean && { name: "lean", label: "Lean", style: ".wide.state", key: (s) => rankIn(LEAN_STATES, leanStateOf(s)), cell: (s) => badge(leanStateOf(s), LEAN_STATES) },
  report.hasRun && { name: "cases", label: "Cases", style: ".wide.number", key: (s) => -(s.cases ?? 0), cell: (s) => s.cases && count(s.cases) },
  { name: "load", label: "Rest on it", style: ".wide.number", key: (s) => -s.load, cell: (s) => count(s.load) },
].filter(Boolean);

/** The state, and what else the statement is counted under. */
function verdictCell(s) {
  const also = ["proved", "tested", "thinly tested", "erratum", "excused"].filter((state) => state !== s.state && s.figures.includes(state));
  return h("div.badges", null, [s.state, ...also].map((state) => badge(state)), s.scoped && h("span.tag", null, "scoped"));
}

// The filters that name a statement.
const RELATIONS = [
  { name: "above", words: "Used by", related: (s) => reach([s], "parents") },
  { name: "below", words: "Resting on", related: (s) => reach([s], "children") },
  { name: "after", words: "Unblocked by", related: (s) => new Set(s.unblocks) },
];

function tableRows(query) {
  let rows = query.q ? search(query.q) : [...statements];
  for (const { name, related } of RELATIONS.filter(({ name }) => query[name])) {
    const members = related(statementNamed(query[name]));
    rows = rows.filter((s) => members.has(s));
  }
  if (query.chapter) rows = rows.filter((s) => s.chapter.name === query.chapter);
  if (query.only) rows = rows.filter((s) => query.only === (s.kind === "definition" ? "definitions" : "results"));
  if (query.counted) rows = rows.filter((s) => !s.excused);
  rows = rows.filter(filterOf(query) ?? Boolean);
  const column = COLUMNS.find(({ name }) => name === query.sort);
  if (column) {
    const keys = statements.map(column.key);
    const compare = typeof keys[0] === "string" ? collator.compare : (a, b) => a - b;
    rows.sort((a, b) => compare(keys[a.place], keys[b.place]));
  }
  return query.reverse ? rows.reverse() : rows;
}

function tablePage({ query }) {
  const unknown = RELATIONS.find(({ name }) => query[name] && !statementNamed(query[name]));
  if (unknown) return unresolved(query[unknown.name], (s) => amended({ [unknown.name]: s.id }));
  const rows = tableRows(query);
  const heading = ({ name, label, style = "" }) => {
    const sorted = name === (query.sort ?? (query.q ? null : "order"));
    const descending = Boolean(query.reverse) !== style.includes("number");
    const href = amended({ sort: name, reverse: sorted && !query.reverse ? 1 : null });
    return h(`th${style}`, { "aria-sort": sorted && (descending ? "descending" : "ascending") }, h("a", { href, name: `sort-${name}` }, label));
  };
  const removable = (name, text) => query[name] && h("a.button.chosen", { href: amended({ [name]: null }), title: "Remove this filter" }, text, " ×");
  const body = h("tbody");
  const row = (s) => h("tr", null, COLUMNS.map(({ style = "", cell }) => h(`td${style}`, null, cell(s))));
  const content = h(
    "div.sheet.broad",
    null,
    h("h1", null, "Statements"),
    h(
      "div.controls",
      null,
      (chapters.length > 1 || query.chapter) && choice("Filter by chapter", "chapter", [["", "Any chapter"], ...chapters.map(({ name, plainName }) => [name, plainName])], query.chapter),
      filterChoices(query),
      removable("q", `Matching “${query.q}”`),
      removable("only", `Only ${query.only}`),
      removable("counted", "Not excused"),
      RELATIONS.map(({ name, words }) => removable(name, `${words} ${query[name]}`)),
      h("span.note", { role: "status" }, `${count(rows.length)} of ${count(statements.length)}`),
    ),
    rows.length
      ? h("div.card.flush", null, h("table.statements", null, h("thead", null, h("tr", null, COLUMNS.map(heading))), body))
      : h("p.card", null, "No statement matches. ", h("a", { href: address("table") }, "Clear the filters")),
    inPortions(body, rows, row, 60),
  );
  return { title: "Statements", content };
}
