"""Writes and reads the benchmark's DICOM, TIFF, HDF5 and Zarr files with other libraries."""

import importlib
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

SUFFIXES = (".dicom", ".tif", ".h5", ".zarr")
CORES = os.cpu_count()
CHUNK = (64, 64, 64)


def write_dicom(folder: Path, volume: Any) -> None:
    pydicom = importlib.import_module("pydicom")
    folder.mkdir()
    for index, pixels in enumerate(volume):
        data = pydicom.Dataset()
        data.SOPClassUID = pydicom.uid.CTImageStorage
        data.SeriesInstanceUID = "1.2.3"
        data.Modality = "CT"
        data.ImagePositionPatient = [0, 0, index]
        data.ImageOrientationPatient = [1, 0, 0, 0, 1, 0]
        data.PixelSpacing = [1, 1]
        data.set_pixel_data(pixels, "MONOCHROME2", 16)
        data.save_as(folder / f"{index}.dcm", enforce_file_format=True)


def write(path: Path, volume: Any) -> None:
    compressed = path.stem == "compressed"
    if path.suffix == ".dicom":
        write_dicom(path, volume)
    elif path.suffix == ".tif":
        tifffile = importlib.import_module("tifffile")
        tifffile.imwrite(path, volume, compression="zlib" if compressed else None)
    elif path.suffix == ".h5":
        options = {"chunks": CHUNK, "compression": 1} if compressed else {}
        with importlib.import_module("h5py").File(path, "w") as file:
            file.create_dataset("volume", data=volume, **options)
    else:
        importlib.import_module("zarr").create_array(path, data=volume, chunks=CHUNK)


def read_series(sitk: Any, folder: str) -> tuple[Any, Any]:
    image = sitk.ReadImage(sitk.ImageSeriesReader.GetGDCMSeriesFileNames(folder))
    return image, sitk.GetArrayViewFromImage(image)


READERS: dict[str, tuple[str, Callable[[Any, str], tuple[Any, Any]]]] = {
    "SimpleITK-series": ("SimpleITK", read_series),
    "tifffile": ("tifffile", lambda module, path: (None, module.imread(path, maxworkers=CORES))),
    "h5py": ("h5py", lambda module, path: (None, module.File(path)["volume"][:])),
    "zarr": ("zarr", lambda module, path: (None, module.open_array(path, mode="r")[:])),
}
