// The graph page: its controls, its legend and the panel for the selected statement.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

// Where the reader had moved to in each scene, for the back button and for changes of colour.
const cameras = new Map();

// The first click on a node moves or replaces the drawing, so the second may land on anything.
let lastClick = null;
addEventListener("click", (event) => {
  const first = lastClick;
  lastClick = event;
  const node = first?.target.closest(".node");
  if (!node || !isSecondClick(event, first)) return;
  event.preventDefault();
  if (node.dataset.id) go(statementAddress(byId.get(node.dataset.id)));
}, { capture: true });

/** `detail` is 0 for a key. It counts the clicks of a mouse, but not every browser counts taps. */
function isSecondClick({ detail, timeStamp, clientX, clientY }, first) {
  const [MILLISECONDS, PIXELS] = [600, 8];
  return detail > 1 || (detail === 1 && timeStamp - first.timeStamp < MILLISECONDS && Math.hypot(clientX - first.clientX, clientY - first.clientY) < PIXELS);
}

function graphPage({ query }) {
  const scene = sceneOf(query);
  if (!scene) return query.focus ? unresolved(query.focus, (s) => amended({ focus: s.id })) : notFound(`chapter “${query.chapter}”`);
  if (!scene.nodes.length) return notFound("statements");
  const drawing = drawScene(scene, query, innerWidth);
  const view = viewport(drawing);
  const panel = h("aside.panel", { hidden: true, "aria-label": "Selected statement" });
  const nodeOf = (s) => s && drawing.nodes.find((node) => node.statement === s);
  const button = (label, text, onclick) => h("button", { "aria-label": label, title: label, onclick }, text);
  const content = h(
    "div.graph",
    { onkeydown },
    graphToolbar(scene, query),
    h("div.stage", null, h("div.canvas", null, view.frame, view.minimap), panel),
    h("div.graph-foot", null,
      graphLegend(scene, query, drawing.edges),
      h("div.zoom", null, button("Zoom in", "+", () => view.zoom(1.25)), button("Zoom out", "−", () => view.zoom(0.8)), button("Fit the whole graph", "Fit", view.fit))),
  );

  function onkeydown(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("select")) return;
    const current = drawing.nodes.find((node) => node.element === event.target);
    const arrow = view.frame.contains(event.target) && ARROWS[event.key];
    if (arrow && current && !event.shiftKey) nextNode(drawing.nodes, current, ...arrow)?.element.focus();
    else if (arrow) view.move(-80 * arrow[0], -80 * arrow[1]);
    else if (event.key === "+" || event.key === "=") view.zoom(1.25);
    else if (event.key === "-") view.zoom(0.8);
    else if (event.key === "0") view.fit();
    else if (event.key === "f" && current?.statement) go(focusAddress(current.statement));
    else if (event.key === "o" && current?.statement) go(statementAddress(current.statement));
    else if (event.key === "Escape") go(amended({ select: null }));
    else return;
    event.preventDefault();
  }

  function select(s) {
    const link = (other) => statementLink(other, nodeOf(other) ? amended({ select: other.id }) : focusAddress(other, other.id));
    highlight(drawing, s);
    panel.hidden = !s;
    panel.replaceChildren(h("div", null, s && statementPreview(s, link)));
    panel.scrollTop = 0;
    if (nodeOf(s)) view.reveal(nodeOf(s).element);
  }

  function shown() {
    const key = JSON.stringify([drawing.width, drawing.height, ...["focus", "up", "down", "chapter", "part", "inputs", "all", "page"].map((name) => query[name])]);
    const selected = statementNamed(query.select);
    const start = nodeOf(selected) ?? nodeOf(scene.focus) ?? drawing.nodes.find((node) => node.statement?.fails) ?? busiestNode(drawing.nodes, view.frame);
    panel.hidden = !selected; // The panel takes room from the drawing.
    view.open(start.x + drawing.size.width / 2, start.y + drawing.size.height / 2);
    view.reveal(start.element);
    Object.assign(view.camera, cameras.get(key));
    cameras.set(key, view.camera);
    view.move(0, 0);
    select(selected);
    const { x, y, scale } = view.camera;
    const nodes = nearestFirst(drawing.nodes, (view.frame.clientWidth / 2 - x) / scale, (view.frame.clientHeight / 2 - y) / scale);
    const match = !selected && filterOf(query) && nodes.find((node) => !node.element.matches(".faded"));
    if (match) view.reveal(match.element);
    letterNodes(nodes);
  }

  /** A change of selection alone keeps the drawing. */
  function update(route) {
    const rest = (q) => address("", { ...q, select: null });
    if (route.page !== "graph" || rest(route.query) !== rest(query)) return false;
    const hadFocus = panel.contains(document.activeElement);
    const left = drawing.world.querySelector(".selected");
    select(statementNamed(route.query.select));
    if (hadFocus) (drawing.world.querySelector(".selected") ?? left ?? view.frame).focus();
    return true;
  }

  return { title: scene.focus ? `Around ${nameOf(scene.focus)}` : (query.chapter ?? "Graph"), content, shown, update, focus: view.frame };
}

