// Layered drawing of an acyclic graph, top to bottom. It knows nothing of statements or the page.
//
// A node has `parents`, a list of {node, kind, risky}; nodes come with parents before children.
// An edge of the kind "upward" closes a cycle: it is laid out like the rest, and points at the parent.

const GAP = { node: 20, edge: 12, layer: 50, component: 44 };

/** Set `x` and `y` (the top left corner) of each node, and give the edges and the whole size. */
function layOut(nodes, size, columns) {
  dropImpliedEdges(nodes);
  const pieces = components(nodes).map((members) => layOutComponent(members, size, columns));
  const limit = Math.max(columns * (size.width + GAP.node), ...pieces.map((piece) => piece.width));
  const edges = [];
  let [x, y, width, height] = [0, 0, 0, 0];
  for (const piece of pieces.sort((a, b) => b.height - a.height)) {
    if (x + piece.width > limit) [x, y] = [0, height + (piece.edges.length ? GAP.component : GAP.node + 8)];
    for (const item of piece.items) [item.x, item.y] = [item.x + x, item.y + y];
    edges.push(...piece.edges);
    [width, height] = [Math.max(width, x + piece.width), Math.max(height, y + piece.height)];
    x += piece.width + (piece.edges.length ? GAP.component : GAP.node);
  }
  return { width, height, edges: edges.map((edge) => ({ ...edge, path: pathOf(edge, size) })) };
}

/** Keep in `inputs` only the edges that no longer path implies. A `risky` one gives way only to another. */
function dropImpliedEdges(nodes) {
  const above = (parents) => parents.reduce((bits, parent) => bits | parent.node.ancestry, 0n);
  nodes.forEach((node, index) => {
    const [distant, distantRisk] = [above(node.parents), above(node.parents.filter((parent) => parent.risky))];
    node.bit = 1n << BigInt(index);
    node.inputs = node.parents.filter((parent) => parent.kind === "upward" || !((parent.risky ? distantRisk : distant) & parent.node.bit));
    node.ancestry = node.inputs.reduce((bits, parent) => bits | parent.node.bit, distant);
    node.outputs = [];
    for (const parent of node.inputs) parent.node.outputs.push(node);
  });
}

function components(nodes) {
  const leader = new Map();
  const claim = (node, first) => {
    if (leader.has(node)) return;
    leader.set(node, first);
    for (const other of [...node.outputs, ...node.inputs.map((input) => input.node)]) claim(other, first);
  };
  for (const node of nodes) claim(node, node);
  return [...grouped(nodes, (node) => leader.get(node)).values()];
}

function layOutComponent(nodes, size, columns) {
  assignLayers(nodes, columns);
  const { layers, edges } = routeEdges(nodes, size);
  reduceCrossings(layers);
  placeAcross(layers);
  const items = layers.flat();
  const left = items.reduce((least, item) => Math.min(least, item.x - item.width / 2), Infinity);
  for (const item of items) [item.x, item.y] = [item.x - item.width / 2 - left, item.layer * (size.height + GAP.layer)];
  const width = items.reduce((most, item) => Math.max(most, item.x + item.width), 0);
  return { items, edges, width, height: layers.length * (size.height + GAP.layer) - GAP.layer };
}

/** Keep edges short, and let a crowded layer spill into the next. */
function assignLayers(nodes, columns) {
  const earliest = (node) => Math.max(0, ...node.inputs.map((input) => input.node.layer + 1));
  const latest = (node) => Math.min(...node.outputs.map((output) => output.layer - 1));
  const sinkers = nodes.filter((node) => node.outputs.length >= Math.max(node.inputs.length, 1)).reverse();
  for (const node of nodes) node.layer = earliest(node);
  for (const node of sinkers) node.layer = latest(node);
  const filled = new Array(2 * nodes.length).fill(0);
  for (const node of [...nodes].sort((a, b) => a.layer - b.layer || b.outputs.length - a.outputs.length)) {
    node.layer = Math.max(node.layer, earliest(node));
    while (filled[node.layer] >= columns) node.layer++;
    filled[node.layer]++;
  }
  for (const node of sinkers) {
    let layer = latest(node);
    while (layer > node.layer && filled[layer] >= columns) layer--;
    filled[node.layer]--;
    filled[(node.layer = layer)]++;
  }
  const used = [...new Set(nodes.map((node) => node.layer))].sort((a, b) => a - b);
  for (const node of nodes) node.layer = used.indexOf(node.layer);
}

/** Give each long edge a bend in every layer it passes. Edges of one source and kind share them. */
function routeEdges(nodes, size) {
  const layers = Array.from({ length: Math.max(...nodes.map((node) => node.layer)) + 1 }, () => []);
  const join = (upper, lower) => {
    upper.below.push(lower);
    lower.above.push(upper);
  };
  const edges = [];
  for (const node of nodes) {
    Object.assign(node, { width: size.width, above: [], below: [], trunks: new Map() });
    for (const input of node.inputs) {
      const { node: from, kind } = input;
      if (!from.trunks.has(kind)) from.trunks.set(kind, [from]);
      const trunk = from.trunks.get(kind);
      while (trunk.length < node.layer - from.layer) {
        const bend = { layer: from.layer + trunk.length, width: 0, above: [], below: [] };
        join(trunk.at(-1), bend);
        trunk.push(bend);
      }
      join(trunk[node.layer - from.layer - 1], node);
      edges.push({ ...input, from, to: node, bends: trunk.slice(1, node.layer - from.layer) });
    }
  }
  // Depth first, so that what belongs together starts together.
  const [seen, stack] = [new Set(), [nodes[0]]];
  while (stack.length) {
    const item = stack.pop();
    if (seen.has(item)) continue;
    seen.add(item);
    item.order = layers[item.layer].push(item) - 1;
    stack.push(...[...item.below, ...item.above].reverse());
  }
  return { layers, edges };
}

