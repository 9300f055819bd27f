"""Prints the compile commands that clang-tidy should check, given a build folder."""

import json
import shlex
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# Each instruction set has lane code of its own, which one kernel source is enough to reach.
EVERY_INSTRUCTION_SET = ROOT / "plugins/render/dvr/dvr.cu"
GCC_ONLY = {"-fno-gcse", "-Wshadow=local"}
# Clang reports a deprecation inside libstdc++ 12's std::stable_sort. GCC reports any of ours.
CLANG_ONLY = ["-Wno-unknown-pragmas", "-Wno-unknown-warning-option", "-Wno-deprecated-declarations"]


def unbuilt(build: Path, built: set[str]) -> list[dict[str, str]]:
    """Commands for the sources that are compiled on demand or by projects of their own."""
    includes = shlex.join([f"-I{build / 'include'}", f"-I{ROOT / 'tests'}"])
    flags = f"-std=c++20 -Wall -Wextra -Wno-missing-field-initializers {includes}"
    sources = [*ROOT.glob("examples/**/*.c[up]*"), *ROOT.glob("tests/fuzz/*.cpp")]
    return [
        {"directory": str(build), "file": str(path), "command": f"c++ {flags} -xc++ -c {shlex.quote(str(path))}"}
        for path in sources
        if str(path) not in built
    ]


def main() -> None:
    build = Path(sys.argv[1])
    chosen: dict[str, dict[str, str]] = {}
    built: set[str] = set()
    for entry in json.loads((build / "compile_commands.json").read_text()):
        path = Path(entry["file"])
        if "Unity" in path.parts:
            built.update(path.read_text().split('"')[1::2])
        elif build in path.parents:
            continue  # generated
        if path.suffix != ".c":
            built.add(str(path))
            chosen[entry["command"] if path == EVERY_INSTRUCTION_SET else str(path)] = entry
    entries = [*chosen.values(), *unbuilt(build, built)]
    for entry in entries:
        words = [word for word in shlex.split(entry["command"]) if word not in GCC_ONLY]
        entry["command"] = shlex.join([*words, *CLANG_ONLY])
    json.dump(entries, sys.stdout, indent=1)


if __name__ == "__main__":
    main()
