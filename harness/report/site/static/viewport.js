// Panning and zooming a drawing: by mouse, wheel, touch and keyboard.

function viewport(world, size) {
  const MARGIN = 28;
  const READABLE = 0.8; // The smallest scale at which a drawing opens: titles are then over 10 px high.
  const frame = h("div.viewport", { tabindex: 0, role: "group", "aria-label": "Dependency graph" }, world);
  const camera = { x: 0, y: 0, scale: 1 };
  const pointers = new Map();
  let travelled = 0;

  function move(dx, dy) {
    // Some of the drawing always stays in sight.
    camera.x = clamp(camera.x + dx, 60 - size.width * camera.scale, frame.clientWidth - 60);
    camera.y = clamp(camera.y + dy, 60 - size.height * camera.scale, frame.clientHeight - 60);
    world.style.transform = `translate(${Math.round(camera.x)}px, ${Math.round(camera.y)}px) scale(${camera.scale})`;
  }

  const fittingScale = () => Math.min((frame.clientWidth - 2 * MARGIN) / size.width, (frame.clientHeight - 2 * MARGIN) / size.height, 1.1);

  function zoom(factor, x = frame.clientWidth / 2, y = frame.clientHeight / 2) {
    const ratio = clamp(camera.scale * factor, Math.min(fittingScale(), 0.3), 2.5) / camera.scale;
    camera.scale *= ratio;
    move((x - camera.x) * (1 - ratio), (y - camera.y) * (1 - ratio));
  }

  /** Centre a point of the drawing, as far as that wastes no room. */
  function look(scale, x, y) {
    const start = (room, length, at) =>
      length * scale + 2 * MARGIN <= room + 1 ? (room - length * scale) / 2 : clamp(room / 2 - at * scale, room - MARGIN - length * scale, MARGIN);
    Object.assign(camera, { scale, x: start(frame.clientWidth, size.width, x), y: start(frame.clientHeight, size.height, y) });
    move(0, 0);
  }

  const fit = () => look(fittingScale(), 0, 0);

  function reveal(element) {
    const [box, bounds] = [element.getBoundingClientRect(), frame.getBoundingClientRect()];
    const shift = (low, high) => Math.max(bounds[low] + MARGIN - box[low], 0) + Math.min(bounds[high] - MARGIN - box[high], 0);
    move(shift("left", "right"), shift("top", "bottom"));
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

  return { frame, camera, move, zoom, fit, reveal, open: (x, y) => look(Math.max(fittingScale(), READABLE), x, y) };
}
