"""Trino reads files through the generated Glue tables, and finds partitions by their projection."""

import pytest

from support import CHECKOUT, environments
from support.glue import GlueTable
from support.lake import Lake, pyarrow_rows
from support.projects import Project

# name: (its partitions, each folder with the values that it stands for)
PROJECTED = {
    "days": (
        "dt: {type: date, range: [2026-01-01, 2026-01-31]}",
        {"dt=2026-01-01": ("2026-01-01",), "dt=2026-01-31": ("2026-01-31",)},
    ),
    "firehose": (
        'hour: {format: yyyy/MM/dd/HH, layout: "{hour}/", range: [2026-01-01, 2026-01-02]}',
        {"2026/01/01/00": ("2026/01/01/00",), "2026/01/02/23": ("2026/01/02/23",)},
    ),
    "padded": (
        "year: {range: [2025, 2026]}, month: {range: [1, 12]}",
        {"year=2025/month=12": ("2025", "12"), "year=2026/month=01": ("2026", "01")},
    ),
    "numbers": (
        "year: {type: int, range: [2026, 2026]}, month: {type: int, range: [1, 12]}",
        {"year=2026/month=1": (2026, 1), "year=2026/month=12": (2026, 12)},
    ),
    "listed": (
        "city: {values: [Oslo, New York]}",
        {"city=Oslo": ("Oslo",), "city=New York": ("New York",)},
    ),
}


@pytest.fixture(scope="module")
def lake(moto, trino):
    return Lake(moto, trino, "lake_tables")


@pytest.fixture(scope="module")
def projected(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("projected"))
    for name, (partitions, folders) in PROJECTED.items():
        for folder in folders:
            project.sample(f"{name}/{folder}/part.parquet", {"folder": [folder]})
        project.spec(
            f"{name}.yaml",
            f"datasets: {{{name}: {{database: shop, location: 's3://acme-projected/{name}/',"
            f" sample: samples/{name}, partitions: {{{partitions}}}}}}}",
        )
    return project, project.generate()


@pytest.mark.parametrize("name", PROJECTED)
def test_projection_finds_each_partition(lake, projected, name):
    project, environment = projected
    table = GlueTable(environment, name)
    assert table.parameters["projection.enabled"] == "true"
    expected = [(folder, *values) for folder, values in PROJECTED[name][1].items()]
    assert lake.read(table, project.specs / "samples" / name) == sorted(expected, key=repr)


@pytest.mark.parametrize(
    "dataset, sample, where",
    [
        ("orders", "orders", "dt <= DATE '2026-01-31'"),
        ("inventory", "inventory", "TRUE"),
        ("products", "products.parquet", "TRUE"),
        ("call_center", "call_center.parquet", "TRUE"),
    ],
)
def test_the_example_reads_as_pyarrow_reads_it(lake, dataset, sample, where):
    table, files = (
        GlueTable(environments.example("dev"), dataset),
        CHECKOUT / "specs/samples" / sample,
    )
    assert lake.read(table, files, where) == pyarrow_rows(files, table) != []


def test_a_wrong_column_name_is_noticed(lake):
    right, wrong = (GlueTable(environments.example("dev"), "products") for _ in range(2))
    wrong.name = "misnamed"
    wrong.columns = {name.replace("sku", "code"): each for name, each in right.columns.items()}
    files = CHECKOUT / "specs/samples/products.parquet"
    assert lake.read(wrong, files) != pyarrow_rows(files, right)
