#!/usr/bin/env python3
"""Times each plugin and feature on generated volumes of several sizes, in milliseconds a frame.

Needs: pip install numpy pillow
"""

import argparse
import json
from pathlib import Path

import scenes
from compare import FRAMES, IMAGE, run

TWO_LAYERS = "with a second, translucent layer"
# Flags for the `solid` scene; {middle} is the volume's centre.
CASES = {
    "`dvr`": "",
    "with shadows and occlusion": "--shadows --occlusion 1",
    "clipped": "--clip-plane anterior",
    "with gradient opacity": "--gradient-opacity 20,200",
    "from inside": "--position {middle} --target 0,0,0 --fov 70",
    "at 3840x2160": "--size 3840x2160",
    TWO_LAYERS: "",
    "`iso`": "--plugin iso --set levels=1300",
    "`pathtrace`, one ray a pixel": "--plugin pathtrace --samples 1",
    "`mip`": "--plugin mip",
    "`minip`": "--plugin minip",
    "`average`": "--plugin average",
    "`slice`": "--plugin slice",
    "`montage`": "--plugin montage",
}


def with_plume(scene: Path, size: scenes.Size) -> Path:
    both = json.loads(scene.read_text())
    both["layers"] += json.loads(scenes.write_scene(scene.parent, "plume", size, both["size"]).read_text())["layers"]
    path = scene.with_stem("two-layers")
    path.write_text(json.dumps(both))
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("backend", choices=FRAMES)
    parser.add_argument("sides", type=int, nargs="+", help="such as 64 512")
    parser.add_argument("--programs", type=Path, default=Path("build/bin"))
    parser.add_argument("--work", type=Path, default=Path("build/bench"), help="for the volumes, which are kept")
    given = parser.parse_args()
    print("| |" + "".join(f" {side}³ |" for side in given.sides) + "\n|---|" + "---|" * len(given.sides))
    timing = ["--backend", given.backend, "--frames", FRAMES[given.backend], "--json"]
    for name, flags in CASES.items():
        print(f"| {name} |", end="")
        for side in given.sides:
            size = (side, side, side)
            scene = scenes.write_scene(given.work, "solid", size, IMAGE[given.backend])
            if name == TWO_LAYERS:
                scene = with_plume(scene, size)
            words = flags.format(middle=",".join([str(side / 2)] * 3)).split()
            timed = run(given.programs / "lucivox", "bench", scene, *words, *timing)
            print(f" {json.loads(timed)['frame_ms']:.3g} |", end="", flush=True)
        print()


if __name__ == "__main__":
    main()