function reduceCrossings(layers) {
  // Larger drawings get fewer sweeps, so that every one appears at once.
  const sweeps = clamp(Math.floor(20000 / sum(layers.map((layer) => layer.length))), 2, 16);
  const renumber = (layer) => layer.forEach((item, order) => (item.order = order));
  let [best, fewest] = [null, Infinity];
  for (let sweep = 0; sweep < sweeps && fewest > 0; sweep++) {
    const [side, sequence] = sweep % 2 ? ["below", [...layers].reverse()] : ["above", layers];
    for (const layer of sequence) {
      const movable = layer.filter((item) => item[side].length);
      for (const item of movable) item.pull = sum(item[side].map((other) => other.order)) / item[side].length;
      movable.sort((a, b) => b.pull - a.pull || b.order - a.order);
      layer.forEach((item, order) => item[side].length && (layer[order] = movable.pop()));
      renumber(layer);
    }
    layers.forEach(swapNeighbours);
    const crossings = sum(layers.map(crossingsBelow));
    if (crossings < fewest) [best, fewest] = [layers.map((layer) => [...layer]), crossings];
  }
  layers.splice(0, layers.length, ...best);
}

function swapNeighbours(layer) {
  for (let i = 0; i + 1 < layer.length; i++) {
    const [left, right] = [layer[i], layer[i + 1]];
    let gain = 0;
    for (const a of left.above) for (const b of right.above) gain += Math.sign(a.order - b.order);
    for (const a of left.below) for (const b of right.below) gain += Math.sign(a.order - b.order);
    if (gain > 0) [layer[i], layer[i + 1], left.order, right.order] = [right, left, i + 1, i];
  }
}

function crossingsBelow(layer) {
  const arrivals = [];
  let crossings = 0;
  for (const item of layer) {
    for (const { order } of item.below) for (let i = order + 1; i < arrivals.length; i++) crossings += arrivals[i] ?? 0;
    for (const { order } of item.below) arrivals[order] = (arrivals[order] ?? 0) + 1;
  }
  return crossings;
}

/** Set each item's centre as near to those of its neighbours as the order in its layer allows. */
function placeAcross(layers) {
  const [SPREADING, STRAIGHTENING] = [10, 10];
  for (const layer of layers) {
    let offset = 0;
    layer.forEach((item, i) => {
      const before = layer[i - 1];
      if (before) offset += (before.width + item.width) / 2 + (before.width && item.width ? GAP.node : GAP.edge);
      item.offset = offset;
      item.around = [...item.above, ...item.below];
    });
    for (const item of layer) item.x = item.offset - offset / 2;
  }
  for (let sweep = 0; sweep < SPREADING + STRAIGHTENING; sweep++) {
    for (const layer of sweep % 2 ? [...layers].reverse() : layers) settle(layer, sweep >= SPREADING);
  }
}

/** Least squares under the spacing, by pooling neighbours that would overlap. */
function settle(layer, straighten) {
  const pools = [];
  for (const item of layer) {
    let pool = { size: 1, weight: 1e-6, total: 1e-6 * (item.x - item.offset) };
    for (const other of item.around) {
      // Bends pull hardest on bends. Dividing by the distance lets a nearly straight edge win.
      const weight = (item.width || other.width ? 1 : 4) / (straighten ? Math.abs(other.x - item.x) + 0.5 : 1);
      pool.weight += weight;
      pool.total += weight * (other.x - item.offset);
    }
    while (pools.length && pools.at(-1).total / pools.at(-1).weight > pool.total / pool.weight) {
      const last = pools.pop();
      pool = { size: last.size + pool.size, weight: last.weight + pool.weight, total: last.total + pool.total };
    }
    pools.push(pool);
  }
  let index = 0;
  for (const { size, weight, total } of pools) {
    for (const end = index + size; index < end; index++) layer[index].x = total / weight + layer[index].offset;
  }
}

function pathOf({ from, to, kind, bends }, size) {
  const isUpward = kind === "upward";
  const centre = (item) => item.x + item.width / 2;
  // An edge meets a node on the side that it comes from, which keeps arrowheads apart.
  const port = (node, other) => centre(node) + 0.4 * size.width * Math.tanh((centre(other) - centre(node)) / (1.5 * size.width));
  const aside = isUpward ? 18 : 0; // Clear of a downward edge between the same two.
  const [startX, startY] = [Math.round(port(from, bends[0] ?? to)) + aside, from.y + size.height];
  let [x, y] = [startX, startY + (isUpward ? 6 : 0)];
  let line = `M${x} ${y}`;
  const curveTo = (toX, toY, thenY) => {
    const middle = (y + toY) / 2;
    line += `C${x} ${middle} ${toX} ${middle} ${toX} ${toY}V${thenY}`;
    [x, y] = [toX, thenY];
  };
  for (const bend of bends) curveTo(Math.round(bend.x), bend.y + 4, bend.y + size.height - 4);
  curveTo(Math.round(port(to, bends.at(-1) ?? from)) + aside, to.y - 8, isUpward ? to.y : to.y - 6);
  return { line, head: isUpward ? `M${startX - 4.5} ${startY + 9}h9l-4.5 -9z` : `M${x - 3.5} ${y - 1}h7l-3.5 7z` };
}
