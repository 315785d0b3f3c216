// Finding statements and chapters by their words, however those are spelt.

// The commands that a reader sees, and may type, as one character.
const SYMBOLS = new Map(
  `alpha α beta β gamma γ delta δ epsilon ε zeta ζ eta η theta θ iota ι kappa κ lambda λ mu μ nu ν xi ξ pi π rho ρ
  sigma σ tau τ upsilon υ phi φ chi χ psi ψ omega ω ell ℓ infty ∞ nabla ∇ partial ∂ sum ∑ prod ∏ int ∫ sqrt √
  le ≤ leq ≤ ge ≥ geq ≥ ll ≪ gg ≫ in ∈ to → times × otimes ⊗ pm ± o ø l ł ss ß ae æ oe œ`
    .match(/\S+ \S+/g)
    .map((pair) => pair.split(" ")),
);

/** Without case, accents, braces and dollars, and with a space for every kind of dash. */
const folded = (text) =>
  text
    .replace(/\\["'`^~=.]|\\[Hvucrk](?![a-zA-Z])\s*|[{}$]/g, "")
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .replace(/[‘’]/g, "'")
    .replace(/[\s~\u2010-\u2015−-]+/g, " ")
    .toLowerCase();

const withSymbols = (latex) => latex.replace(/\\(?:var)?([a-zA-Z]+)/g, (command, name) => SYMBOLS.get(name.toLowerCase()) ?? command);

/** Both as written and as shown, so that `alpha` and `α` each find `\alpha`. Markup has the macros expanded. */
const searchable = (latex, html = "") => folded(`${latex} ${withSymbols(latex)} ${html.replace(/<[^>]*>/g, "")}`);

function indexForSearch() {
  for (const chapter of chapters) chapter.heading ??= searchable(chapter.name, chapter.nameHtml);
  for (const s of statements) {
    s.heading ??= searchable([nameOf(s), s.id, s.title ?? "", ...(s.names ?? []), ...s.tags].join(" "), s.titleHtml);
    s.body ??= searchable(s.text);
  }
}

/** A test of whether some texts hold, between them, every word of the phrase. */
function holderOf(phrase) {
  indexForSearch();
  const words = phrase.split(/\s+/).map((word) => folded(withSymbols(word))).filter((word) => word.trim());
  return (...texts) => words.length > 0 && words.every((word) => texts.some((text) => text.includes(word)));
}

/** The shortest names first: the phrase is most of those. */
function searchChapters(phrase) {
  const holds = holderOf(phrase);
  return chapters.filter((chapter) => holds("chapter", chapter.heading) && !holds("chapter")).sort((a, b) => a.name.length - b.name.length);
}

/** Statements that the phrase names, then those that match by heading, by text and by chapter. */
function search(phrase) {
  const holds = holderOf(phrase);
  return [...new Set([
    ...statementsNamed(phrase.trim()),
    ...statements.filter((s) => holds(s.heading)),
    ...statements.filter((s) => holds(s.heading, s.body)),
    ...searchChapters(phrase).flatMap((chapter) => chapter.statements),
  ])];
}
