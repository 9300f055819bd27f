#!/usr/bin/env python3
"""Renders a generated volume within a memory budget, and gives the time and the peak resident memory.

Needs: pip install numpy
"""

import argparse
import json
import os
import subprocess
import sys
import time
from pathlib import Path

import scenes


def measured(*command: object) -> tuple[str, float, int]:
    start = time.perf_counter()
    with subprocess.Popen([str(word) for word in command], stdout=subprocess.PIPE, text=True) as child:
        assert child.stdout
        output = child.stdout.read()
        _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        sys.exit(1)
    return output, time.perf_counter() - start, usage.ru_maxrss >> 10


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("backend", choices=["cuda", "cpu"])
    parser.add_argument("gibibytes", type=float, help="of 16-bit voxels")
    parser.add_argument("memory", help="such as 1G")
    parser.add_argument("--scene", choices=scenes.SCENES, default="solid")
    parser.add_argument("--frames", type=int, default=0, help="also time an orbit of so many")
    parser.add_argument("--programs", type=Path, default=Path("build/bin"))
    parser.add_argument("--work", type=Path, default=Path("build/bench"), help="for the volume, which is kept")
    given = parser.parse_args()
    side = round((given.gibibytes * 2**29) ** (1 / 3))
    scene = scenes.write_scene(given.work, given.scene, (side, side, side), (1920, 1080))
    lucivox, job = given.programs / "lucivox", [scene, "--backend", given.backend, "--memory", given.memory]

    _, seconds, peak = measured(lucivox, "render", *job, "-o", given.work / f"large-{given.memory}.png")
    print(f"{side}^3 within {given.memory}: file to PNG in {seconds:.1f} s, at most {peak} MiB resident")
    if given.frames:
        timed = json.loads(measured(lucivox, "bench", *job, "--frames", given.frames, "--json")[0])
        print(f"{timed['frame_ms']:.4g} ms for each later frame")


if __name__ == "__main__":
    main()
