// What `harness mutate` found, across the project.

const caughtOf = ({ caught, mutants }) => `${count(caught)} of ${plural(mutants, "mutant")} caught`;

const survivor = ({ change, reason }) => h("div.finding", null, h("code", null, change), reason && h("span.note", null, reason));

function definitionRow(definition) {
  return [
    h("div", null, h("b.id", null, definition.name), definition.survivors.map(survivor)),
    h("div.aside", null, h("span.note", null, caughtOf(definition))),
  ];
}

function strengthPage() {
  if (!report.definitions) return notFound("mutation results; harness mutate makes them");
  const measured = statements.filter((s) => s.strength);
  const total = (items) => caughtOf({ caught: sum(items.map((x) => x.caught)), mutants: sum(items.map((x) => x.mutants)) });
  const part = (heading, note, test, describe) => {
    const members = measured.filter((s) => test(s.strength));
    return members.length > 0 && section(heading, note, list(members, (s) => h("div", null, statementLink(s), h("div.reason", null, describe(s.strength)))));
  };
  const spare = (x) => x.spare.map((change) => survivor({ change }));
  const dropping = "Hypotheses were dropped one at a time, so two that are each spare may not be so together. Scoped checks are left out.";
  const escaped = report.definitions.filter((definition) => definition.survivors.length);
  const content = h(
    "div.sheet",
    null,
    h("h1", null, "Strength of the checks"),
    h("p.lead", null, "A mutant is a slip made on purpose, which a check ought to catch."),
    report.shortfall && callout("yellow", "Partial.", report.shortfall, " The rest were never mutated, or have changed since. For the project's figures, run ", h("code", null, "harness mutate"), " with no id."),
    h(
      "div.columns",
      null,
      [["Claims", measured.map((s) => s.strength)], ["Definitions", report.definitions]].map(([heading, items]) =>
        h("section.card.figures", null, h("h2", null, heading, report.shortfall && " measured so far"), h("p.headline", null, h("b", null, items.length ? total(items) : "None was mutated")))),
    ),
    part("Toothless checks", "They catch no mutant.", (x) => x.toothless, (x) => plural(x.toothless, "toothless check")),
    escaped.length > 0 && section("Survivors in definitions", "No statement fails after these changes.", list(escaped, definitionRow)),
    part("Survivors in claims", null, (x) => x.caught < x.mutants, caughtOf),
    part("Hypotheses that may be spare", `No counterexample was found without these. ${dropping}`, (x) => x.spare.length, spare) ||
      section("Hypotheses that may be spare", dropping, h("p.card", null, "None was found to be spare.")),
    part("Bounds", "How near the two sides come.", (x) => x.bounds.length, (x) => x.bounds.map(([change, reason]) => survivor({ change, reason }))),
  );
  return { title: "Strength", content };
}
