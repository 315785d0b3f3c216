// What each address of the graph shows: chapters, one chapter, or a statement's surroundings.

// More nodes than this are neither readable nor drawn within the time of a click.
const MAX_NODES = 220;
const PART_SIZE = 80;

/** The colours carry over from the present view. Its depths do not: they were chosen for another statement. */
const focusAddress = (s, select) => address("graph", { focus: s.id, colour: currentRoute().query.colour, select });

/** A chapter that is too large to draw is cut into parts, in reading order. */
for (const chapter of chapters) {
  const members = chapter.statements;
  const number = members.length > 1.5 * PART_SIZE ? Math.ceil(members.length / PART_SIZE) : 1;
  chapter.parts = Array.from({ length: number }, (_, i) => ({
    chapter,
    number: number > 1 ? i + 1 : null,
    statements: members.slice(Math.floor((i * members.length) / number), Math.floor(((i + 1) * members.length) / number)),
  }));
  for (const part of chapter.parts) for (const s of part.statements) s.part = part;
}
const parts = chapters.flatMap((chapter) => chapter.parts);
const partOf = (s) => s.part.number;

/** The scene, or null if the address names something that is not in the report. */
function sceneOf(query) {
  if (query.focus) {
    const focus = statementNamed(query.focus);
    return focus ? focusScene(focus, query) : null;
  }
  if (query.chapter) {
    const chapter = chapters.find(({ name }) => name === query.chapter);
    return chapter ? partScene(chapter.parts[query.part - 1] ?? chapter.parts[0], query) : null;
  }
  if (parts.length < 2 || (query.all && statements.length <= MAX_NODES)) return { members: statements, nodes: statementNodes(statements), whole: true };
  return chaptersScene(query);
}

const isUnsound = (s) => s.broken || atRisk.has(s);

function statementNodes(members, isOutside = () => false) {
  const nodes = new Map([...members].sort((a, b) => a.rank - b.rank).map((s) => [s, { statement: s, outside: isOutside(s) }]));
  for (const [s, node] of nodes) {
    const uses = new Set(s.uses);
    node.parents = s.parents.filter((p) => nodes.has(p)).map((p) => ({ node: nodes.get(p), kind: uses.has(p) ? "statement" : "proof", risky: isUnsound(p) }));
  }
  return [...nodes.values()];
}

function partScene(part, query) {
  const isOutside = (s) => s.part !== part;
  const inputs = [...reach(part.statements, "parents", 1).keys()].filter(isOutside);
  const shown = query.inputs ? inputs.slice(0, MAX_NODES - part.statements.length) : [];
  const members = [...part.statements, ...shown];
  const notice = query.inputs && shown.length < inputs.length && `${count(shown.length)} of its ${count(inputs.length)} inputs are drawn.`;
  return { part, members, inputs, notice, nodes: statementNodes(members, isOutside) };
}

const DEFAULT_DEPTH = "2";
const depthOf = (text = DEFAULT_DEPTH) => (/^\d+$/.test(text) ? Number(text) : Infinity);

function focusScene(focus, query) {
  const [above, below] = [reach([focus], "parents", depthOf(query.up)), reach([focus], "children", depthOf(query.down))];
  const nearest = [...above, ...below].sort((a, b) => a[1] - b[1]).map(([s]) => s);
  const members = [focus, ...nearest.slice(0, MAX_NODES - 1)];
  const notice = nearest.length >= MAX_NODES && `The nearest ${count(MAX_NODES - 1)} of ${count(nearest.length)} are drawn.`;
  return { focus, members, notice, nodes: statementNodes(members) };
}

function chaptersScene(query) {
  const pages = Math.ceil(parts.length / MAX_NODES);
  const page = clamp(parseInt(query.page) || 1, 1, pages);
  const shown = parts.slice((page - 1) * MAX_NODES, page * MAX_NODES);
  const nodes = new Map(shown.map((part) => [part, { part, parents: [] }]));
  joinParts(nodes);
  const ordered = new Set();
  const place = (node) => {
    if (ordered.has(node)) return;
    for (const parent of node.parents) place(parent.node);
    ordered.add(node);
  };
  nodes.forEach(place);
  return { members: shown.flatMap((part) => part.statements), nodes: [...ordered], pages, ofChapters: true };
}

/** Chapters may use each other. Starting from the last makes the arrow that runs upwards an early one's use of a later. */
function joinParts(nodes) {
  const [entered, finished] = [new Set(), new Set()];
  const join = (node) => {
    if (entered.has(node)) return;
    entered.add(node);
    const inputs = node.part.statements.flatMap((s) => s.parents);
    for (const [used, members] of grouped(inputs, (input) => nodes.get(input.part))) {
      if (!used || used === node) continue;
      join(used);
      const risky = members.some(isUnsound);
      if (finished.has(used)) node.parents.push({ node: used, kind: "proof", risky });
      else used.parents.push({ node, kind: "upward", risky });
    }
    finished.add(node);
  };
  [...nodes.values()].reverse().forEach(join);
}
