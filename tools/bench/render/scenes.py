"""Generates the benchmark's volumes, of any size, and scene files for them."""

import json
import os
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

Size = tuple[int, int, int]

WARM = [[0, 0.6, 0.3, 0.2], [1080, 0.8, 0.35, 0.3], [1300, 0.95, 0.9, 0.75], [2500, 1, 1, 1]]
FIRE = [[0, 0.1, 0.1, 0.5], [0.2, 0.8, 0.2, 0.1], [0.6, 1, 0.8, 0.1], [1, 1, 1, 1]]

# The volume, the plugin, whether it is lit, the colours, the opacities.
SCENES: dict[str, tuple[str, str, bool, list[Any], list[Any]]] = {
    "solid": ("lattice", "dvr", True, WARM, [[1170, 0], [1400, 0.7], [2500, 0.9]]),
    "translucent": ("lattice", "dvr", True, WARM, [[700, 0], [950, 0.004], [1100, 0.012], [1400, 0.6]]),
    "thin-shells": ("lattice", "dvr", True, WARM, [[1250, 0], [1300, 0.3], [1350, 0]]),
    "projection": ("lattice", "mip", False, [[1000, 0, 0, 0], [2500, 1, 1, 1]], [[1000, 1], [2500, 1]]),
    "plume": ("plume", "dvr", False, FIRE, [[0.03, 0], [0.3, 0.03], [1, 0.25]]),
    "haze": ("plume", "dvr", False, FIRE, [[0, 0.002], [1, 0.02]]),
}
TYPES = {"lattice": "uint16", "lattice8": "uint8", "lattice32": "float32", "plume": "float32", "regions": "uint8"}
TYPES |= {f"strands{channel}": "uint8" for channel in range(4)}


def slice_of(volume: str, size: Size, index: int) -> Any:
    """`lattice` is a noisy ball of tissue around struts of bone, and `regions` labels those; `plume` is a smooth,
    twisted column; `strands` are channels of sparse, noisy threads."""
    x = np.linspace(-1, 1, size[0], dtype=np.float32)[None, :]
    y = np.linspace(-1, 1, size[1], dtype=np.float32)[:, None]
    z = np.float32(2 * index / (size[2] - 1) - 1)
    if volume == "plume":
        radius = (x - 0.25 * np.sin(4 * z)) ** 2 + (y - 0.25 * np.cos(3 * z)) ** 2
        swirl = np.sin(17 * x + 5 * z) * np.sin(13 * y - 9 * z)
        return np.exp(-radius / (0.1 + 0.08 * z)) * (0.65 + 0.35 * swirl) * (1 - z * z)
    radius = x * x + y * y + z * z
    noise = np.random.default_rng(index).integers(0, 40, radius.shape, np.uint8)
    if volume.startswith("strands"):
        phase = 1.3 * int(volume[-1])
        across = np.sin(9 * x + 4 * z + phase) ** 2 + np.sin(11 * y - 5 * z * x - 2 * phase) ** 2
        return np.exp(-across * 30) * (0.8 - radius).clip(0, 0.2) * 1200 + noise // 4
    gyroid = np.sin(14 * x) * np.cos(14 * y) + np.sin(14 * y) * np.cos(14 * z) + np.sin(14 * z) * np.cos(14 * x)
    bone = ((gyroid - 1) * 3).clip(0, 1) * ((0.5 - radius) * 20).clip(0, 1)
    if volume == "regions":
        return (bone > 0.3) * (1 + (x + 1) // 0.5 + 5 * ((y + 1) // 0.5) + 25 * ((z + 1) // 0.5))
    return (((0.8 - radius) * 60).clip(0, 1) * 1000 + bone * 900 + noise) / (8 if volume == "lattice8" else 1)


def write_slice(path: Path, volume: str, size: Size, index: int) -> None:
    values = slice_of(volume, size, index).astype(TYPES[volume])
    with path.open("r+b") as file:
        file.seek(index * values.nbytes)
        file.write(values.data)


def write_volume(folder: Path, volume: str, size: Size) -> Path:
    path = folder / f"{volume}_{'x'.join(map(str, size))}_{TYPES[volume]}.raw"
    if not path.exists():
        partial_file = path.with_suffix(".part")
        partial_file.touch()
        with ProcessPoolExecutor(len(os.sched_getaffinity(0))) as pool:
            list(pool.map(partial(write_slice, partial_file, volume, size), range(size[2]), chunksize=8))
        partial_file.rename(path)
    return path


def write_scene(folder: Path, name: str, size: Size, image: tuple[int, int]) -> Path:
    """Opacities are per 512th of the volume, so that every size gives the same picture."""
    volume, plugin, lit, color, opacity = SCENES[name]
    folder.mkdir(parents=True, exist_ok=True)
    centre = (np.array(size) - 1) / 2
    eye = centre + np.array([0.7, 1.8, 0.55]) * max(size)
    transfer = {"color": color, "opacity": opacity, "unit": max(size) / 512}
    scene = {
        "layers": [{"file": write_volume(folder, volume, size).name, "transfer": transfer}],
        "plugin": plugin,
        "params": {"shading": lit} if plugin == "dvr" else {},
        "camera": {"position": eye.tolist(), "target": centre.tolist(), "up": [0, 0, 1]},
        "size": image,
    }
    path = folder / f"{name}.json"
    path.write_text(json.dumps(scene))
    return path
