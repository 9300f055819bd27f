#!/usr/bin/env python3
"""Times VTK's CPU ray caster or OSPRay, at half-voxel steps, on what lucivox-export-job printed.

usage: peers.py VTK|OSPRay <job.json      prints the mean milliseconds of a frame
"""

import ctypes
import importlib
import json
import os
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np

Job = dict[str, Any]
Draw = Callable[[list[float]], None]


def vtk_renderer(job: Job, voxels: Any) -> Draw:
    vtk = importlib.import_module("vtk")
    image = vtk.vtkImageData()
    image.SetDimensions(job["size"])
    image.SetSpacing(job["spacing"])
    image.GetPointData().SetScalars(importlib.import_module("vtkmodules.util.numpy_support").numpy_to_vtk(voxels))
    step = min(job["spacing"]) / 2
    mapper = vtk.vtkFixedPointVolumeRayCastMapper(auto_adjust_sample_distances=0, sample_distance=step)
    mapper.SetInputData(image)
    if job["peak"]:
        mapper.SetBlendModeToMaximumIntensity()

    color, opacity = vtk.vtkColorTransferFunction(), vtk.vtkPiecewiseFunction()
    for point in job["color"]:
        color.AddRGBPoint(*point)
    for point in job["opacity"]:
        opacity.AddPoint(*point)
    look = vtk.vtkVolumeProperty()
    look.SetColor(color)
    look.SetScalarOpacity(opacity)
    look.SetScalarOpacityUnitDistance(job["unit"])
    look.SetInterpolationTypeToLinear()
    look.SetShade(job["lit"])
    for name, value in {"Ambient": 0.3, "Diffuse": 0.7, "Specular": 0.2, "SpecularPower": 20}.items():
        getattr(look, f"Set{name}")(value)

    renderer = vtk.vtkRenderer()
    renderer.AddVolume(vtk.vtkVolume(mapper=mapper, property=look))
    window = vtk.vtkRenderWindow(off_screen_rendering=1, multi_samples=0, size=job["image"])
    window.AddRenderer(renderer)

    def draw(eye: list[float]) -> None:
        renderer.SetActiveCamera(
            vtk.vtkCamera(position=eye, focal_point=job["target"], view_up=job["up"], view_angle=job["fov"])
        )
        renderer.ResetCameraClippingRange()
        window.Render()
        window.WaitForCompletion()

    return draw


class Ospray:
    """The few calls of OSPRay 3's C interface that a volume needs. The numbers are from OSPEnums.h."""

    TYPES = {"uint8": 2500, "int16": 3000, "uint16": 3500, "float32": 6000, "vec3f": 6002, "box1f": 10000}
    INSTANCE, MODEL = 0x8000000 + 108, 0x8000000 + 115

    def __init__(self) -> None:
        self.library = ctypes.CDLL(os.environ.get("OSPRAY_LIBRARY", "libospray.so.3"), ctypes.RTLD_GLOBAL)
        self.kept: list[Any] = []
        if self.library.ospInit(None, None) != 0:
            sys.exit("OSPRay did not start")

    def call(self, name: str, *arguments: Any) -> ctypes.c_void_p:
        function = getattr(self.library, f"osp{name}")
        function.restype = ctypes.c_void_p
        return ctypes.c_void_p(function(*arguments))

    def data(self, array: Any, kind: int, size: list[int]) -> ctypes.c_void_p:
        self.kept.append(array)
        counts = [ctypes.c_uint64(number) for count in [*size, 1, 1][:3] for number in (count, 0)]
        return self.call("NewSharedData", ctypes.c_void_p(array.ctypes.data), kind, *counts, None, None)

    def list_of(self, handle: ctypes.c_void_p, kind: int) -> ctypes.c_void_p:
        return self.data(np.array([handle.value], np.uint64), kind, [1])

    def commit(self, handle: ctypes.c_void_p, **values: Any) -> ctypes.c_void_p:
        for name, value in values.items():
            if isinstance(value, ctypes.c_void_p):
                self.call("SetObject", handle, name.encode(), value)
            else:
                numbers = np.array(value, np.float32)
                kind = self.TYPES[["float32", "box1f", "vec3f"][numbers.size - 1]]
                self.call("SetParam", handle, name.encode(), kind, ctypes.c_void_p(numbers.ctypes.data))
        self.call("Commit", handle)
        return handle


def ospray_renderer(job: Job, voxels: Any) -> Draw:
    osp = Ospray()
    color, opacity = np.array(job["color"]), np.array(job["opacity"])
    values = np.linspace(min(color[0, 0], opacity[0, 0]), max(color[-1, 0], opacity[-1, 0]), 256)
    colors = np.stack([np.interp(values, color[:, 0], color[:, i]) for i in (1, 2, 3)], 1).astype(np.float32)
    extinctions = (-np.log1p(-np.interp(values, *opacity.T).clip(0, 0.9999)) / job["unit"]).astype(np.float32)
    transfer = osp.commit(
        osp.call("NewTransferFunction", b"piecewiseLinear"),
        color=osp.data(colors, osp.TYPES["vec3f"], [256]),
        opacity=osp.data(extinctions, osp.TYPES["float32"], [256]),
        value=values[[0, -1]],
    )
    volume = osp.commit(
        osp.call("NewVolume", b"structuredRegular"),
        data=osp.data(voxels, osp.TYPES[job["type"]], job["size"]),
        gridSpacing=job["spacing"],
    )
    model = osp.commit(osp.call("NewVolumetricModel", volume), transferFunction=transfer)
    group = osp.commit(osp.call("NewGroup"), volume=osp.list_of(model, osp.MODEL))
    instance = osp.commit(osp.call("NewInstance", group))
    world = osp.commit(osp.call("NewWorld"), instance=osp.list_of(instance, osp.INSTANCE))
    renderer = osp.commit(osp.call("NewRenderer", b"scivis"), volumeSamplingRate=2)
    width, height = job["image"]
    camera = osp.commit(osp.call("NewCamera", b"perspective"), aspect=width / height, fovy=job["fov"], up=job["up"])
    frame = osp.call("NewFrameBuffer", width, height, 1, 1)  # RGBA8, colour only

    def draw(eye: list[float]) -> None:
        osp.commit(camera, position=eye, direction=np.subtract(job["target"], eye))
        osp.call("RenderFrameBlocking", frame, renderer, camera, world)

    return draw


def main() -> None:
    job = json.load(sys.stdin)
    voxels = np.fromfile(job["voxels"], job["type"])
    draw = {"VTK": vtk_renderer, "OSPRay": ospray_renderer}[sys.argv[1]](job, voxels)
    draw(job["eyes"][0])
    start = time.perf_counter()
    for eye in job["eyes"]:
        draw(eye)
    print(1e3 * (time.perf_counter() - start) / len(job["eyes"]))


if __name__ == "__main__":
    main()
