"""What is released: every file of the packages, and requirements with lower bounds."""

import tomllib
from pathlib import Path

import pytest
from hatchling.builders.sdist import SdistBuilder
from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parents[2]
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())


@pytest.mark.parametrize("builder", [SdistBuilder, WheelBuilder])
def test_a_release_holds_every_file_of_the_packages(builder):
    wanted = {
        file
        for package in PYPROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
        for file in (ROOT / package).rglob("[!.]*")
        if file.is_file() and "__pycache__" not in file.parts
    }
    packed = {Path(file.path) for file in builder(str(ROOT)).recurse_included_files()}
    assert wanted
    assert wanted - packed == set()


def test_every_requirement_has_a_lower_bound():
    project = PYPROJECT["project"]
    groups = [project["dependencies"], *project["optional-dependencies"].values()]
    assert [line for group in groups for line in group if ">=" not in line] == []
