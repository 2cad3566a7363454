#!/usr/bin/env python3
"""Builds the programs plainly and through Polyfold, compares their bits, and prints their times."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", HERE / "target")).resolve()
POLYFOLD = os.path.abspath(shutil.which(os.environ.get("POLYFOLD", "polyfold")) or "polyfold")
CLANG = os.environ.setdefault("POLYFOLD_CLANG", "clang-22")
EIGEN = os.environ.get("EIGEN", "/usr/include/eigen3")

# A hash and milliseconds, by nest and type.
Results = dict[tuple[str, str], tuple[str, float]]


def run(*command: str | Path) -> str:
    environment = os.environ | {"RUSTFLAGS": "-Ctarget-cpu=native", "CARGO_TARGET_DIR": str(TARGET)}
    done = subprocess.run(command, cwd=HERE, env=environment, stdout=subprocess.PIPE, text=True)
    if done.returncode != 0:
        sys.exit(f"failed: {' '.join(map(str, command))}")
    return done.stdout


def parse(output: str) -> Results:
    lines = (line.split() for line in output.splitlines())
    return {(nest, kind): (bits, float(time)) for nest, kind, bits, time in lines}


def rust(*cargo: str) -> Results:
    return parse(run(*cargo, "run", "--release", "--quiet"))


def cxx(name: str, *compiler: str) -> Results:
    TARGET.mkdir(parents=True, exist_ok=True)
    flags = ["-std=c++20", "-O3", "-march=native", "-isystem", EIGEN]
    run(*compiler, *flags, "eigen.cpp", "-o", TARGET / name)
    return parse(run(TARGET / name))


def print_table(language: str, plain: Results, ours: Results) -> bool:
    """Returns whether all results have the plain build's bits."""
    print(f"{language:<28}{'plain ms':>10}{'Polyfold':>10}{'gain':>8}{'over flat':>11}")
    for (nest, kind), (bits, before) in plain.items():
        new_bits, after = ours[nest, kind]
        flat = ours.get((nest, "flat/" + kind.rpartition("/")[2]))
        ratio = f"{after / flat[1]:11.2f}" if flat and not kind.startswith("flat/") else ""
        verdict = "" if new_bits == bits else "  other bits"
        print(f"{nest:<10}{kind:<18}{before:10.2f}{after:10.2f}{before / after:8.1f}{ratio}{verdict}")
    print()
    return all(ours[key][0] == bits for key, (bits, _) in plain.items())


def main() -> int:
    tables = [
        ("Rust", rust("cargo"), rust(POLYFOLD, "cargo")),
        ("C++", cxx("plain", CLANG, "--driver-mode=g++"), cxx("optimized", POLYFOLD, "c++")),
    ]
    return 0 if all([print_table(*table) for table in tables]) else 1


if __name__ == "__main__":
    sys.exit(main())
