// The first page: what fails, how much is covered, and what to do next.

function overviewPage() {
  const errata = statements.filter((s) => s.erratum && !s.fails);
  const content = h(
    "div.sheet",
    null,
    h("h1", null, report.project),
    h("p.lead", null, plural(statements.length, "statement"), " in ", plural(chapters.length, "chapter"), ". ", standing(errata)),
    figures(),
    failures.length > 0 && section("Failures", "These fail the run.", list([...failures].sort(byLoad), troubleRow)),
    errata.length > 0 && section("Errata", "Known faults in the text as printed.", list(errata, troubleRow, 5)),
    remarks("The prose and the Lean disagree", null, statements.filter((s) => s.disagreement), (s) => `${capitalized(s.disagreement)}.`),
    remarks("Lean names not in the repository", "They may be gone, or come from a dependency.", statements.filter((s) => s.undeclared), (s) => s.undeclared.join(", ")),
    chapters.length > 0 && section("Chapters", null, chapterTable()),
    h("div.columns", null, checkingQueue(), formalizingQueue()),
    report.hasRun && h("footer", null, `Seed ${report.seed}`, report.budget && `, ${report.budget} CPU seconds per statement`),
  );
  return { title: "Overview", content };
}

function standing(errata) {
  const waiting = statements.filter((s) => ["not run", "out of date"].includes(s.state)).length;
  const run = h("code", null, "harness run");
  if (!report.hasRun && !failures.length) return waiting ? ["The checks have never been run: use ", run, "."] : "None has a check yet.";
  return [
    failures.length ? h("b.failing", null, plural(failures.length, "fails", "fail"), ".") : "No check fails the run.",
    errata.length > 0 && ` ${plural(errata.length, "has an erratum", "have errata")}.`,
    waiting > 0 && [` ${plural(waiting, "awaits", "await")} `, run, "."],
  ];
}

function figures() {
  const { total, definitions, results, whole, scoped, excused } = report.coverage;
  const fraction = (share) => `${count(share.part)} of ${count(share.whole)}`;
  const figure = (label, value) => h("div", null, h("dt", null, label), h("dd", null, value));
  const card = (heading, headline, caption, scheme, filter, ...smaller) =>
    h(
      "section.card.figures",
      null,
      h("h2", null, heading),
      h("p.headline", null, h("b", null, headline), " ", caption),
      stackedBar(statements, scheme),
      legend(statements, scheme, (state) => address("table", { [filter]: state })),
      h("dl", null, smaller),
    );
  const among = (test, members = statements) => fraction({ part: members.filter(test).length, whole: members.length });
  const checkedAnyway = statements.filter((s) => s.excused && s.state !== "excused").length;
  const ofKind = (wanted) => statements.filter((s) => (s.kind === "definition") === wanted);
  return h(
    "div.columns",
    null,
    card(
      "Coverage", total.rounded, `${fraction(total)} proved or tested`, BY_VERDICT, "verdict",
      figure("Definitions", fraction(definitions)),
      figure("Results", fraction(results)),
      figure("Whole", count(whole)),
      figure("Scoped", count(scoped)),
      figure("Excused", [count(excused), checkedAnyway > 0 && h("span.note", null, ` (${count(checkedAnyway)} with checks)`)]),
    ),
    hasLean &&
      card(
        "Lean", report.formalized.rounded, `${fraction(report.formalized)} formalized`, BY_LEAN, "lean",
        figure("Definitions", among(isFormalized, ofKind(true))),
        figure("Results stated", among(isStated, ofKind(false))),
        figure("Results proved", among(isFormalized, ofKind(false))),
      ),
  );
}

function troubleRow(s) {
  return [
    h("div", null, statementLink(s), h("p.reason", null, troubleOf(s)), h("div.witness", null, assignments(s.headline?.witness))),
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
    return h(
      "tr",
      null,
      h("th", { scope: "row" }, h("a", { href: address("graph", { chapter: chapter.name }) }, chapterName(chapter))),
      h("td.troubles", null, troublesAmong(members).map(([state, n]) =>
        h("a", { href: address("table", { chapter: chapter.name, verdict: state }), title: state }, mark(report.states[state]), count(n)))),
      h("td.bar", null, stackedBar(members, BY_VERDICT)),
      h("td.number.wide", null, h("a", { href: address("table", { chapter: chapter.name }) }, `${count(part)}/${count(whole)}`)),
      h("td.number", null, whole ? rounded : "–"),
      hasLean && h("td.bar.wide", null, stackedBar(members, BY_LEAN)),
      hasLean && h("td.number.wide", null, ratio(members, isFormalized)),
    );
  };
  const head = h("tr", null, h("th", { colspan: 2 }, "Chapter"), h("th", null, "Coverage"), h("th.wide"), h("th"), hasLean && h("th.wide", { colspan: 2 }, "Lean"));
  return [h("div.card.flush", null, h("table.chapters", null, h("thead", null, head), rows)), inPortions(rows, chapters, row, 40)];
}

/** Why a statement needs a check or a stronger one, if it does. */
function weaknessOf(s) {
  if (s.excused) return null;
  if (s.state === "unchecked") return "no check";
  if (s.state === "inconclusive") return "inconclusive";
  if (s.strength?.toothless) return "toothless check";
  return s.covered && s.scoped ? "scoped only" : null;
}

function remarks(heading, note, members, sentenceOf) {
  const row = (s) => h("div", null, statementLink(s), h("p.reason", null, sentenceOf(s)));
  return members.length > 0 && section(heading, note, list(members, row, 5));
}

function queue(heading, note, members, reasonOf) {
  const row = (s) => [statementLink(s), h("div.aside", null, h("span.tag", null, reasonOf(s)), loadLink(s))];
  return members.length > 0 && section(heading, note, list(members.sort(byLoad), row));
}

function checkingQueue() {
  const note = "Unchecked or weakly checked, ranked by how much rests on them.";
  return queue("Check next", note, statements.filter(weaknessOf), weaknessOf);
}

function formalizingQueue() {
  const members = statements.filter((s) => s.lean && s.covered && !isFormalized(s));
  return queue("Formalize next", "Tested or proved here, and not yet formalized.", members, leanStateOf);
}
