// The first page: what fails, how much is covered, and what to do next.

function overviewPage() {
  const errata = statements.filter((s) => s.erratum);
  const content = h(
    "div.sheet",
    null,
    h("h1", null, report.project),
    h("p.lead", null, plural(statements.length, "statement"), " in ", plural(chapters.length, "chapter"), ". ", standing()),
    headlineFigures(),
    h("div.columns", null, coverageCard(), hasLean && leanCard()),
    failures.length > 0 && section("Failures", "These fail the run.", list([...failures].sort(byLoad), (s) => troubleRow(s, s.failure))),
    errata.length > 0 && section("Errata", "Known faults in the text as printed.", list(errata, (s) => troubleRow(s, s.erratum), 5)),
    remarks("The prose and the Lean disagree", null, statements.filter((s) => s.disagreement), (s) => `${capitalized(s.disagreement)}.`),
    remarks("Lean names not in the repository", "They may be gone, or come from a dependency.", statements.filter((s) => s.undeclared), (s) => s.undeclared.join(", ")),
    chapters.length > 0 && section("Chapters", null, chapterTable()),
    h("div.columns", null, checkingQueue(), formalizingQueue()),
    report.hasRun && h("footer", null, `Seed ${report.seed}`, report.budget && `, ${report.budget} CPU seconds per statement`),
  );
  return { title: "Overview", content };
}

function standing() {
  const [failed, errata, waiting] = ["failed", "erratum", "awaiting a run"].map((verdict) => ({ verdict }));
  const run = h("code", null, "harness run");
  if (!report.hasRun && !failures.length) return isListed(waiting) ? ["The checks have never been run: use ", run, "."] : "None has a check yet.";
  return [
    failures.length ? h("b.failing", null, listLink(failed, (n) => plural(n, "fails", "fail")), ".") : "No check fails the run.",
    isListed(errata) && [" ", listLink(errata, (n) => plural(n, "has an erratum", "have errata")), "."],
    isListed(waiting) && [" ", listLink(waiting, (n) => plural(n, "awaits", "await")), " ", run, "."],
  ];
}

function troubleRow(s, trouble) {
  return [
    h("div", null, statementLink(s), h("p.reason", null, troubleOf(s, trouble ?? {})), h("div.witness", null, assignments(trouble?.witness))),
    h("div.aside", null, badge(s.state), loadLink(s)),
  ];
}

function loadLink(s) {
  const href = address("graph", { focus: s.id, up: 0, down: "all" });
  return s.load > 0 && h("a.load", { href }, plural(s.load, "rests", "rest"), " on it");
}

function chapterTable() {
  const rows = h("tbody");
  const row = (chapter) => {
    const members = chapter.statements;
    const { part, whole, rounded } = chapter.coverage;
    const link = (n, query) => h("a.figure", { href: address("table", { chapter: chapter.name, ...query }) }, count(n));
    return h(
      "tr",
      null,
      h("th", { scope: "row" }, h("a", { href: address("graph", { chapter: chapter.name }) }, chapterName(chapter))),
      h("td.troubles", null, troublesAmong(members).map(([state, n]) =>
        h("a", { href: address("table", { chapter: chapter.name, verdict: state }), title: state }, mark(report.states[state]), count(n)))),
      h("td.bar", null, stackedBar(members, BY_VERDICT)),
      h("td.number.wide", null, link(part, { verdict: "covered" }), "/", link(whole, { verdict: "counted" })),
      h("td.number", null, whole ? rounded : "–"),
      hasLean && h("td.bar.wide", null, stackedBar(members, BY_LEAN)),
      hasLean && h("td.number.wide", null, link(members.filter(isFormalized).length, { lean: "formalized" }), "/", link(members.length)),
    );
  };
  const head = h("tr", null, h("th", { colspan: 2 }, "Chapter"), h("th", null, "Coverage"), h("th.wide"), h("th"), hasLean && h("th.wide", { colspan: 2 }, "Lean"));
  return [h("div.card.flush", null, h("table.chapters", null, h("thead", null, head), rows)), inPortions(rows, chapters, row, 40)];
}

function remarks(heading, note, members, sentenceOf) {
  const row = (s) => h("div", null, statementLink(s), h("p.reason", null, sentenceOf(s)));
  return members.length > 0 && section(heading, note, list(members, row, 5));
}
