#!/usr/bin/env python3
"""Draws docs/images/speed.svg from the tables in docs/performance.md.

Needs: pip install matplotlib
"""

import re
from pathlib import Path

from matplotlib import pyplot

docs = Path(__file__).resolve().parents[3] / "docs"
page = (docs / "performance.md").read_text()
pyplot.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "", "font.family": "sans-serif"})
figure, plots = pyplot.subplots(1, 2, figsize=(9, 4), layout="constrained")
others = {"CUDA": "a distance-map marcher", "CPU": "VTK or OSPRay"}
for plot, (backend, other) in zip(plots, others.items(), strict=True):
    section = page.split(f"### {backend}\n")[1].split("\n#")[0]
    rows = re.findall(r"^\| ([\w-]+) \|.*? ([\d.]+)x \|", section, re.MULTILINE)[::-1]
    bars = plot.barh([scene for scene, _ in rows], [float(ratio) for _, ratio in rows], color="#5b9dff")
    plot.bar_label(bars, fmt="%.1fx", padding=3)
    plot.axvline(1, color="gray", linewidth=1)
    plot.set(title=f"{backend}: speed-up over {other}", xticks=[1], xticklabels=["1x"])
    plot.spines[["top", "right", "bottom"]].set_visible(False)
figure.savefig(docs / "images/speed.svg", metadata={"Date": None, "Creator": None})
