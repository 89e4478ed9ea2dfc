"""Every file meant for --cli-input-json has the shape that its operation takes."""

import json

import jmespath
import pytest

from support import api, environments
from support.environments import each_environment, fill

FOLDERS = {
    "lakeformation/links/**/*.json": ("glue", "create-database"),
    "lakeformation/grants/**/*.json": ("lakeformation", "grant-permissions"),
}


@each_environment()
def test_api_input_is_valid(environment):
    calls = [(step["file"], step["command"]) for step in environment.steps(engine="aws")]
    calls += [
        (file, command) for glob, command in FOLDERS.items() for file in environment.files(glob)
    ]
    found = {
        file: api.problems(*command, json.loads(fill(environment.text(file))))
        for file, command in calls
    }
    assert not {file: report for file, report in found.items() if report}
    for step in environment.steps(engine="aws"):
        if "expect" in step:
            jmespath.compile(step["expect"])


@pytest.mark.parametrize("right, wrong", [("Principal", "Principle"), ("SELECT", "READ")])
def test_broken_input_is_rejected(right, wrong):
    prod = environments.example("prod")
    text = next(
        text
        for text in map(prod.text, prod.files("lakeformation/grants/**/*.json"))
        if right in text
    )
    broken = json.loads(text.replace(f'"{right}"', f'"{wrong}"'))
    assert wrong in api.problems("lakeformation", "grant-permissions", broken)
