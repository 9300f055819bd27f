#!/usr/bin/env python3
"""Times every plugin with every feature on generated volumes, from 13 directions.

Prints milliseconds a frame, and how many times as long the worst view takes. Needs: pip install numpy pillow
"""

import argparse
import json
from pathlib import Path
from typing import Any

import scenes
from compare import FRAMES, IMAGE, run

MATTER = ["dvr", "iso", "pathtrace"]
PLUGINS = [*MATTER, "mip", "minip", "average", "slice", "montage"]
Scene = dict[str, Any]


def features(work: Path, side: int, image: tuple[int, int]) -> dict[str, Scene]:
    """The `solid` scene with one thing changed."""
    size, middle = (side, side, side), [side / 2] * 3
    solid, plume = (json.loads(scenes.write_scene(work, name, size, image).read_text()) for name in ("solid", "plume"))
    layer = solid["layers"][0]

    def stored(volume: str) -> Scene:
        return {"file": scenes.write_volume(work, volume, size).name}

    labels = stored("regions") | {"kind": "labels"}
    eighths = {key: [[row[0] / 8, *row[1:]] for row in layer["transfer"][key]] for key in ("color", "opacity")}
    changes: dict[str, Scene] = {
        "One layer, 16 bits": {},
        "8 bits": {"layers": [stored("lattice8") | {"transfer": layer["transfer"] | eighths}]},
        "Floats": {"layers": [layer | stored("lattice32")]},
        "From inside": {"camera": {"position": [side * 0.55] * 3, "target": middle, "up": [0, 0, 1], "fov": 70}},
        "3840x2160": {"size": [3840, 2160]},
        "Clipped": {"layers": [layer | {"clip": {"planes": [{"point": middle, "normal": [0, 1, 0]}]}}]},
        "Shadows and occlusion": {"lighting": {"shadows": True, "occlusion": 1}},
        "Gradient opacity": {"layers": [layer | {"gradient_opacity": [20 * 512 / side, 200 * 512 / side]}]},
        "Labels": {"layers": [labels]},
        "Masked by labels": {"layers": [layer | {"mask": 1}, labels | {"visible": False}]},
        "With labels": {"layers": [layer, labels]},
        "With a translucent layer": {"layers": [layer, *plume["layers"]]},
        "Four channels": {"layers": [stored(f"strands{n}") | {"window": {"range": [20, 240]}} for n in range(4)]},
    }
    return {name: solid | {"params": {}, "samples": 1} | change for name, change in changes.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("backend", choices=FRAMES)
    parser.add_argument("side", type=int, help="of the volumes, such as 512")
    parser.add_argument("--plugins", nargs="+", default=PLUGINS)
    parser.add_argument("--programs", type=Path, default=Path("build/bin"))
    parser.add_argument("--work", type=Path, default=Path("build/bench"), help="for the volumes, which are kept")
    given = parser.parse_args()
    rows = features(given.work, given.side, IMAGE[given.backend])
    files = []
    for row, scene in enumerate(rows.values()):
        for plugin in given.plugins:
            files.append(given.work / f"feature-{row}-{plugin}.json")
            # Projections and slices get their default window, which hides none of the noise.
            left_out = None if plugin in MATTER else "transfer"
            layers = [{key: one[key] for key in one if key != left_out} for one in scene["layers"]]
            files[-1].write_text(json.dumps(scene | {"plugin": plugin, "layers": layers}))
    lines = iter(run(given.programs / "lucivox-time-views", given.backend, *files).splitlines())

    print(f"| {given.side}³ |" + "".join(f" `{plugin}` |" for plugin in given.plugins) + " Worst view |")
    print("|---" * (len(given.plugins) + 2) + "|")
    for name in rows:
        times = [[float(word) for word in next(lines).split()] for _ in given.plugins]
        ratio, plugin = max((worst / mean, plugin) for (mean, worst), plugin in zip(times, given.plugins, strict=True))
        cells = "".join(f" {mean:.0f} |" if mean >= 10 else f" {mean:.2g} |" for mean, _ in times)
        print(f"| {name} |{cells} {ratio:.1f}x, `{plugin}` |")


if __name__ == "__main__":
    main()
