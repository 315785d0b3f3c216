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
    node.tone = node.statement && toneOf(node.statement, scheme);
    node.element = node.part ? chapterNode(node.part) : statementNode(node, scheme);
    node.contents = () => (node.part ? chapterContents(node.part, scheme, matches) : statementContents(node, scheme, drawn));
    node.element.style.cssText = `left:${Math.round(node.x)}px;top:${node.y}px;width:${size.width}px;height:${size.height}px`;
    node.element.classList.toggle("faded", Boolean(matches) && !(node.part?.statements ?? [node.statement]).some(matches));
    node.element.classList.toggle("focus", Boolean(scene.focus) && node.statement === scene.focus);
  }
  for (const edge of layout.edges) {
    edge.element = svg("g", { class: `edge ${edge.kind}-edge${edge.risky ? " risky" : ""}` }, svg("path", { d: edge.path.line }), svg("path", { class: "head", d: edge.path.head }));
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
const DEFAULT_COLOUR = report.hasRun || failures.length ? "verdict" : "lean";

const nearestFirst = (nodes, x, y) => nodes.toSorted((a, b) => Math.hypot(a.x - x, a.y - y) - Math.hypot(b.x - x, b.y - y));

/** Text costs most of the time, so the first nodes get theirs at once and the rest follow. */
function letterNodes(nodes) {
  const PER_FRAME = 40;
  const waiting = [...nodes];
  (function letterSome() {
    for (const node of waiting.splice(0, PER_FRAME)) fill(node.element, null, node.contents());
    if (waiting[0]?.element.isConnected) requestAnimationFrame(() => setTimeout(letterSome, 20));
  })();
}

/** A failure or an erratum shows through the Lean colours, in which it might pass for done. */
const isFlagged = (s, scheme) => scheme === BY_LEAN && isTroubled(s);
const toneOf = (s, scheme) => (isFlagged(s, scheme) ? report.states[s.state] : scheme.looks[scheme.stateOf(s)]).tone;

function standingOf({ statement: s, outside }, scheme) {
  return [isFlagged(s, scheme) && s.state, scheme.stateOf(s), s.scoped && "scoped", atRisk.has(s) && "rests on a failure", outside && `from ${s.chapter.name}`].filter(Boolean).join(", ");
}

function statementNode(node, scheme) {
  const s = node.statement;
  const title = `${nameOf(s)} ${s.title ?? s.id}: ${standingOf(node, scheme)}`;
  const element = h(`a.node.${node.tone}`, { href: amended({ select: s.id }), "data-id": s.id, title });
  element.classList.toggle("definition", s.kind === "definition");
  element.classList.toggle("outside", node.outside);
  if (scheme === BY_LEAN && !isFlagged(s, scheme)) {
    element.dataset.statement = s.lean.statement;
    element.classList.toggle("hollow", !s.lean.proof);
  }
  return element;
}

function statementContents(node, scheme, drawn) {
  const s = node.statement;
  const beyond = (side, members, words) => {
    const n = members.filter((x) => !drawn.has(x)).length;
    return n > 0 && h(`span.beyond.${side}`, { title: `${words} ${count(n)} more, not drawn here` }, `+${n}`);
  };
  return [
    h("span.name", null,
      mark(scheme.looks[scheme.stateOf(s)]),
      h("span", null, nameOf(s)),
      atRisk.has(s) && h("span.risk", { "aria-hidden": "true" }, "⚠\ufe0e"),
      h("span.spoken", null, standingOf(node, scheme))),
    // Beside a kind and a number, a prefix such as `lem:` says nothing.
    s.titleHtml ? titleOf(s) : h("span.title.quiet", null, breakable(s.number ? s.id.replace(/^[a-z]+:(?=.)/, "") : s.id)),
    isFlagged(s, scheme) && h("span.flag", { "aria-hidden": "true" }, s.state),
    beyond("over", s.parents, "Uses"),
    beyond("under", s.children, "Used by"),
  ];
}

function chapterNode({ chapter, number, statements: members }) {
  const href = amended({ chapter: chapter.name, part: number, page: null, select: null });
  return h("a.node.chapter", { href, title: chapter.name, class: members.some((s) => s.fails) && "failing" });
}

function chapterContents(part, scheme, matches) {
  const members = part.statements;
  const resting = members.filter((s) => atRisk.has(s)).length;
  const done = scheme === BY_LEAN ? `${ratio(members, isFormalized)} in Lean` : ratio(members.filter((s) => !s.excused), (s) => s.covered);
  return [
    h("span.title", null, part.number && `Part ${part.number} · `, chapterName(part.chapter)),
    h("span.counts", null,
      stackedBar(members, scheme),
      h("span", null, matches ? plural(members.filter(matches).length, "match", "matches") : done),
      troublesAmong(members).slice(0, 3).map(([state, n]) => h("span.trouble", { title: state }, mark(report.states[state]), count(n))),
      resting > 0 && h("span.trouble.risk", { title: `${plural(resting, "rests", "rest")} on a failure` }, "⚠\ufe0e", count(resting))),
  ];
}

/** Bring out a node with all that it uses and all that rests on it, or undo that. */
function highlight(drawing, chosen) {
  const cone = (direction) => new Set(chosen ? [chosen, ...reach([chosen], direction).keys()] : []);
  const [above, below] = [cone("parents"), cone("children")];
  drawing.world.classList.toggle("choosing", Boolean(chosen));
  for (const { statement, element } of drawing.nodes) {
    // Tab then leads from the selected node straight to its panel. Arrows still reach the rest.
    element.tabIndex = chosen && statement !== chosen ? -1 : 0;
    element.classList.toggle("related", above.has(statement) || below.has(statement));
    element.classList.toggle("selected", Boolean(chosen) && statement === chosen);
  }
  for (const { from, to, element } of drawing.edges) {
    element.classList.toggle("related", above.has(to.statement) || below.has(from.statement));
  }
}

/** Where to open a drawing that is wider than the frame: over the top part that has most to show. */
function busiestNode(nodes, { clientWidth, clientHeight }) {
  const top = nodes.filter((node) => node.y < clientHeight / 2);
  const company = new Map(top.map((node) => [node, nodes.filter(({ x, y }) => y < clientHeight && Math.abs(x - node.x) < clientWidth / 2).length]));
  return top.sort((a, b) => company.get(b) - company.get(a))[0] ?? nodes[0];
}

/** The nearest node in a direction, preferring those straight ahead. */
function nextNode(nodes, from, dx, dy) {
  const ahead = (node) => (node.x - from.x) * dx + (node.y - from.y) * dy;
  const cost = (node) => ahead(node) + Math.abs(dx ? 20 * (node.y - from.y) : (node.x - from.x) / 2);
  return nodes.filter((node) => ahead(node) > 1).sort((a, b) => cost(a) - cost(b))[0];
}
