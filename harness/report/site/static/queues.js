// What to check next, and what to formalize next.

function queue(heading, note, members, tagsOf, linkOf) {
  const row = (s) => [statementLink(s), h("div.aside", null, tagsOf(s).map((tag) => tag && h("span.tag", null, tag)), linkOf(s))];
  return members.length > 0 && section([heading, " ", h("span.note", null, count(members.length))], note, h("div.queue", null, list(members, row)));
}

/** Why a statement needs a check or a stronger one, if it does. */
function weaknessOf(s) {
  if (s.excused) return null;
  if (s.state === "unchecked") return "no check";
  if (s.state === "inconclusive") return "inconclusive";
  if (s.strength?.toothless) return "toothless check";
  if (s.figures.includes("thinly tested")) return "thinly tested";
  return s.covered && s.scoped ? "only on a model" : null;
}

function checkingQueue() {
  const note = "Unchecked or weakly checked, ranked by how much rests on them.";
  return queue("Check next", note, statements.filter(weaknessOf).sort(byLoad), (s) => [weaknessOf(s)], loadLink);
}

// What speaks for a statement, the best first.
const EVIDENCE = ["proved", "checked whole", "checked on a model", "thinly tested", null, "has an erratum", "rests on one that did not pass"];

function evidenceOf(s) {
  if (atRisk.has(s)) return "rests on one that did not pass";
  if (s.erratum) return "has an erratum";
  if (s.figures.includes("thinly tested")) return "thinly tested";
  return s.figures.map((figure) => report.headline[figure]).find(Boolean) ?? null;
}

function formalizingQueue() {
  const rank = (s) => EVIDENCE.indexOf(evidenceOf(s));
  const members = statements
    .filter((s) => s.lean && leanStateOf(s).startsWith("ready to") && !s.fails)
    .sort((a, b) => rank(a) - rank(b) || b.unblocks.length - a.unblocks.length || byLoad(a, b));
  const gain = (s) => [s.unblocks.length > 0 && h("a.load", { href: address("table", { after: s.id }) }, `unblocks ${count(s.unblocks.length)}`), loadLink(s)];
  const note = "Ready by the Lean marks. Ranked by the evidence here, then by how many each unblocks.";
  return queue("Formalize next", note, members, (s) => [leanStateOf(s), evidenceOf(s)], gain);
}