function graphToolbar(scene, query) {
  const elsewhere = (changes) => amended({ focus: null, up: null, down: null, chapter: null, part: null, inputs: null, all: null, select: null, ...changes });
  const part = scene.part ?? scene.focus?.part;
  const crumbs = [
    parts.length > 1 ? h("a", { href: elsewhere() }, "Chapters") : h("a", { href: elsewhere() }, "All statements"),
    scene.whole && parts.length > 1 && h("span", null, "All statements"),
    part && parts.length > 1 && h("a", { href: elsewhere({ chapter: part.chapter.name, part: part.number }) }, chapterName(part.chapter)),
    scene.focus && h("a", { href: statementAddress(scene.focus) }, scene.focus.number ? nameOf(scene.focus) : scene.focus.id),
  ];
  const numbered = (noun, n) => Array.from({ length: n }, (_, i) => [i ? String(i + 1) : "", `${noun} ${i + 1} of ${n}`]);
  const depth = (name, label) => {
    const current = query[name] ?? DEFAULT_DEPTH;
    const depths = new Set(["0", "1", "2", "3", "4", "6", "10", "all", current]);
    return choice(`Depth of ${label.toLowerCase()}`, name, [...depths].map((d) => [d, `${label}: ${d}`]), current);
  };
  const inputs = { href: amended({ inputs: query.inputs ? null : 1 }), name: "inputs", class: query.inputs && "chosen", title: "What it uses from other chapters" };
  return h(
    "div.toolbar",
    null,
    h("nav.trail", { "aria-label": "Place in the graph" }, crumbs),
    listings(scene),
    h("div.controls", null,
      scene.focus && [depth("up", "Ancestors"), depth("down", "Descendants")],
      scene.part?.number && choice("Part", "part", numbered("Part", scene.part.chapter.parts.length), query.part),
      scene.pages > 1 && choice("Page", "page", numbered("Page", scene.pages), query.page),
      scene.inputs?.length > 0 && h("a.button", inputs, `${query.inputs ? "Hide" : "Show"} ${plural(scene.inputs.length, "input")}`),
      scene.ofChapters && statements.length <= MAX_NODES && h("a.button", { href: elsewhere({ all: 1 }) }, "All statements"),
      filterChoices(query),
      hasLean && choice("Colour", "colour", [["verdict", "Colour: verdict"], ["lean", "Colour: Lean"]], query.colour ?? DEFAULT_COLOUR)),
    scene.notice && h("p.notice", null, scene.notice),
  );
}

/** The same as lists, which can be read where the drawing is too large or the screen too small. */
function listings({ focus, part }) {
  const listing = (query, n, text) => n > 0 && h("a", { href: address("table", query) }, `List the ${count(n)} ${text}`);
  return (focus || part) && h("div.listings", null,
    part && listing({ chapter: part.chapter.name }, part.chapter.statements.length, "in it"),
    focus && listing({ above: focus.id }, ancestorsOf(focus).length, "it rests on"),
    focus && listing({ below: focus.id }, focus.load, "resting on it"));
}

function graphLegend(scene, query, edges) {
  const scheme = schemeOf(query);
  const toggle = (name) => (state) => amended({ [name]: query[name] === state ? null : state, select: null });
  const line = (style, text) => h("span", null, svg("svg", { width: 26, height: 8, class: `edge ${style}` }, svg("path", { d: "M0 4h26" })), text);
  // Troubles come first, since a phone shows only the start.
  const troubles = troublesAmong(scene.members);
  const others = tally(scene.members, scheme).filter(([state]) => !troubles.some(([trouble]) => trouble === state));
  return h(
    "div.graph-legend",
    null,
    troubles.length > 0 && legend(troubles, BY_VERDICT, toggle("verdict")),
    legend(others, scheme, toggle(scheme === BY_LEAN ? "lean" : "verdict")),
    h("div.key", { title: "An arrow that a longer path implies is left out" },
      scene.ofChapters ? line("proof-edge", "is used by") : [line("statement-edge", "used by a statement"), line("proof-edge", "used by a proof")],
      edges.some((edge) => edge.kind === "upward") && line("upward-edge", "is used by one above"),
      scene.members.some((s) => atRisk.has(s)) && line("risky", "⚠\ufe0e rests on a failure")),
  );
}
