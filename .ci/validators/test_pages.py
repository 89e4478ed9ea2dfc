"""remark reads every generated page as GitHub's Markdown, and Mermaid parses the pictures in them."""

import json
import shutil

import pytest

from support import node
from support.environments import example
from support.projects import Project

AWKWARD = ["a|b", "`tick`", "*x*", "<img src=x>", "[x](y)", "~~x~~", "back\\", "&amp;", 'say "é"']


def read(*texts):
    return node.script("pages.cjs", texts)


def dataset(database, table, **more):
    return {
        "database": database,
        "table": table,
        "location": f"s3://acme-lake/{database}/{table}/",
        "columns": {"id": {"type": "int"}},
        **more,
    }


def readers_of(datasets, count):
    role = "arn:aws:iam::123456789012:role/reader"
    return {f"r{n}": {"role": f"{role}{n}", "read": list(datasets)} for n in range(count)}


def readme(project, datasets, readers):
    project.spec("data.yaml", json.dumps({"datasets": datasets, "readers": readers}))
    text = project.generate().text("README.md")
    (page,) = read(text)
    assert page["problems"] == []
    return text, page["edges"]


def test_every_page_is_sound_and_its_links_lead_somewhere(judged):
    files = [file for environment in judged for file in sorted(environment.path.rglob("*.md"))]

    pages = dict(zip(files, read(*(file.read_text(encoding="utf-8") for file in files))))

    assert {file: page["problems"] for file, page in pages.items() if page["problems"]} == {}
    targets = [file.parent / link for file, page in pages.items() for link in page["links"]]
    assert targets and [target for target in targets if not target.exists()] == []
    edges = pages[example("prod").path / "README.md"]["edges"]
    assert ["S3: sales.orders", "Redshift: sales.orders"] in edges


def test_a_broken_page_is_rejected():
    edits = {
        "rows of unequal length": ("| `orders` |", "| `ord|ers` |"),
        "a row outside a table": ("| `orders` |", "\n| `orders` |"),
        "stray html": ("## Apply", "## <b>Apply"),
        "Parse error": ('["S3: sales.orders"]', '["S3: "sales".orders"]'),
        "has no label": ("-.-> reader_helpdesk", "-.-> reader_nobody"),
        "Edge limit exceeded": ("flowchart LR", "flowchart LR" + "\n  a --> b" * 500),
        "a text this long": ("S3: sales.orders", "x" * 50_000),
    }
    text = example("prod").text("README.md")

    pages = read(*(text.replace(*edit, 1) for edit in edits.values()))

    assert [want for want, page in zip(edits, pages) if want not in str(page["problems"])] == []


def test_awkward_names_stay_text_in_pages_and_the_summary(tmp_path):
    columns = {name: {"type": "int"} for name in AWKWARD} | {"mail": {"type": "int", "pii": True}}
    schemas = {f"t{number}": name for number, name in enumerate(AWKWARD)}
    datasets = {
        name: dataset("d", name, columns=columns, redshift={"load": "replace", "schema": schema})
        for name, schema in schemas.items()
    }
    readers = {"bi": {"redshift_role": "bi", "read": list(datasets)}}
    project = Project(tmp_path / "new")
    shutil.copytree(project.specs, tmp_path / "base")

    _, edges = readme(project, datasets, readers)
    summary = project.run("diff", "--base", tmp_path / "base").stdout
    pages = read(project.generate().text("access.md"), summary)

    for name, schema in schemas.items():
        assert [f"S3: d.{name}", f"Redshift: {schema}.{name}"] in edges
    for page in pages:
        assert (page["problems"], [link for link in page["links"] if link == "y"]) == ([], [])
        assert any(all(name in cell for name in AWKWARD) for row in page["rows"] for cell in row)


def test_tables_with_like_names_stay_apart_in_the_picture(project):
    names = [("a__b", "c"), ("a", "b__c"), ("a_", "b"), ("a", "_b")]
    datasets = {f"t{number}": dataset(*name) for number, name in enumerate(names)}

    _, edges = readme(project, datasets, readers_of(datasets, 1))

    assert sorted(edges) == sorted([f"S3: {database}.{table}", "r0"] for database, table in names)


def test_a_picture_with_too_many_arrows_shows_databases_and_loses_no_reader(project):
    datasets = {f"t{number}": dataset("d", f"t{number}") for number in range(30)}

    _, edges = readme(project, datasets, readers_of(datasets, 20))

    assert sorted(edges) == sorted(["S3: d", f"r{number}"] for number in range(20))


@pytest.mark.parametrize("databases, readers, padding", [(30, 20, 1), (250, 0, 100)])
def test_a_picture_too_large_to_draw_is_left_out(project, databases, readers, padding):
    datasets = {f"t{n}": dataset("d" * padding + str(n), "t") for n in range(databases)}

    text, edges = readme(project, datasets, readers_of(datasets, readers))

    assert edges == [] and "too large for a picture" in text
