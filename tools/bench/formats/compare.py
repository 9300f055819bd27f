#!/usr/bin/env python3
"""Times Lucivox against other readers: voxels plus min, max and mean of 256 MiB.

`lucivox-read-whole` holds all the voxels, as the others do; `lucivox info` streams them.
Lucivox is timed as a whole process; the others leave out starting Python and their imports.
Runs are interleaved, the files are in the page cache, and the fastest run counts.
Needs: pip install numpy SimpleITK nibabel mrcfile vtk pydicom tifffile imagecodecs h5py zarr
"""

import argparse
import json
import math
import os
import subprocess
import sys
import time
from pathlib import Path

PEERS = Path(__file__).with_name("peers.py")
VOXEL_BYTES = 256 << 20
CASES = {
    "compressed.nii.gz": ["SimpleITK", "nibabel"],
    "compressed.nrrd": ["SimpleITK"],
    "compressed.mha": ["SimpleITK"],
    "compressed.mgz": ["nibabel"],
    "compressed.vti": ["VTK"],
    "plain.nii": ["SimpleITK", "nibabel"],
    "plain.nrrd": ["SimpleITK"],
    "plain.mha": ["SimpleITK"],
    "plain.mgh": ["nibabel"],
    "plain.mrc": ["SimpleITK", "mrcfile"],
    "plain.vtk": ["SimpleITK"],
    "plain.npy": ["NumPy"],
    "plain_512x512x512_int16.raw": ["NumPy"],
    "plain.dicom": ["SimpleITK-series"],
    "plain.tif": ["tifffile"],
    "compressed.tif": ["tifffile"],
    "plain.h5": ["h5py"],
    "compressed.h5": ["h5py"],
    "compressed.zarr": ["zarr"],
}


def run_lucivox(*command: Path | str) -> dict[str, float]:
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as child:
        assert child.stdout
        output = child.stdout.read()
        _, status, usage = os.wait4(child.pid, 0)
    seconds = time.perf_counter() - start
    if status:
        sys.exit(f"{command[0]} failed")
    found: dict[str, float] = json.loads(output)
    return found | {"seconds": seconds, "peak": usage.ru_maxrss * 1024}


def compare(programs: Path, path: Path, runs: int) -> str:
    if not path.exists():
        subprocess.run([sys.executable, PEERS, "write", path], check=True)
    ours = []
    streamed = []
    theirs = []
    for _ in range(runs):
        streamed.append(run_lucivox(programs / "lucivox", "info", path, "--json")["seconds"])
        ours.append(run_lucivox(programs / "lucivox-read-whole", path))
        for library in CASES[path.name]:
            found = json.loads(subprocess.check_output([sys.executable, PEERS, library, path]))
            if not all(math.isclose(found[k], ours[-1][k]) for k in ("min", "max", "mean")):
                sys.exit(f"{path}: Lucivox and {library} disagree")
            theirs.append((found["seconds"], library))
    seconds = min(run["seconds"] for run in ours)
    peak = max(run["peak"] for run in ours)
    allowed = 1.3 * VOXEL_BYTES + (path.stat().st_size if "compressed" in path.name else 0)
    peer_seconds, peer = min(theirs)
    return (
        f"| `{path.name}` | {seconds:.3f} | {peer} {peer_seconds:.3f} "
        f"| {peer_seconds / seconds:.1f}x | {peak / 2**20:.0f} of {allowed / 2**20:.0f} "
        f"| {min(streamed):.3f} |"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", type=Path, help="such as build/bin")
    parser.add_argument("folder", type=Path, help="for 4 GiB of files, which are kept")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--only", default="", help="take only files with this in their name")
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    print("| File | Lucivox, s | Fastest other, s | Speed-up | Peak and allowed MiB | `info`, s |")
    print("|---|---|---|---|---|---|")
    for name in CASES:
        if arguments.only in name:
            print(compare(arguments.programs, arguments.folder / name, arguments.runs), flush=True)


if __name__ == "__main__":
    main()
