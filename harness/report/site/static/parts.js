// Pieces that several pages share.

const mark = (look) => h(`span.mark.${look.tone}`, { "aria-hidden": "true" }, look.mark);

function badge(state, looks = report.states) {
  const look = looks[state];
  return h(`span.badge.${look.tone}`, { title: look.meaning }, mark(look), state);
}

/** An id that may wrap between its words. */
const breakable = (id) => id.split(/(?<=[_.:])|(?<=[a-z])(?=[A-Z])/).map((word) => [word, h("wbr")]);
const titleOf = (s) => (s.titleHtml ? markup("span.title", s.titleHtml) : h("span.title.id", null, breakable(s.id)));
const chapterName = (chapter) => markup("span", chapter.nameHtml);

function statementLink(s, href = statementAddress(s)) {
  const look = report.states[s.state];
  return h(
    "a.statement-link",
    { href, title: `${s.id}: ${s.state}` },
    mark(look),
    h("span", null, h("span.name", null, nameOf(s)), " ", titleOf(s), h("span.spoken", null, `, ${s.state}`)),
  );
}

/** The states among the statements, best first, each with the number that its filter lists. */
function tally(members, scheme) {
  const groups = grouped(members.flatMap(scheme.valuesOf), (value) => value);
  return scheme.order.filter((state) => groups.has(state)).map((state) => [state, groups.get(state).length]);
}

const isTroubled = (s) => Boolean(s.fails || s.erratum);

function troublesAmong(members) {
  const states = new Set(["erratum", ...members.filter((s) => s.fails).map((s) => s.state)]);
  return tally(members, BY_VERDICT).filter(([state]) => states.has(state)).reverse();
}

/** Such as "2 refuted and 1 inconclusive statements". */
function statesOf(members) {
  const counts = [...grouped(members, (s) => s.state)].map(([state, group]) => `${count(group.length)} ${state}`);
  return `${new Intl.ListFormat("en").format(counts)} ${members.length === 1 ? "statement" : "statements"}`;
}

const ratio = (members, test) => `${count(members.filter(test).length)}/${count(members.length)}`;

function stackedBar(members, scheme) {
  const counts = tally(members, scheme);
  const drawn = grouped(members, scheme.stateOf);
  const words = ([state, n]) => `${count(n)} ${state}`;
  return h(
    "span.stack",
    { role: "img", "aria-label": counts.map(words).join(", ") },
    counts.map(([state, n]) => drawn.has(state) && h(`span.${scheme.looks[state].tone}`, { style: `flex-grow:${drawn.get(state).length}`, title: words([state, n]) })),
  );
}

function legend(counts, scheme, addressOf) {
  return h(
    "div.legend",
    null,
    counts.map(([state, n]) => {
      const look = scheme.looks[state];
      return h("a", { href: addressOf(state), title: look.meaning }, mark(look), state, h("b", null, count(n)));
    }),
  );
}

const section = (heading, note, ...content) =>
  h("section", null, h("h2", null, heading), note && h("p.note", null, note), content);

/** Fill a container with the first few items, or as many as before Back, and give the button that adds more. */
function inPortions(container, items, draw, first) {
  const MORE = 100; // Drawn well within the time of a click.
  let shown = 0;
  const button = h("button.more", { onclick });
  function showUpTo(n) {
    container.append(...items.slice(shown, n).map(draw));
    shown = Math.min(n, items.length);
    button.hidden = shown === items.length;
    button.textContent = `Show more (${count(items.length - shown)} left)`;
  }
  function onclick() {
    showUpTo(shown + MORE);
    visit.rows[key] = shown;
  }
  showUpTo(first);
  // Lists are told apart by their content, since those that wait for details are made in no fixed order.
  const key = `${items.length} ${container.lastChild?.textContent}`;
  showUpTo(visit.rows[key] ?? first);
  return button;
}

function list(items, draw, first = 8) {
  const rows = h("ul.rows");
  return [rows, inPortions(rows, items, (item) => h("li", null, draw(item)), first)];
}

/** Pairs of a term and its description. Those with no description are left out. */
function facts(pairs) {
  const present = pairs.filter(([, value]) => (Array.isArray(value) ? value.length : value));
  return present.length > 0 && h("dl.facts", null, present.map(([term, value]) => [h("dt", null, term), h("dd", null, value)]));
}

const assignments = (pairs, sign = " = ") => (pairs ?? []).map(([name, value]) => h("code.chip", null, name, sign, value));

/** In a line, why a statement fails or has an erratum. */
function troubleOf(s, trouble = s.trouble) {
  const { knownHtml, relation, detail } = trouble ?? {};
  if (knownHtml) return markup("span", knownHtml);
  return relation ? h("code", null, relation) : (detail ?? report.states[s.state].meaning);
}

function command(text) {
  const code = h("code", null, text);
  async function onclick() {
    getSelection().selectAllChildren(code);
    // Without leave to use the clipboard, the text is at least selected.
    button.textContent = await navigator.clipboard?.writeText(text).then(() => "Copied", () => null) ?? "Selected";
  }
  const button = h("button", { onclick }, "Copy");
  return h("div.command", null, code, button);
}

function notFound(what) {
  const content = h("div.sheet", null, h("h1", null, "Not found"), h("p", null, `This report has no ${what}.`));
  return { title: "Not found", content };
}
