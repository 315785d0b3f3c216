// A statement's own page, and the preview of it beside the graph.

function statementBadges(s) {
  return h(
    "div.badges",
    null,
    badge(s.state),
    s.thin && s.state !== "thinly tested" && thinTag(),
    s.erratum && s.state !== "erratum" && badge("erratum"),
    s.state === "erratum" && s.covered && h("span.tag", null, `otherwise ${s.verdict}`),
    s.scoped && h("span.tag", { title: "Its checks cover only a model, a family or a part of it" }, "scoped"),
    s.excused && s.state !== "excused" && badge("excused"),
    s.lean && h("span.badges", null, h("span.note", null, "Lean"), [s.lean.statement, s.lean.proof].map((state) => state && badge(state, LEAN_STATES))),
    s.tags.map((tag) => h("a.tag", { href: address("table", { tag }) }, tag)),
  );
}

/** An element that is filled when the statement's details arrive. */
function withDetails(s, draw) {
  const holder = h("div.details");
  const missing = () => callout("yellow", "Details are missing.", "The report may have been rebuilt: reload this page.");
  if (details.has(s)) return fill(holder, null, [draw(details.get(s))]);
  detailsOf(s).then((record) => fill(holder, null, [record ? draw(record) : missing()]));
  return holder;
}

function statementText(record, wanted) {
  const equation = ([label, html]) => {
    const element = h("div.cited", { class: label === wanted && "wanted" }, h("span.note", null, `Equation (${label})`), markup("div.prose", html));
    if (label === wanted) requestAnimationFrame(() => element.scrollIntoView({ block: "center" }));
    return element;
  };
  return [markup("div.prose", record.textHtml), record.equations.map(equation)];
}

function leanText({ name, location, text, reading }) {
  return h(
    "div.declared",
    null,
    h("header", null, h("b", null, "Lean"), h("span.place", { title: name }, location)),
    codeBlock(text, LEAN_TOKENS),
    reading && [h("header", null, h("b", null, "Read as")), codeBlock(reading, CLAIM_TOKENS)],
  );
}

function warnings(s, record) {
  const failedAncestors = atRisk.has(s) ? ancestorsOf(s).filter((a) => a.broken) : [];
  return [
    record.stale && callout("orange", "Stale.", "The text has changed since its checks were accepted. If they still fit it, accept them again.", diffBlock(record.stale), command(record.accept)),
    s.disagreement && callout("orange", "The prose and the Lean disagree:", `${s.disagreement}.`),
    s.undeclared && callout("yellow", "Not declared in this repository:", s.undeclared.map((name) => h("code.chip", null, name))),
    s.state === "out of date" && callout("yellow", "Out of date.", "Something that its checks depend on has changed since they were run."),
    failedAncestors.length > 0 && callout("red", `Rests on ${statesOf(failedAncestors)}`, list(failedAncestors, statementLink, 4)),
    record.uncheckedHtml && callout("grey", "Cannot be checked:", markup("span", record.uncheckedHtml)),
    record.noteHtml && callout("grey", "Note", markup("span", record.noteHtml)),
  ];
}

function neighbours(s, link = statementLink) {
  const guess = (user, used) => user.inferred?.includes(used.place) && h("span.note", { title: "Guessed from the names in the Lean" }, "inferred");
  const direct = (heading, members) => members.length > 0 && relatives(heading, members, list(members, (x) => [link(x), guess(s, x) || guess(x, s)], 12));
  return [direct("Uses", s.uses), direct("Its proof uses", s.proofUses), foundations(s, link), direct("Used by", s.children)];
}

const relatives = (heading, members, ...content) =>
  h("section.neighbours", null, h("h3", null, heading, h("span.note", null, count(members.length))), content);

/** All that it rests on, where that is more than it uses directly: troubles first, then the nearest. */
function foundations(s, link) {
  const gravity = (x) => (x.fails ? 2 : x.erratum ? 1 : 0);
  const members = ancestorsOf(s).sort((a, b) => gravity(b) - gravity(a));
  const states = legend(tally(members, BY_VERDICT), BY_VERDICT, (verdict) => address("table", { above: s.id, verdict }));
  return members.length > s.parents.length && relatives("In all, it rests on", members, states, list(members, (x) => link(x), 6));
}

