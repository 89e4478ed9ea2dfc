"""A folder of other writers' Parquet files, which the repository does not hold."""

import json
import re

import pytest

from support import CHECKOUT
from support.environments import Environment
from support.projects import Project

FOLDER = CHECKOUT.parent / "shared/parquet"
SAMPLES = {
    re.sub(r"\W", "_", path.name.replace(".parquet", "")): path
    for path in sorted(FOLDER.glob("*/*"))
    if path.suffix != ".txt"
}
needed = pytest.mark.skipif(not SAMPLES, reason=f"there is no corpus in {FOLDER}")

ERROR = re.compile(r"(?m)^specs/(\w+)\.yaml:\d+:\d+: error\[([\w-]+)\]: (.*)\n.*\n.*\n  (.*)")


class Corpus:
    """Each sample as lake_NAME and as native_NAME, with every refusal settled by its remedy."""

    def __init__(self, folder):
        self.project = Project(folder)
        self.refusals = {}
        self.given_up = set()
        self.columns = {f"{kind}_{name}": {} for name in SAMPLES for kind in ("lake", "native")}
        self.not_native = set()
        previous = None
        while errors := self.generate():
            assert errors != previous, f"No remedy helped: {errors}"
            previous = errors
            for dataset, code, message, remedy in errors:
                self.refusals.setdefault(dataset, code)
                self.follow(dataset, message, remedy)
        self.environment = Environment(folder / "generated/prod")

    def follow(self, dataset, message, remedy):
        if line := re.match(r"Under columns, write (.*?): (\{.*?\})", remedy):
            self.columns[dataset][line[1]] = line[2]
        elif "give both skip: true" in remedy:
            self.columns[dataset] |= dict.fromkeys(re.findall(r'"[^"]+"', message), "{skip: true}")
        elif remedy.startswith("Remove redshift from the dataset"):
            self.not_native.add(dataset)
        else:
            # The remedy is to write the files another way.
            self.given_up.add(dataset)

    def generate(self):
        for dataset, settings in self.columns.items():
            kind, name = dataset.split("_", 1)
            lines = [
                "database: corpus",
                f"location: s3://acme-corpus/{dataset}/",
                f"sample: {json.dumps(str(SAMPLES[name]))}",
                "columns: {"
                + ", ".join(f"{key}: {value}" for key, value in settings.items())
                + "}",
            ]
            if kind == "native" and dataset not in self.not_native:
                lines.append("redshift: {load: replace}")
            text = f"datasets:\n  {dataset}:\n" + "".join(f"    {line}\n" for line in lines)
            self.project.spec(f"{dataset}.yaml", "" if dataset in self.given_up else text)
        done = self.project.run("generate")
        errors = ERROR.findall(done.stderr)
        assert done.returncode == (1 if errors else 0), done.stderr
        assert "\tat " not in done.stderr, done.stderr
        return errors
