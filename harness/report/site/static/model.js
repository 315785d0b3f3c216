// The report's data, and questions about it.

const report = JSON.parse(document.getElementById("summary").textContent);
const { statements, chapters } = report;
const byId = new Map(statements.map((s) => [s.id, s]));
const hasLean = statements.some((s) => s.lean);

chapters.forEach((chapter, place) => Object.assign(chapter, { place, statements: [] }));
for (const s of statements) Object.assign(s, { children: [], unblocks: [] });
statements.forEach((s, place) => {
  s.place = place;
  s.tags ??= [];
  s.covered = s.figures.includes("covered");
  s.excused = s.figures.includes("excused");
  s.trouble = s.failure ?? (s.fails ? null : s.erratum);
  statements[s.blocker]?.unblocks.push(s);
  s.uses = (s.uses ?? []).map((i) => statements[i]);
  s.proofUses = (s.proofUses ?? []).map((i) => statements[i]);
  s.parents = [...new Set([...s.uses, ...s.proofUses])];
  for (const parent of s.parents) parent.children.push(s);
  s.chapter = chapters[s.chapter];
  s.chapter.statements.push(s);
});

/** All that can be reached along "parents" or "children", nearest first, with the distance. */
function reach(starts, direction, depth = Infinity) {
  const found = new Map();
  let frontier = starts;
  for (let distance = 1; frontier.length && distance <= depth; distance++) {
    const next = [];
    for (const from of frontier) {
      for (const to of from[direction]) {
        if (found.has(to)) continue;
        found.set(to, distance);
        next.push(to);
      }
    }
    frontier = next;
  }
  return found;
}

const failures = statements.filter((s) => s.fails);
const atRisk = reach(statements.filter((s) => s.broken), "children");
const isStated = (s) => ["stated", "in Mathlib"].includes(s.lean?.statement);
const isFormalized = (s) => s.lean?.formalized;
const leanStateOf = (s) => (s.lean.statement === "in Mathlib" ? "in Mathlib" : (s.lean.proof ?? s.lean.statement));
const nameOf = (s) => (s.number ? `${capitalized(s.kind)} ${s.number}` : capitalized(s.kind));
const byLoad = (a, b) => b.load - a.load || a.place - b.place;

const LEAN_STATES = {
  "in Mathlib": { mark: "M", tone: "forest", meaning: "Part of Mathlib" },
  "fully proved": { mark: "∎", tone: "forest", meaning: "Its proof and those of all its ancestors are formalized" },
  proved: { mark: "✓", tone: "green", meaning: "Its proof is formalized" },
  defined: { mark: "≔", tone: "green", meaning: "The definition is formalized" },
  "ready to prove": { mark: "▶", tone: "blue", meaning: "All that its proof uses is stated" },
  stated: { mark: "S", tone: "teal", meaning: "The statement is formalized" },
  "ready to state": { mark: "▷", tone: "blue", meaning: "All that the statement uses is stated" },
  "not ready": { mark: "!", tone: "orange", meaning: "The blueprint needs more work here" },
  "not stated": { mark: "○", tone: "grey", meaning: "It waits for what it uses" },
  unknown: { mark: "?", tone: "faint", meaning: "The catalogue does not say" },
};

const UNCHECKABLE = ["no claim", "excused"];

// The two ways to colour statements. A statement is drawn in one state, and listed under all its `valuesOf`.
const BY_VERDICT = {
  looks: report.states,
  stateOf: (s) => s.state,
  valuesOf: (s) => (s.figures.includes(s.state) ? s.figures : [s.state, ...s.figures]),
  // In a bar, what counts as covered comes first and what cannot be checked comes last.
  order: [...new Set(["proved", "tested", "thinly tested", "erratum", ...Object.keys(report.states).reverse().filter((state) => !UNCHECKABLE.includes(state)), ...UNCHECKABLE])],
};
const BY_LEAN = {
  looks: LEAN_STATES,
  stateOf: leanStateOf,
  valuesOf: (s) => (s.lean ? [leanStateOf(s), isStated(s) && "at least stated", isFormalized(s) && "formalized"].filter(Boolean) : []),
  order: Object.keys(LEAN_STATES),
};

const details = new Map();
const batches = new Map();

/** Called by each file of details as it loads. */
function receiveDetails(start, records) {
  records.forEach((record, offset) => details.set(statements[start + offset], record));
}

/** Details come as scripts, because a page on file:// may not fetch. */
async function detailsOf(s) {
  const src = report.details.files[Math.floor(s.place / report.details.batch)];
  if (!batches.has(src)) {
    const load = (onload, onerror) => document.head.append(h("script", { src, onload, onerror }));
    batches.set(src, new Promise((done) => load(done, done)));
  }
  await batches.get(src);
  return details.get(s);
}
