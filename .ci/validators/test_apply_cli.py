"""apply.sh under ShellCheck, and with the real AWS CLI against a stand-in."""

from contextlib import closing

import pytest

from runner import written
from runner.account import Account
from runner.engines import on_postgres
from runner.written import api, athena, change, creates, sql
from support.environments import example
from support.shellcheck import shellcheck

AWKWARD = 'é😀 $(touch x) `touch x` $HOME * {{to}} \\\\ "; \t'


@pytest.fixture
def account(moto, postgres, tmp_path):
    real = Account(tmp_path / "bin", on_postgres(postgres), lambda *_: [], real_cli=True)
    with closing(real):
        yield real


def test_shellcheck_passes_it_and_rejects_an_unquoted_variable():
    script = example("prod").text("apply.sh")
    assert shellcheck(script) == ""
    assert "SC2086" in shellcheck(script.replace('rm -rf -- "$work"', "rm -rf -- $work"))


def test_a_failure_midway_stops_it_and_the_rerun_goes_on_from_there(account, postgres, tmp_path):
    table = "redshift/t"
    first = [sql("t", "CREATE TABLE t (a VARCHAR(9))", ledger=creates(table, "h1"))]
    folder = tmp_path / "a $HOME * é"
    second = [
        sql("add", "ALTER TABLE t ADD b INT", ledger=change(table, 2, "h2", 1, 2)),
        sql(
            "fill",
            "INSERT INTO t VALUES ('x')",
            "LOCK missing",
            ledger=change(table, 2, "h2", 2, 2),
        ),
        sql("t", "CREATE TABLE t (a VARCHAR(9), b INT)", ledger=creates(table, "h1", "h2")),
        athena("last", "CREATE TABLE i", ledger=creates("catalog/i", "h1")),
    ]
    account.run(written.environment(folder, *first))

    printed = account.run(written.environment(folder, *second), status=1)

    assert 'relation "missing" does not exist' in printed
    assert f"{folder}/fill.txt" in printed
    assert postgres.rows("SELECT a, b FROM t") == []
    assert ["CREATE TABLE i"] not in account.sent()

    postgres.run("CREATE TABLE missing ()")
    account.run(written.environment(folder, *second))

    assert postgres.rows("SELECT a, b FROM t") == [("x", None)]
    assert account.sent().count(["ALTER TABLE t ADD b INT"]) == 1
    assert account.sent()[-1] == ["CREATE TABLE i"]


def test_every_engine_gets_its_text_unchanged(account, tmp_path):
    account.unfinished_polls = 1
    account.client("s3").create_bucket(Bucket="runner-uploads")
    glue = account.client("glue")
    glue.create_database(DatabaseInput={"Name": "d"})
    columns = [{"Name": "a", "Type": "int", "Comment": AWKWARD}]
    glue.create_table(
        DatabaseName="d", TableInput={"Name": "t", "StorageDescriptor": {"Columns": columns}}
    )
    old = {"Values": ["é"], "StorageDescriptor": {"Columns": [], "Location": "s3://old/k=é"}}
    glue.create_partition(DatabaseName="d", TableName="t", PartitionInput=old)
    long = f"SELECT 1 WHERE '{AWKWARD * 1990}' = ''"
    assert 90_000 < len(long.encode()) <= 100_000
    context = {"catalog": "s3tablescatalog/b", "database": "n"}
    moved = {"from": "s3://old/", "to": "s3://new/"}
    steps = [
        sql("long", long, transaction="none", otherwise="No."),
        athena("query", f"SELECT '{AWKWARD}'", context=context, otherwise="No."),
        api("bucket", "s3tables create-table-bucket", {"name": "runner"}),
        api("ask", "glue get-databases", {}, expect="DatabaseList[0].Name == 'd'", otherwise="No."),
        {"id": "up", "engine": "upload", "text": AWKWARD, "url": "s3://runner-uploads/a b"},
        {"id": "sync", "engine": "partitions", "database": "d", "table": "t", "moved": moved},
    ]

    account.run(written.environment(tmp_path / "out", *steps))

    assert account.sent() == [[long], [f"SELECT '{AWKWARD}'"]]
    query = dict(account.calls)["StartQueryExecution"]
    assert query["QueryExecutionContext"] == {"Catalog": "s3tablescatalog/b", "Database": "n"}
    assert query["ResultConfiguration"] == {"OutputLocation": "s3://acme-results/"}
    assert account.client("s3tables").list_table_buckets()["tableBuckets"][0]["name"] == "runner"
    uploaded = account.client("s3").get_object(Bucket="runner-uploads", Key="a b")
    assert uploaded["Body"].read().decode() == AWKWARD
    (partition,) = glue.get_partitions(DatabaseName="d", TableName="t")["Partitions"]
    assert partition["StorageDescriptor"] == {"Columns": columns, "Location": "s3://new/k=é/"}
    assert [file.name for file in account.folder.iterdir()] == ["aws"]
