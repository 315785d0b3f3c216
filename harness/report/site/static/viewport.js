// Panning and zooming a drawing: by mouse, wheel, touch and keyboard.

/** The whole drawing in small, with the part that is in sight. Pointing at it moves there. */
function minimap({ width, height, nodes, size }, lookAt) {
  const scale = Math.min(150 / width, 120 / height);
  const sight = svg("rect", { class: "window" });
  function point(event) {
    if (!event.buttons) return;
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(element.getScreenCTM().inverse());
    lookAt(x, y);
  }
  const element = svg(
    "svg",
    { class: "minimap wide", viewBox: `0 0 ${width} ${height}`, width: Math.max(width * scale, 30), height: Math.max(height * scale, 30), "aria-hidden": "true", onpointerdown: point, onpointermove: point },
    nodes.map(({ x, y, tone }) => svg("rect", { x, y, ...size, class: tone })),
    sight,
  );
  function show(box) {
    fill(sight, box, []);
    element.toggleAttribute("hidden", box.x <= 0 && box.y <= 0 && box.x + box.width >= width && box.y + box.height >= height);
  }
  return { element, show };
}

function viewport(drawing) {
  const MARGIN = 28;
  const READABLE = 0.8; // The smallest scale at which a drawing opens: titles are then over 10 px high.
  const frame = h("div.viewport", { tabindex: 0, role: "group", "aria-label": "Dependency graph" }, drawing.world);
  const map = minimap(drawing, (x, y) => look(camera.scale, x, y));
  const camera = { x: 0, y: 0, scale: 1 };
  const pointers = new Map();
  let travelled = 0;

  function move(dx, dy) {
    // Some of the drawing always stays in sight.
    camera.x = clamp(camera.x + dx, 60 - drawing.width * camera.scale, frame.clientWidth - 60);
    camera.y = clamp(camera.y + dy, 60 - drawing.height * camera.scale, frame.clientHeight - 60);
    const { x, y, scale } = camera;
    map.show({ x: -x / scale, y: -y / scale, width: frame.clientWidth / scale, height: frame.clientHeight / scale });
    drawing.world.style.transform = `translate(${Math.round(x)}px, ${Math.round(y)}px) scale(${scale})`;
  }

  const fittingScale = () => Math.min((frame.clientWidth - 2 * MARGIN) / drawing.width, (frame.clientHeight - 2 * MARGIN) / drawing.height, 1.1);

  function zoom(factor, x = frame.clientWidth / 2, y = frame.clientHeight / 2) {
    const change = clamp(camera.scale * factor, Math.min(fittingScale(), 0.3), 2.5) / camera.scale;
    camera.scale *= change;
    move((x - camera.x) * (1 - change), (y - camera.y) * (1 - change));
  }

  /** Centre a point of the drawing, as far as that wastes no room. */
  function look(scale, x, y) {
    const start = (room, length, at) =>
      length * scale + 2 * MARGIN <= room + 1 ? (room - length * scale) / 2 : clamp(room / 2 - at * scale, room - MARGIN - length * scale, MARGIN);
    Object.assign(camera, { scale, x: start(frame.clientWidth, drawing.width, x), y: start(frame.clientHeight, drawing.height, y) });
    move(0, 0);
  }

  const fit = () => look(fittingScale(), 0, 0);

  /** The minimap is in the bottom right corner, so the way out is left or up, whichever is shorter. */
  function clearOfMinimap(element) {
    const CLEARANCE = 12;
    const [box, cover] = [element.getBoundingClientRect(), map.element.getBoundingClientRect()];
    const [dx, dy] = [box.right + CLEARANCE - cover.left, box.bottom + CLEARANCE - cover.top];
    if (cover.width && dx > 0 && dy > 0) move(dx < dy ? -dx : 0, dx < dy ? 0 : -dy);
  }

  function reveal(element) {
    const [box, bounds] = [element.getBoundingClientRect(), frame.getBoundingClientRect()];
    const shift = (low, high) => Math.max(bounds[low] + MARGIN - box[low], 0) + Math.min(bounds[high] - MARGIN - box[high], 0);
    move(shift("left", "right"), shift("top", "bottom"));
    clearOfMinimap(element);
  }

  function zoomAt(factor, { clientX, clientY }) {
    const bounds = frame.getBoundingClientRect();
    zoom(factor, clientX - bounds.left, clientY - bounds.top);
  }

  function onpointermove(event) {
    const last = pointers.get(event.pointerId);
    if (!last || !event.buttons) return void pointers.delete(event.pointerId);
    const [dx, dy] = [event.clientX - last.clientX, event.clientY - last.clientY];
    const other = [...pointers.values()].find((pointer) => pointer !== last);
    pointers.set(event.pointerId, event);
    travelled += Math.hypot(dx, dy);
    if (travelled < 5) return; // A click may wobble.
    frame.setPointerCapture(event.pointerId);
    if (!other) return move(dx, dy);
    const span = (pointer) => Math.hypot(pointer.clientX - other.clientX, pointer.clientY - other.clientY) || 1;
    zoomAt(span(event) / span(last), other);
  }

  function onwheel(event) {
    event.preventDefault();
    const pixels = event.deltaMode ? 30 : 1;
    // A pinch on a trackpad arrives as a wheel with the control key.
    if (event.ctrlKey || event.metaKey) zoomAt(Math.exp(-clamp(event.deltaY * pixels, -25, 25) / 100), event);
    else move(-event.deltaX * pixels, -event.deltaY * pixels);
  }

  const release = (event) => pointers.delete(event.pointerId);
  fill(frame, {
    onpointerdown(event) {
      if (event.button === 0) pointers.set(event.pointerId, event);
      travelled = 0;
    },
    onpointermove,
    onpointerup: release,
    onpointercancel: release,
    onwheel,
    ondragstart: (event) => event.preventDefault(),
    onfocusin: ({ target }) => target !== frame && target.matches(":focus-visible") && reveal(target),
  }, []);

  return { frame, minimap: map.element, camera, move, zoom, fit, reveal, open: (x, y) => look(Math.max(fittingScale(), READABLE), x, y) };
}
