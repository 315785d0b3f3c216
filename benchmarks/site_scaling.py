"""Build and browse sites of 1,250 and 5,000 statements: `python benchmarks/site_scaling.py`.

Build times are CPU seconds of `write_site`. Browser times are wall time up to the next painted
frame, the median of three, and need `chromium` on PATH.
"""

import json
import random
import shutil
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, sync_playwright

from harness.catalogue.loader import load_catalogue
from harness.report.building import build_view
from harness.report.site import write_site

SMALL, LARGE = 1250, 5000
CHAPTER_SIZE = 40

ROUTES = {
    "chapters": "graph",
    "focus": "graph?focus=s2500",
    "focus, any depth": "graph?focus=s2500&up=all&down=all",
    "select": "graph?focus=s2500&up=all&down=all&select=s2500",
    "table": "table",
    "sort": "table?sort=id",
    "statement": "statement/s4000",
    "overview": "",
}

# Runs `action` in the page, and resolves to the milliseconds until its effect has been painted.
TIMED = """async (action) => {
    const start = performance.now();
    if (action.startsWith("#")) {
        location.hash = action;
        await new Promise((done) => addEventListener("hashchange", done, { once: true }));
    } else {
        const box = document.getElementById("search");
        box.value = action;
        box.dispatchEvent(new Event("input"));
    }
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    return performance.now() - start;
}"""


def write_catalogue(root: Path, shape: str, size: int) -> None:
    draw = random.Random(0)
    files: dict[int, list[dict[str, object]]] = {}
    for i in range(size):
        if shape == "one chain":
            parents = {i - 1}
        else:
            parents = {i - 1 - int(draw.expovariate(1 / reach)) for reach in (5, 20, 300)}
        files.setdefault(i // CHAPTER_SIZE if shape == "chapters" else 0, []).append(
            {
                "id": f"s{i}",
                "kind": "lemma",
                "number": str(i),
                "title": f"A bound on $f_{{{i}}}$",
                "statement": rf"For all $x > 0$ and $n \ge {i}$, by \Cref{{s0}},"
                rf"\[\int_0^x \frac{{t^n}}{{1 + t^2}}\,dt \le \sum_{{k=1}}^{{n}} x^k + {i}.\]",
                "proof_uses": [f"s{parent}" for parent in sorted(parents) if parent >= 0],
            }
        )
    (root / "blueprint").mkdir()
    for number, statements in files.items():
        content = json.dumps({"chapter": f"Chapter {number}", "statements": statements})
        (root / "blueprint" / f"{number:03}.yaml").write_text(content, encoding="utf-8")


def build(root: Path) -> tuple[float, float]:
    """CPU seconds for a first build and for an unchanged one."""
    view = build_view(load_catalogue(root), None)

    def timed() -> float:
        start = time.process_time()
        write_site(view, root / "reports")
        return time.process_time() - start

    return timed(), timed()


def browse(browser: Browser, root: Path) -> dict[str, float]:
    actions = {name: f"#/{route}" for name, route in ROUTES.items()} | {"search": "bound 49"}
    times: dict[str, list[float]] = {name: [] for name in ("open", *actions)}
    for _ in range(3):
        with browser.new_page(viewport={"width": 1440, "height": 900}) as page:
            page.goto((root / "reports" / "index.html").as_uri())
            times["open"].append(page.evaluate(TIMED, "") + page.evaluate("performance.now()"))
            for name, action in actions.items():
                page.wait_for_timeout(200)  # Let the last action's painting finish.
                times[name].append(page.evaluate(TIMED, action))
    return {name: median(samples) for name, samples in times.items()}


def main() -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for shape in ("chapters", "one file", "one chain"):
            with TemporaryDirectory() as small, TemporaryDirectory() as large:
                write_catalogue(Path(small), shape, SMALL)
                write_catalogue(Path(large), shape, LARGE)
                (base, _), (first, again) = build(Path(small)), build(Path(large))
                print(
                    f"{shape}: {LARGE:,} statements build in {first:.2f} s,"
                    f" {first / base:.1f} times the time for {SMALL:,}; unchanged {again:.2f} s"
                )
                for name, milliseconds in browse(browser, Path(large)).items():
                    print(f"  {name:<18}{milliseconds:5.0f} ms")


if __name__ == "__main__":
    main()
