// The plot that comes with a numerical check.

function shortNumber(value) {
  const size = Math.abs(value);
  const rounded = Number(value.toPrecision(12));
  return (size !== 0 && (size < 1e-3 || size >= 1e5) ? rounded.toExponential() : String(rounded)).replaceAll("-", "−");
}

/** A scale over the values, from pixel `from` to pixel `to`, and round values to label on it. */
function axis(values, logarithmic, from, to) {
  // Halving keeps the difference of any two floats finite.
  const warp = logarithmic ? Math.log10 : (value) => value / 2;
  let [low, high] = [Math.min(...values.map(warp)), Math.max(...values.map(warp))];
  if (high - low <= 1e-11 * Math.abs(high) + 1e-300) {
    const margin = Math.max(Math.abs(high) / 4, 1e-300 + (high === 0));
    [low, high] = [low - margin, high + margin];
  }
  const place = (value) => from + ((warp(value) - low) / (high - low)) * (to - from);
  const multiples = (start, end) => {
    const rough = end / 5 - start / 5;
    const unit = 10 ** Math.floor(Math.log10(rough));
    const step = unit * ([1, 2, 5].find((m) => m * unit >= rough) ?? 10);
    const first = Math.ceil(start / step);
    return Array.from({ length: 6 }, (_, i) => (first + i) * step).filter((tick) => tick <= end);
  };
  if (!logarithmic) return { place, ticks: multiples(2 * low, 2 * high) };
  const decades = multiples(low, high).filter(Number.isInteger);
  return { place, ticks: decades.length > 1 ? decades.map((power) => 10 ** power) : multiples(10 ** low, 10 ** high) };
}

function plotFigure(plot) {
  const [WIDTH, HEIGHT, LEFT, BOTTOM, PAD] = [clamp(innerWidth - 70, 300, 660), 230, 58, 42, 14];
  const isDrawable = (x) => Number.isFinite(x) && (!plot.log_x || x > 0);
  const xs = plot.x.filter(isDrawable);
  const ys = plot.series.flatMap((series) => series.y).filter(Number.isFinite);
  if (!xs.length || !ys.length) return null;
  const logY = Math.min(...ys) > 0 && Math.max(...ys) / Math.min(...ys) > 1e3;
  const marked = isDrawable(plot.mark);
  const x = axis(marked ? [...xs, plot.mark] : xs, plot.log_x, LEFT, WIDTH - 2 * PAD);
  const y = axis(ys, logY, HEIGHT - BOTTOM, PAD);
  const curve = ({ y: values }, index) => {
    let pen = "M";
    const steps = values.map((value, i) => {
      const drawn = Number.isFinite(value) && isDrawable(plot.x[i]);
      // With round ends, "h0" shows a point that has no neighbour.
      const step = drawn ? `${pen}${x.place(plot.x[i]).toFixed(1)} ${y.place(value).toFixed(1)}h0` : "";
      pen = drawn ? "L" : "M";
      return step;
    });
    return svg("path", { class: `curve series-${index % 3}`, d: steps.join("") });
  };
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, width: WIDTH, role: "img", "aria-label": plot.caption },
    y.ticks.map((tick) => [
      svg("path", { class: tick === 0 ? "zero" : "grid", d: `M${LEFT} ${y.place(tick)}H${WIDTH - 2 * PAD}` }),
      svg("text", { x: LEFT - 8, y: y.place(tick) + 4, "text-anchor": "end" }, shortNumber(tick)),
    ]),
    x.ticks.map((tick) => [
      svg("path", { class: "grid", d: `M${x.place(tick)} ${PAD}V${HEIGHT - BOTTOM}` }),
      svg("text", { x: x.place(tick), y: HEIGHT - BOTTOM + 17, "text-anchor": "middle" }, shortNumber(tick)),
    ]),
    svg("text", { x: (LEFT + WIDTH) / 2 - PAD, y: HEIGHT - 5, "text-anchor": "middle" }, plot.x_label),
    marked && svg("path", { class: "marked", d: `M${x.place(plot.mark)} ${PAD - 6}V${HEIGHT - BOTTOM}` }),
    plot.series.map(curve),
  );
  const key = (style, text) => h("span", null, svg("svg", { width: 24, height: 8 }, svg("path", { class: style, d: "M2 4h20" })), text);
  return h(
    "figure.plot",
    null,
    h("figcaption", null, capitalized(plot.caption)),
    picture,
    h("div.key", null,
      plot.series.map((series, index) => key(`curve series-${index % 3}`, series.label)),
      marked && key("marked", `${plot.x_label} = ${shortNumber(Number(plot.mark.toPrecision(5)))}`)),
  );
}
