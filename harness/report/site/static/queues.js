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
  // A model is often the most that can be checked, so those come last.
  const isMild = (s) => weaknessOf(s) === "only on a model";
  const members = statements.filter(weaknessOf).sort((a, b) => isMild(a) - isMild(b) || byLoad(a, b));
  return queue("Check next", note, members, (s) => [weaknessOf(s)], loadLink);
}

// What speaks for a statement, the best first. Null is for nothing either way.
const EVIDENCE = [...report.headline, "thinly tested", null, "erratum", "rests on one that did not pass"];

/** The worst that applies. */
const evidenceOf = (s) => (atRisk.has(s) ? EVIDENCE.at(-1) : (EVIDENCE.findLast((figure) => s.figures.includes(figure)) ?? null));

function formalizingQueue() {
  const rank = (s) => EVIDENCE.indexOf(evidenceOf(s));
  const members = statements
    .filter((s) => s.lean && leanStateOf(s).startsWith("ready to") && !s.broken)
    .sort((a, b) => rank(a) - rank(b) || b.unblocks.length - a.unblocks.length || byLoad(a, b));
  const gain = (s) => [s.unblocks.length > 0 && h("a.load", { href: address("table", { after: s.id }) }, `unblocks ${count(s.unblocks.length)}`), loadLink(s)];
  const note = "Ready in Lean, ranked by evidence and by what each unblocks.";
  return queue("Formalize next", note, members, (s) => [leanStateOf(s), evidenceOf(s)], gain);
}
