// The filters in an address: their controls, and the statements that they select.

/** A value that is not among the options is shown too, since it is in force. */
function choice(label, name, options, current = "") {
  const onchange = (event) => go(amended({ [name]: event.target.value }));
  const offered = options.some(([value]) => value === current) ? options : [...options, [current, `${current} (none)`]];
  const items = offered.map(([value, text]) => h("option", { value, selected: value === current }, text));
  return h("select", { "aria-label": label, name, onchange, class: current && options[0][0] === "" && "chosen" }, items);
}

const FILTERS = [
  ["verdict", "verdict", BY_VERDICT.valuesOf],
  ["lean", "Lean state", BY_LEAN.valuesOf],
  ["kind", "kind", (s) => [s.kind]],
  ["tag", "tag", (s) => s.tags],
].map(([name, label, valuesOf]) => ({ name, label, valuesOf, values: [...new Set(statements.flatMap(valuesOf))].sort() }));

function filterChoices(query) {
  return FILTERS.filter(({ name, values }) => values.length || query[name]).map(({ name, label, values }) =>
    choice(`Filter by ${label}`, name, [["", `Any ${label}`], ...values.map((v) => [v, v])], query[name]),
  );
}

/** A test for the query's filters, or null if it has none. */
function filterOf(query) {
  const active = FILTERS.filter(({ name }) => query[name]);
  return active.length ? (s) => active.every(({ name, valuesOf }) => valuesOf(s).includes(query[name])) : null;
}
