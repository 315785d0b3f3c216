// The overview's figures. Each is the length of the list that it links to.

const listLink = (query, words) => h("a.figure", { href: address("table", query) }, words(tableRows(query).length));
const numberLink = (query) => listLink(query, count);
const labelledLink = (query, label) => listLink(query, (n) => [h("b", null, count(n)), " ", label]);
const isListed = (query) => tableRows(query).length > 0;

const HEADLINE_MEANINGS = {
  proved: "True on the whole stated domain",
  "checked whole": "The whole statement was searched, and no counterexample found",
  "checked on a model": "Its checks cover only a model, a family or a part of it",
};

function headlineFigures() {
  const row = (only, noun) => {
    const rest = Object.entries(report.remainder).filter(([verdict]) => isListed({ only, counted: 1, verdict }));
    return h(
      `section.of-${only}`,
      null,
      h("h2", null, listLink({ only, counted: 1 }, (n) => plural(n, noun))),
      h("div.classes", null, report.headline.map((verdict) => h("span", { title: HEADLINE_MEANINGS[verdict] }, labelledLink({ only, counted: 1, verdict }, verdict)))),
      rest.length > 0 && h("div.legend", null, rest.map(([verdict, words]) => labelledLink({ only, counted: 1, verdict }, words))),
    );
  };
  return h("div.card.leading", null, row("results", "result"), isListed({ only: "definitions", counted: 1 }) && row("definitions", "definition"));
}

function figureCard(heading, share, caption, scheme, filter, more) {
  return h(
    "section.card.figures",
    null,
    h("h2", null, heading),
    h("p.headline", null, h("b", null, share.rounded), " ", caption),
    stackedBar(statements, scheme),
    legend(tally(statements, scheme), scheme, (state) => address("table", { [filter]: state })),
    more,
  );
}

function coverageCard() {
  const caption = [numberLink({ verdict: "covered" }), " of ", numberLink({ verdict: "counted" }), " results and definitions"];
  const note = statements.some((s) => s.erratum) && h("p.note", null, "A statement with an erratum is also counted by its other checks.");
  return figureCard("Coverage", report.coverage, caption, BY_VERDICT, "verdict", note);
}

function leanCard() {
  const share = (label, only, lean) => h("div", null, h("dt", null, label), h("dd", null, numberLink({ only, lean }), " of ", numberLink({ only })));
  const caption = [numberLink({ lean: "formalized" }), " of ", numberLink({}), " formalized"];
  const shares = h("dl", null, share("Definitions", "definitions", "formalized"), share("Results stated", "results", "at least stated"), share("Results proved", "results", "formalized"));
  return figureCard("Lean", report.formalized, caption, BY_LEAN, "lean", shares);
}
