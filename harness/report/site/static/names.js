// Which statements a name means, whether it is typed in the search box or in an address.

const KINDS = [...new Set(["theorem", "lemma", "proposition", "corollary", "definition", ...statements.map((s) => s.kind.toLowerCase())])];

/** Whether a word of letters is the kind or a short form of it, as `thm` and `prop` are. */
const abbreviates = (word, kind) => new RegExp(`^${[...word].join(".*")}`, "i").test(kind);

/** By `676`, `#676` or `Thm. 676`. The kind is often misremembered, so it only settles a tie. */
function numbered(name) {
  const withNumber = (number) => statements.filter((s) => s.number && [number, number.replace(/^[#(]|[).]$/g, "")].includes(s.number.toLowerCase()));
  const text = name.toLowerCase();
  const [, word, rest] = text.match(/^([a-z]{2,20})\.?[\s~]*(.+)/) ?? [];
  const bare = withNumber(text);
  if (bare.length || !word || !KINDS.some((kind) => abbreviates(word, kind))) return bare;
  const found = withNumber(rest);
  const ofKind = found.filter((s) => abbreviates(word, s.kind));
  return ofKind.length ? ofKind : found;
}

/** By id, or else by alias or Lean name, or else by number. */
function statementsNamed(name) {
  if (byId.has(name)) return [byId.get(name)];
  const aliased = statements.filter((s) => s.names?.includes(name));
  return aliased.length ? aliased : numbered(name);
}

/** The statement, if the name means just one. */
function statementNamed(name) {
  const found = name ? statementsNamed(name) : [];
  return found.length === 1 ? found[0] : undefined;
}

/** The page for a name that means no statement, or several. */
function unresolved(name, addressOf) {
  const found = statementsNamed(name);
  if (!found.length) return notFound(`statement “${name}”`);
  const title = `Several statements are called “${name}”`;
  return { title, content: h("div.sheet", null, h("h1", null, title), h("section", null, list(found, (s) => statementLink(s, addressOf(s))))) };
}
