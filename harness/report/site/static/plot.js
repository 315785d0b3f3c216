// The plot that comes with a numerical check.

// In pixels: the space around the axes and within them, and the width of a digit.
const PLOT = { top: 10, bottom: 42, right: 8, inset: 6, character: 6.8 };

function shortNumber(value) {
  const size = Math.abs(value);
  const rounded = Number(value.toPrecision(14));
  const plain = String(rounded);
  const scientific = rounded.toExponential().replace("+", "");
  const isPlain = size === 0 || (size >= 1e-3 && size < 1e5) || plain.length <= scientific.length;
  return (isPlain ? plain : scientific).replaceAll("-", "−");
}

const labelWidth = (ticks) => PLOT.character * Math.max(1, ...ticks.map((tick) => shortNumber(tick).length));

/** How far along the values each number lies, from 0 to 1, and at most about so many round ones to label. */
function scaleOf(values, logarithmic) {
  // Halving keeps the difference of any two floats finite.
  const warp = logarithmic ? Math.log10 : (value) => value / 2;
  let [low, high] = [Math.min(...values.map(warp)), Math.max(...values.map(warp))];
  if (high - low <= 1e-12 * Math.abs(high) + 1e-300) {
    const margin = Math.max(Math.abs(high) / 4, 1e-300 + (high === 0));
    [low, high] = [low - margin, high + margin];
  }
  const multiples = (start, end, most) => {
    const rough = end / most - start / most;
    const unit = 10 ** Math.floor(Math.log10(rough));
    const step = unit * ([1, 2, 5].find((m) => m * unit >= rough) ?? 10);
    const first = Math.ceil(start / step);
    return Array.from({ length: most + 1 }, (_, i) => (first + i) * step).filter((tick) => tick <= end);
  };
  const ticks = (most) => {
    if (!logarithmic) return multiples(2 * low, 2 * high, most);
    const decades = multiples(low, high, most).filter(Number.isInteger);
    return decades.length > 1 ? decades.map((power) => 10 ** power) : multiples(10 ** low, 10 ** high, most);
  };
  return { share: (value) => (warp(value) - low) / (high - low), ticks };
}

/** The heights to fit in. Those beside a pole would flatten the rest, so they run off the plot. */
function heightsToShow(plot) {
  const all = plot.series.flatMap((series) => series.y).filter(Number.isFinite);
  const isBroken = ({ y }) => y.slice(y.findIndex(Number.isFinite), y.findLastIndex(Number.isFinite)).includes(null);
  if (plot.is_discrete || !plot.series.some(isBroken)) return all;
  const sorted = all.toSorted((a, b) => a - b);
  const [low, high] = [0.1, 0.9].map((share) => sorted[Math.floor(share * sorted.length)]);
  const marked = plot.series.map((series) => series.y[plot.x.indexOf(plot.mark)]).filter(Number.isFinite);
  return low === high ? all : [...marked, ...all.map((y) => clamp(y, 2 * low - high, 2 * high - low))];
}

/** A line through neighbouring points, and a dot for each point that has no neighbour. */
function seriesMarks(points, index, isDiscrete) {
  const isAlone = (i) => isDiscrete || !(points[i - 1] || points[i + 1]);
  const steps = points.map((point, i) => (point && !isAlone(i) ? `${points[i - 1] ? "L" : "M"}${point.join(" ")}` : ""));
  const style = `series-${index % 3}`;
  return [
    steps.some(Boolean) && svg("path", { class: `curve ${style}`, d: steps.join("") }),
    points.map((point, i) => point && isAlone(i) && svg("circle", { class: `dot ${style}`, cx: point[0], cy: point[1], r: index ? 3.5 : 2.2 })),
  ];
}

