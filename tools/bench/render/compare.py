#!/usr/bin/env python3
"""Times Lucivox beside the fastest other method, in one run, and scores its image.

On CUDA the other is a distance-map marcher; on the CPU, the faster of VTK and OSPRay.
Needs: pip install numpy pillow; for the CPU also vtk, a display (xvfb-run), and if you have it OSPRay 3
(set OSPRAY_LIBRARY to its libospray.so).
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
from pathlib import Path
from typing import Any

import numpy as np
import scenes
from PIL import Image

FRAMES = {"cuda": 24, "cpu": 4}
IMAGE = {"cuda": (1920, 1080), "cpu": (960, 540)}


def run(*command: object, given: str | None = None) -> str:
    done = subprocess.run([str(word) for word in command], input=given, capture_output=True, text=True)
    if done.returncode != 0:
        sys.exit(done.stderr)
    return done.stdout


def decibels(image: Path, truth: Path) -> float:
    """The peak signal-to-noise ratio, over the pixels that are not black in both."""
    a, b = (np.asarray(Image.open(path).convert("RGB"), float) for path in (image, truth))
    return 10 * np.log10(255**2 / max(((a - b)[(a + b).any(axis=2)] ** 2).mean(), 1e-3))


def fastest_on_cpu(programs: Path, scene: Path, work: Path) -> tuple[float, str]:
    job = run(programs / "lucivox-export-job", scene, FRAMES["cpu"], work / "job.raw")
    look = json.loads(job)
    # OSPRay has no projections, and does not light volumes by their gradients.
    with_ospray = "OSPRAY_LIBRARY" in os.environ and not look["peak"] and not look["lit"]
    script = Path(__file__).with_name("peers.py")
    times = [(float(run(sys.executable, script, "VTK", given=job)), "VTK")]
    if with_ospray:
        beside = f"LD_LIBRARY_PATH={Path(os.environ['OSPRAY_LIBRARY']).parent}"
        times.append((float(run("env", beside, sys.executable, script, "OSPRay", given=job)), "OSPRay"))
    return min(times)


def compare(backend: str, programs: Path, scene: Path, work: Path) -> dict[str, Any]:
    ours, halves, truth = (work / f"{scene.stem}-{end}.png" for end in ("ours", "halves", "truth"))
    lucivox, job = programs / "lucivox", [scene, "--backend", backend]
    timed = json.loads(run(lucivox, "bench", *job, "--frames", FRAMES[backend], "--json", "-o", ours))
    run(lucivox, "render", *job, "--set", "step=0.0625", "-o", truth)
    row: dict[str, Any] = {"scene": scene.stem, "ms": timed["frame_ms"], "db": decibels(ours, truth)}
    if backend == "cuda":
        other = json.loads(run(programs / "lucivox-baseline", scene, FRAMES[backend], halves))
        rate = 1e3 * timed["samples"] / timed["frame_ms"]
        row |= {"other": "distance map", "other_ms": other["frame_ms"], "share": rate / other["fetches_per_second"]}
    else:
        run(lucivox, "render", *job, "--set", "step=0.5", "-o", halves)
        row["other_ms"], row["other"] = fastest_on_cpu(programs, scene, work)
    return row | {"needs_db": min(decibels(halves, truth) - 1, 50), "speed_up": row["other_ms"] / row["ms"]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("backend", choices=FRAMES)
    parser.add_argument("inputs", type=Path, nargs="*", help="your own volumes or scenes, in place of generated ones")
    parser.add_argument("--programs", type=Path, default=Path("build/bin"))
    parser.add_argument("--work", type=Path, default=Path("build/bench"), help="for 1 GiB of files, which are kept")
    parser.add_argument("--side", type=int, default=512, help="of the generated volumes")
    given = parser.parse_args()
    given.work.mkdir(parents=True, exist_ok=True)
    size = (given.side, given.side, given.side)
    inputs = given.inputs or [scenes.write_scene(given.work, one, size, IMAGE[given.backend]) for one in scenes.SCENES]

    gpu = given.backend == "cuda"
    print("| Scene | Lucivox, ms | Other, ms | Speed-up | dB | Needs |" + " Share of fetch limit |" * gpu)
    print("|---" * (6 + gpu) + "|")
    rows = []
    for scene in inputs:
        rows.append(row := compare(given.backend, given.programs, scene, given.work))
        line = "| {scene} | {ms:.4g} | {other} {other_ms:.4g} | {speed_up:.1f}x | {db:.1f} | {needs_db:.1f} |"
        print((line + " {share:.0%} |" * gpu).format(**row), flush=True)
    poor = [row["scene"] for row in rows if row["db"] < row["needs_db"]]
    print(f"\nGeometric mean: {statistics.geometric_mean(row['speed_up'] for row in rows):.1f}x")
    sys.exit(f"Poor images: {', '.join(poor)}" if poor else 0)


if __name__ == "__main__":
    main()
