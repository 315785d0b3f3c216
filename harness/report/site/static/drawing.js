// A scene as elements: nodes are links, laid over one SVG of edges.

const STATEMENT_SIZE = { width: 176, height: 62 };
const CHAPTER_SIZE = { width: 264, height: 66 };

function drawScene(scene, query, room) {
  const size = scene.ofChapters ? CHAPTER_SIZE : STATEMENT_SIZE;
  const scheme = schemeOf(query);
  const matches = filterOf(query);
  // As many columns as fill the window, and more when the drawing would otherwise be very tall.
  const columns = Math.max(Math.floor(room / (size.width + GAP.node) / 0.9), Math.ceil(Math.sqrt(scene.nodes.length)));
  const layout = layOut(scene.nodes, size, columns);
  const drawn = new Set(scene.members);
  for (const node of scene.nodes) {
    node.element = node.part ? chapterNode(node.part, scheme, matches) : statementNode(node, scheme, drawn);
    node.tone = node.statement && scheme.looks[scheme.stateOf(node.statement)].tone;
    node.element.style.cssText = `left:${Math.round(node.x)}px;top:${node.y}px;width:${size.width}px;height:${size.height}px`;
    node.element.classList.toggle("faded", Boolean(matches) && !(node.part?.statements ?? [node.statement]).some(matches));
    node.element.classList.toggle("focus", Boolean(scene.focus) && node.statement === scene.focus);
  }
  for (const edge of layout.edges) {
    const source = edge.from.statement;
    const risky = scheme === BY_VERDICT && (source?.fails || atRisk.has(source));
    edge.element = svg("g", { class: `edge ${edge.kind}-edge${risky ? " risky" : ""}` }, svg("path", { d: edge.path.line }), svg("path", { class: "head", d: edge.path.head }));
  }
  for (const node of scene.nodes) {
    const trace = (on) => () => layout.edges.forEach((edge) => (edge.from === node || edge.to === node) && edge.element.classList.toggle("traced", on));
    fill(node.element, { onpointerenter: trace(true), onpointerleave: trace(false) }, []);
  }
  const inReadingOrder = [...scene.nodes].sort((a, b) => a.y - b.y || a.x - b.x);
  const world = h("div.world", null,
    svg("svg", { width: layout.width, height: layout.height, "aria-hidden": "true" }, layout.edges.map((edge) => edge.element)),
    inReadingOrder.map((node) => node.element));
  return { ...layout, world, size, nodes: inReadingOrder };
}

const schemeOf = (query) => (hasLean && (query.colour ?? DEFAULT_COLOUR) === "lean" ? BY_LEAN : BY_VERDICT);
// A blueprint that has just been imported has Lean marks and nothing else to show.
const DEFAULT_COLOUR = statements.every((s) => ["unchecked", "excused"].includes(s.state)) ? "lean" : "verdict";

function statementNode({ statement: s, outside }, scheme, drawn) {
  const state = scheme.stateOf(s);
  const look = scheme.looks[state];
  const risky = scheme === BY_VERDICT && atRisk.has(s);
  const beyond = (side, members, words) => {
    const n = members.filter((x) => !drawn.has(x)).length;
    return n > 0 && h(`span.beyond.${side}`, { title: `${words} ${count(n)} more, not drawn here` }, `+${n}`);
  };
  const words = [state, s.scoped && "scoped", risky && "rests on a failure", outside && `from ${s.chapter.name}`].filter(Boolean).join(", ");
  const element = h(
    `a.node.${look.tone}`,
    { href: amended({ select: s.id }), "data-id": s.id, title: `${nameOf(s)} ${s.title ?? s.id}: ${words}`, ondblclick: () => go(statementAddress(s)) },
    h("span.name", null, mark(look), h("span", null, nameOf(s)), risky && h("span.risk", null, "⚠\ufe0e"), h("span.spoken", null, words)),
    s.titleHtml ? titleOf(s) : h("span.title.quiet", null, breakable(s.number ? s.id.replace(/^[a-z]+:(?=.)/, "") : s.id)),
    beyond("over", s.parents, "Uses"),
    beyond("under", s.children, "Used by"),
  );
  element.classList.toggle("definition", s.kind === "definition");
  element.classList.toggle("outside", outside);
  if (scheme === BY_LEAN) element.dataset.statement = s.lean.statement;
  if (scheme === BY_LEAN && !s.lean.proof) element.classList.add("hollow");
  return element;
}

function chapterNode(part, scheme, matches) {
  const members = part.statements;
  const counted = members.filter((s) => !s.excused);
  const done = scheme === BY_LEAN
    ? `${count(members.filter(isFormalized).length)}/${count(members.length)} in Lean`
    : `${count(counted.filter((s) => s.covered).length)}/${count(counted.length)}`;
  const troubles = tally(members.filter((s) => s.fails || s.erratum), BY_VERDICT).reverse().slice(0, 3);
  return h(
    "a.node.chapter",
    { href: amended({ chapter: part.chapter.name, part: part.number, page: null, select: null }), title: part.chapter.name, class: members.some((s) => s.fails) && "failing" },
    h("span.title", null, part.number && `Part ${part.number} · `, chapterName(part.chapter)),
    h("span.counts", null,
      stackedBar(members, scheme),
      h("span", null, matches ? plural(members.filter(matches).length, "match", "matches") : done),
      troubles.map(([state, n]) => h("span.trouble", { title: state }, mark(report.states[state]), count(n)))),
  );
}

/** Bring out a node with all that it uses and all that rests on it, or undo that. */
function highlight(drawing, chosen) {
  const cone = (direction) => new Set(chosen ? [chosen, ...reach([chosen], direction).keys()] : []);
  const [above, below] = [cone("parents"), cone("children")];
  drawing.world.classList.toggle("choosing", Boolean(chosen));
  for (const { statement, element } of drawing.nodes) {
    element.classList.toggle("related", above.has(statement) || below.has(statement));
    element.classList.toggle("selected", Boolean(chosen) && statement === chosen);
  }
  for (const { from, to, element } of drawing.edges) {
    element.classList.toggle("related", above.has(to.statement) || below.has(from.statement));
  }
}

/** The nearest node in a direction, preferring those straight ahead. */
function nextNode(nodes, from, dx, dy) {
  const ahead = (node) => (node.x - from.x) * dx + (node.y - from.y) * dy;
  const cost = (node) => ahead(node) + Math.abs(dx ? 20 * (node.y - from.y) : (node.x - from.x) / 2);
  return nodes.filter((node) => ahead(node) > 1).sort((a, b) => cost(a) - cost(b))[0];
}