function plotPicture(plot, height, isMargin) {
  const isDrawable = (x) => Number.isFinite(x) && (!plot.log_x || x > 0);
  const xs = [...plot.x, plot.mark].filter(isDrawable);
  const ys = heightsToShow(plot);
  if (!xs.length || !ys.length) return null;
  const logY = Math.min(...ys) > 0 && Math.max(...ys) / Math.min(...ys) > 1e3;
  const [across, up] = [scaleOf(xs, plot.log_x), scaleOf(isMargin && !logY ? [...ys, 0] : ys, logY)];
  const width = clamp(innerWidth - 70, 260, 660);
  const yTicks = up.ticks(5);
  const [left, right, top, bottom] = [Math.max(50, labelWidth(yTicks) + 10), width - PLOT.right, PLOT.top, height - PLOT.bottom];
  const place = (share, from, to) => Number((from + clamp(share, -99, 99) * (to - from)).toFixed(1));
  const x = (value) => place(across.share(value), left + PLOT.inset, right - PLOT.inset);
  const y = (value) => place(up.share(value), bottom - PLOT.inset, top + PLOT.inset);
  const room = clamp(Math.floor((right - left) / (labelWidth(across.ticks(6)) + 14)), 2, 6);
  const xTicks = across.ticks(room).filter((tick) => !plot.is_discrete || Number.isInteger(tick));
  const centred = (tick) => Math.min(x(tick), width - labelWidth([tick]) / 2);
  const pad = plot.is_discrete ? 4 : 1;
  const shade = ([from, to]) => `M${x(from) - pad} ${top}H${x(to) + pad}V${bottom}H${x(from) - pad}z`;
  const pointsOf = (series) => series.y.map((value, i) => Number.isFinite(value) && isDrawable(plot.x[i]) && [x(plot.x[i]), y(value)]);
  const frame = { x: left, y: top, width: right - left, height: bottom - top };
  return svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, width, role: "img", "aria-label": plot.caption },
    plot.failing.length > 0 && svg("path", { class: "failing", d: plot.failing.map(shade).join("") }),
    yTicks.map((tick) => [
      svg("path", { class: tick === 0 ? "zero" : "grid", d: `M${left} ${y(tick)}H${right}` }),
      svg("text", { x: left - 6, y: y(tick) + 4, "text-anchor": "end" }, shortNumber(tick)),
    ]),
    xTicks.map((tick) => [
      svg("path", { class: "grid", d: `M${x(tick)} ${top}V${bottom}` }),
      svg("text", { x: centred(tick), y: bottom + 17, "text-anchor": "middle" }, shortNumber(tick)),
    ]),
    svg("text", { class: "variable", x: (left + right) / 2, y: height - 5, "text-anchor": "middle" }, plot.x_label),
    isDrawable(plot.mark) && svg("path", { class: "marked", d: `M${x(plot.mark)} ${top - 6}V${bottom}` }),
    // An inner picture clips what runs off it.
    svg("svg", { ...frame, viewBox: Object.values(frame).join(" ") }, plot.series.map((series, i) => seriesMarks(pointsOf(series), i, plot.is_discrete))),
  );
}

function plotKey(plot) {
  const key = (marks, text) => h("span", null, svg("svg", { width: 24, height: 10 }, marks), text);
  const sample = plot.is_discrete ? [[12, 5]] : [[2, 5], [22, 5]];
  return h(
    "div.key",
    null,
    plot.series.map((series, index) => key(seriesMarks(sample, index, plot.is_discrete), series.label)),
    plot.mark != null && key(svg("path", { class: "marked", d: "M2 5h20" }), `${plot.x_label} = ${shortNumber(plot.is_discrete ? plot.mark : Number(plot.mark.toPrecision(6)))}`),
    plot.failing.length > 0 && key(svg("path", { class: "failing", d: "M2 0h20v10H2z" }), "fails"),
  );
}

function plotFigure(plot, isMargin) {
  const picture = plotPicture(plot, isMargin ? 200 : 230, isMargin);
  const fixed = plot.fixed.length > 0 && [", with ", assignments(plot.fixed)];
  return h(isMargin ? "figure.margin" : "figure.sides", null, h("figcaption", null, capitalized(plot.caption), fixed), picture, picture && plotKey(plot));
}

const plotSection = (plot) => h("div.plot", null, plotFigure(plot, false), plot.margin && plotFigure(plot.margin, true));
