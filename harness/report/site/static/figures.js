// The overview's figures. Each is the length of the list that it links to.

const listLink = (query, words) => h("a.figure", { href: address("table", query) }, words(tableRows(query).length));
const numberLink = (query) => listLink(query, count);
const labelledLink = (query, label) => listLink(query, (n) => [h("b", null, count(n)), " ", label]);
const isListed = (query) => tableRows(query).length > 0;

const HEADLINE_MEANINGS = {
  "proved whole": "True on the whole stated domain",
  "checked whole": "The whole statement was searched, and no counterexample found",
  "checked on a model": "Its checks cover only a model, a family or a part of it",
};

function headlineFigures() {
  const row = (only, noun) => {
    const rest = Object.entries({ "thinly tested": "of these only thinly", ...report.remainder }).filter(([verdict]) => isListed({ only, verdict }));
    return h(
      `section.of-${only}`,
      null,
      h("h2", null, listLink({ only, verdict: "counted" }, (n) => plural(n, noun))),
      h("div.classes", null, Object.entries(report.headline).map(([verdict, words]) => h("span", { title: HEADLINE_MEANINGS[verdict] }, labelledLink({ only, verdict }, words)))),
      rest.length > 0 && h("div.legend", null, rest.map(([verdict, words]) => labelledLink({ only, verdict }, words))),
    );
  };
  return h("div.card.leading", null, row("results", "result"), isListed({ only: "definitions", verdict: "counted" }) && row("definitions", "definition"));
}

function figureCard(heading, share, caption, scheme, filter, ...more) {
  return h(
    "section.card.figures",
    null,
    h("h2", null, heading),
    h("p.headline", null, h("b", null, share.rounded), " ", caption),
    stackedBar(statements, scheme),
    legend(statements, scheme, (state) => address("table", { [filter]: state })),
    more,
  );
}

function coverageCard() {
  const caption = [numberLink({ verdict: "covered" }), " of ", numberLink({ verdict: "counted" }), " results and definitions"];
  const onAModel = { verdict: "proved on a model" };
  const notes = [
    isListed(onAModel) && ["Here “proved” also counts ", listLink(onAModel, (n) => `${count(n)} proved only on a model`), ". "],
    statements.some((s) => s.erratum) && "A statement with an erratum is also counted by its other checks.",
  ].filter(Boolean);
  return figureCard("Coverage", report.coverage, caption, BY_VERDICT, "verdict", notes.length > 0 && h("p.note", null, notes));
}

function leanCard() {
  const share = (label, only, lean) => h("div", null, h("dt", null, label), h("dd", null, numberLink({ only, lean }), " of ", numberLink({ only })));
  const caption = [numberLink({ lean: "formalized" }), " of ", numberLink({}), " formalized"];
  const shares = h("dl", null, share("Definitions", "definitions", "formalized"), share("Results stated", "results", "at least stated"), share("Results proved", "results", "formalized"));
  return figureCard("Lean", report.formalized, caption, BY_LEAN, "lean", shares);
}
