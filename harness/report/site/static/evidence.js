// One check: what it claims, what running it found, and how strong it is.

const PYTHON_TOKENS = /(#.*|"""[^]*?"""|"[^"\n]*"|'[^'\n]*')|\b(def|return|yield|for|in|if|elif|else|and|or|not|lambda|with|while)\b/;
const CLAIM_TOKENS = /(?!)()|^(for|let|define|assume|claim)\b/m;
const LEAN_TOKENS = /(--.*)|\b(theorem|lemma|axiom|def|abbrev|structure|instance|where|fun|let|if|then|else)\b/;

function codeBlock(code, tokens) {
  const styles = [null, "span.quiet", "span.keyword"];
  const pieces = code.split(tokens).map((piece, i) => (piece && i % 3 ? h(styles[i % 3], null, piece) : piece));
  return h("pre", { tabindex: 0 }, h("code", null, pieces));
}

/** A sentence that quotes code between backticks. */
const withCode = (sentence) => sentence.split(/`([^`]*)`/).map((piece, i) => (i % 2 ? h("code", null, piece) : piece));

const thinTag = () => h("span.badge.yellow", { title: "The search skipped most of its cases, or barely left the start of its domain" }, "thinly");

function checkCard(check, s) {
  const { result } = check;
  const waiting = s.state === "out of date" ? s.state : "not run";
  const scope = check.lean ? ["Theorem", h("code", null, check.lean)] : ["Scope", check.scopeHtml ? markup("span", check.scopeHtml) : "The whole statement"];
  return h(
    "article.card.check",
    null,
    h(
      "header",
      null,
      check.erratum && badge("erratum"),
      badge(result?.verdict ?? waiting),
      result?.thin && thinTag(),
      result && h("span", null, result.method, result.cases > 0 && ` · ${plural(result.cases, "case")}`),
      result?.confirmed && h("span.tag", null, "confirmed by Lean"),
      h("span.place", null, check.python ?? check.location),
    ),
    check.knownHtml && callout("violet", "Known to fail", markup("span", check.knownHtml)),
    check.code && codeBlock(check.code, check.python ? PYTHON_TOKENS : CLAIM_TOKENS),
    facts([scope, ...(result ? outcomeFacts(result) : [])]),
    result?.plot && plotSection(result.plot),
    check.strength && strengthFacts(check.strength),
  );
}

function outcomeFacts(result) {
  return [
    ["Witness", assignments(result.witness)],
    ["Fails", result.relation && h("code", null, result.relation)],
    ["Sides", result.sides && assignments([["left", result.sides[0]], ["right", result.sides[1]]])],
    ["Range", result.range && capitalized(result.range)],
    ["Searched", result.searched && capitalized(result.searched)],
    ["Detail", result.detail && h("span.detail", null, withCode(result.detail))],
    ...result.remarks.filter(([label]) => !(label === "Lean" && result.confirmed)).map(([label, sentence]) => [capitalized(label), withCode(sentence)]),
    ["Observed", assignments(result.observed, ": ")],
    ["Range tried", assignments(result.reached, ": ")],
    ["Not counted", result.skipped.map(([reason, n]) => `${count(n)} ${reason}`).join("; ")],
  ];
}

function strengthFacts({ mutants, hypotheses, bounds }) {
  const caught = mutants.filter((mutant) => mutant.caught_by);
  const finding = (code, note, point) => h("div.finding", null, h("code", null, code), h("span.note", null, note), assignments(point));
  const catches = caughtOf({ caught: caught.length, mutants: mutants.length });
  return h(
    "div.strength",
    null,
    facts([
      ["Strength", caught.length
        ? h("details", null, h("summary", null, catches), caught.map((m) => finding(m.change, `caught by ${m.caught_by}`)))
        : [h("span.badge.orange", null, "toothless"), " ", catches]],
      ["Survivors", mutants.filter((mutant) => !mutant.caught_by).map(survivor)],
      ["Hypotheses", hypotheses.map((x) => finding(x.hypothesis, x.needed ? "needed" : "no counterexample without it", x.witness))],
      ["Bounds", bounds.map((x) => finding(x.relation, `${x.summary}; largest ratio ${Number(x.ratio?.toPrecision(4))}`, x.at))],
    ]),
  );
}

const callout = (tone, heading, ...content) => h(`div.callout.${tone}`, null, h("b", null, heading), " ", content);

function diffBlock(diff) {
  const style = (line) => ({ "+": "span.added", "-": "span.removed" })[line[0]] ?? "span";
  return h("pre.diff", null, diff.trimEnd().split("\n").map((line) => h(style(line), null, line, "\n")));
}
