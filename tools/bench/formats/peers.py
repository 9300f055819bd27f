#!/usr/bin/env python3
"""Writes the benchmark's files with other libraries, and times those libraries on them.

usage: peers.py write FILE
       peers.py LIBRARY FILE      prints seconds, min, max and mean as JSON
"""

import importlib
import json
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias

import library_peers
import numpy as np
from numpy.typing import NDArray

SIDE = 512
Volume: TypeAlias = NDArray[np.int16]


def phantom() -> Volume:
    """256 MiB that compress as a CT does: noisy tissue and air inside a padded circle."""
    random = np.random.default_rng(1)
    x = np.linspace(-1, 1, SIDE)
    y = x[:, np.newaxis]
    volume = np.empty((SIDE, SIDE, SIDE), np.int16)
    for index, z in enumerate(x):
        tissue = 40 + 900 * np.maximum(np.sin(9 * x) * np.sin(7 * y + 5 * z) - 0.6, 0)
        body = np.where((x / 0.8) ** 2 + (y / 0.6) ** 2 < 1, tissue, -1000)
        noisy = body + random.normal(0, 12, body.shape)
        volume[index] = np.where(x**2 + y**2 < 1, noisy, -2048)
    return volume


def write_vti(path: Path, volume: Volume) -> None:
    image = importlib.import_module("vtkmodules.vtkCommonDataModel").vtkImageData()
    image.SetDimensions(*volume.shape)
    support = importlib.import_module("vtkmodules.util.numpy_support")
    image.GetPointData().SetScalars(support.numpy_to_vtk(volume.ravel()))
    writer = importlib.import_module("vtkmodules.vtkIOXML").vtkXMLImageDataWriter()
    writer.SetFileName(str(path))
    writer.SetInputData(image)
    writer.Write()


def write(path: Path) -> None:
    volume = phantom()
    if path.suffix in library_peers.SUFFIXES:
        library_peers.write(path, volume)
    elif path.suffix == ".npy":
        np.save(path, volume)
    elif path.suffix == ".raw":
        volume.tofile(path)
    elif path.suffix == ".vti":
        write_vti(path, volume)
    elif path.suffix == ".mrc":
        importlib.import_module("mrcfile").write(path, volume)
    elif path.suffix in (".mgh", ".mgz"):
        importlib.import_module("nibabel").MGHImage(volume.T, np.eye(4)).to_filename(path)
    else:
        sitk = importlib.import_module("SimpleITK")
        sitk.WriteImage(sitk.GetImageFromArray(volume), str(path), path.stem == "compressed")


def read_with_itk(sitk: Any, path: str) -> tuple[Any, Volume]:
    image = sitk.ReadImage(path)
    return image, sitk.GetArrayViewFromImage(image)


def read_with_mrcfile(mrcfile: Any, path: str) -> tuple[Any, Volume]:
    file = mrcfile.mmap(path)
    return file, file.data


def read_with_numpy(numpy: Any, path: str) -> tuple[Any, Volume]:
    if path.endswith(".raw"):
        return None, numpy.memmap(path, np.int16, "r")
    return None, numpy.load(path, mmap_mode="r")


def read_with_vtk(xml: Any, path: str) -> tuple[Any, Volume]:
    reader = xml.vtkXMLImageDataReader()
    reader.SetFileName(path)
    reader.Update()
    return reader, np.asarray(memoryview(reader.GetOutput().GetPointData().GetScalars()))


# Each takes its module and a path, and gives the voxels' owner and a view of them, uncopied.
READERS: dict[str, tuple[str, Callable[[Any, str], tuple[Any, Volume]]]] = {
    "SimpleITK": ("SimpleITK", read_with_itk),
    "nibabel": ("nibabel", lambda module, path: (None, np.asanyarray(module.load(path).dataobj))),
    "mrcfile": ("mrcfile", read_with_mrcfile),
    "NumPy": ("numpy", read_with_numpy),
    "VTK": ("vtkmodules.vtkIOXML", read_with_vtk),
    **library_peers.READERS,
}


def measure(library: str, path: str) -> dict[str, float]:
    name, read = READERS[library]
    module = importlib.import_module(name)
    start = time.perf_counter()
    _owner, voxels = read(module, path)
    found = {"min": voxels.min(), "max": voxels.max(), "mean": voxels.mean(dtype=np.float64)}
    return {"seconds": time.perf_counter() - start} | {k: float(v) for k, v in found.items()}


if __name__ == "__main__":
    if sys.argv[1] == "write":
        write(Path(sys.argv[2]))
    else:
        print(json.dumps(measure(sys.argv[1], sys.argv[2])))