const ancestorsOf = (s) => [...reach([s], "parents").keys()];

function reachLinks(s) {
  const above = s.parents.length > 0 && h("a.load", { href: address("table", { above: s.id }) }, `rests on ${count(ancestorsOf(s).length)}`);
  return h("span.quiet", null, above, above && s.load > 0 && " · ", loadLink(s));
}

function definitionsOf(s, record) {
  const mutated = (report.definitions ?? []).filter((definition) => definition.statement === s.id);
  return record.definitions.length > 0 &&
    section("Defines", null, h("div.card.flush", null, codeBlock(record.definitions.join("\n"), CLAIM_TOKENS)), mutated.length > 0 && list(mutated, definitionRow));
}

function checksOf(s, record) {
  if (!record.checks.length) return !s.excused && section("Checks", record.declared.length ? "It has no written check, and none is derived from its Lean." : "It has no check yet.");
  const note = record.seconds != null && `${s.cases ? plural(s.cases, "case") : "Run"} in ${Number(record.seconds.toPrecision(2))} CPU seconds.`;
  return section("Checks", note, record.checks.map((check) => checkCard(check, s)), command(record.command));
}

function about(s, record) {
  const leanName = ([name, href]) => h("div.id", null, href ? h("a", { href, rel: "noreferrer" }, name) : name);
  return facts([
    ["Id", h("span.id", null, s.id)],
    ["Aliases", record.aliases.map((alias) => h("div.id", null, alias))],
    ["Lean", record.lean.map(leanName)],
    ["Source", record.source],
    ["File", h("span.id", null, record.location)],
  ]);
}

function statementPage({ id, query }) {
  const s = statementNamed(id);
  if (!s) return unresolved(id, statementAddress);
  const step = (offset, rel, text) => {
    const other = statements[s.place + offset];
    return other && h("a.button", { href: statementAddress(other), rel, title: `${nameOf(other)} ${other.title ?? other.id}` }, text);
  };
  const prose = (record) => h("div.card.text", null, statementText(record, query.equation));
  const content = h(
    "div.sheet.statement",
    null,
    h("nav.crumbs", { "aria-label": "Place in the blueprint" },
      h("a", { href: address("graph", { chapter: s.chapter.name, part: partOf(s), select: s.id }) }, chapterName(s.chapter)),
      h("span.steps", null, step(-1, "prev", "← Previous"), step(1, "next", "Next →"))),
    h("h1", null, h("span.name", null, nameOf(s)), " ", titleOf(s)),
    h("div.standing", null, statementBadges(s), reachLinks(s)),
    withDetails(s, (record) => record.declared.length > 0 && h("div.pair", null, prose(record), h("div.card", null, record.declared.map(leanText)))),
    h(
      "div.split",
      null,
      withDetails(s, (record) => [!record.declared.length && prose(record), warnings(s, record), definitionsOf(s, record), checksOf(s, record)]),
      h("aside", null,
        h("div.controls", null, h("a.button.primary", { href: focusAddress(s) }, "Show in the graph")),
        neighbours(s),
        withDetails(s, (record) => about(s, record))),
    ),
  );
  return { title: `${nameOf(s)} ${s.title ?? s.id}`, content, loading: detailsOf(s) };
}

function statementPreview(s, link) {
  return [
    h("a.button.close", { href: amended({ select: null }), "aria-label": "Close" }, "×"),
    h("h2", null, h("span.name", null, nameOf(s)), " ", titleOf(s)),
    statementBadges(s),
    h("div.controls", null, h("a.button.primary", { href: statementAddress(s) }, "Open"), h("a.button", { href: focusAddress(s) }, "Focus"), reachLinks(s)),
    s.trouble && callout(report.states[s.state].tone, capitalized(s.state), troubleOf(s), h("div", null, assignments(s.trouble.witness))),
    withDetails(s, (record) => [statementText(record), warnings(s, record), record.declared.map(leanText)]),
    neighbours(s, link),
  ];
}
