"""The statements that plan, apply and run word or fill in themselves parse too."""

import json
import re

import pytest

from sandbox.athena.trino import Rows
from sandbox.redshift.text import TEXT
from support import CHECKOUT, sql_parsers
from support.projects import PROJECT_FILE, Project
from support.shop import Shop

DAILY = {"database": "shop", "columns": {"id": {"type": "int"}}}
DAILY |= {"partitions": {"dt": {"type": "date"}}, "location": "s3://acme-lake/daily/"}
BY_HAND = [
    "CREATE USER bob PASSWORD DISABLE",
    "CREATE GROUP staff",
    "GRANT SELECT, INSERT ON shop.rebuilt TO bob WITH GRANT OPTION",
    "GRANT SELECT (id), UPDATE (id) ON shop.rebuilt TO GROUP staff",
    "GRANT REFERENCES ON shop.rebuilt TO PUBLIC",
    "ALTER TABLE shop.rebuilt OWNER TO ann",
    "CREATE ROLE monitors",
    "GRANT ACCESS SYSTEM TABLE TO ROLE monitors",
    "GRANT ROLE monitors TO bob",
    "ALTER USER bob SYSLOG ACCESS UNRESTRICTED",
    "GRANT USAGE ON SCHEMA lakewright TO bob",
    "GRANT SELECT ON lakewright.ledger, lakewright.grants TO bob",
]
# Printed as a remedy, and never sent.
UNSENT = ["ALTER USER ? PASSWORD '...' CREATEUSER"]


def play(shop, account):
    """Gives and takes back every kind of grant, migrates, rebuilds, renames and runs jobs."""
    datasets = shop.spec["datasets"]
    datasets["rebuilt"] = json.loads(json.dumps(datasets["native"]).replace("native", "rebuilt"))
    datasets["daily"] = DAILY | {"redshift": {"load": "append", "window": "3d"}}
    datasets["iceberg"] |= {"columns": {"id": {"type": "int"}, "dt": {"type": "date"}}}
    datasets["iceberg"] |= {"partition_by": ["dt"]}
    days = ["2026-01-01", "2026-01-02"]
    shop.spec["backfills"] = {"past": {"from": "daily", "into": "iceberg", "range": days}}
    shop.project.sample("native.parquet", {"n": [1]}).spec("v.sql", "SELECT id FROM shop.daily")
    datasets["copied"] = {"database": "shop", "location": "s3://acme-lake/copied/"}
    datasets["copied"] |= {"sample": "samples/native.parquet", "redshift": {"load": "replace"}}
    shop.spec["views"] = {"v": {"schema": "reports", "sql": "v.sql"}}
    shop.spec["pipelines"] = {"nightly": {"schedule": "rate(1 day)", "run": ["copied", "v"]}}
    shop.spec["readers"] = {
        "bi": {"redshift_role": "bi", "redshift_users": ["ann"], "read": ["native", "v"]}
    }
    shop.apply()
    yield shop.environment
    account.redshift(*BY_HAND)
    account.warehouse.optimize("shop.native", "a")
    shop.run("run", "daily", "--from", days[0], "--to", days[1])
    shop.run("run", "past")

    del shop.spec["readers"], shop.spec["pipelines"]
    shop.spec["views"]["v"]["refresh"] = "manual"
    shop.columns("native")["a"]["length"] = 20
    shop.columns("rebuilt")["id"]["type"] = "bigint"
    renamed = PROJECT_FILE.replace("name: acme", "name: apex\nrenamed_from: acme")
    shop.project.spec("lakewright.yaml", renamed)
    shop.apply(shop.generate())
    yield shop.environment
    account.warehouse.login = "bob"
    shop.run("plan")


def shape(statement):
    """With the ledger's states and numbers made alike, and its lists of rows cut to two."""
    alike = re.sub(TEXT, lambda text: "'{\"a\":1}'" if "{" in text[0] else text[0], statement)
    alike = sql_parsers.skeleton(re.sub(r"= \d+ THEN \d+", "= 0 THEN 1", alike))
    return re.sub(r"(\((?:[^()]|\([^()]*\))*\)|'x')((?:, | OR )\1)\2+", r"\1\2", alike)


@pytest.fixture(scope="module")
def built(sandbox, tmp_path_factory):
    """By service, what was sent and is in no steps.json in just those words."""
    with sandbox.account() as account:
        # Athena takes every statement and does nothing: other judges see to what they do.
        account.queries.run = lambda *_, **__: Rows(changed=0)
        shop = Shop(account, Project(tmp_path_factory.mktemp("project")))
        steps = [step for output in play(shop, account) for step in output.steps()]
        written = {text for step in steps for text in step.get("statements", [])}
        sent = {"redshift-data": [], "athena": []}
        for request in account.requests:
            sent.get(request.service, []).extend(set(request.statements) - written)
        return sent


def test_the_scenario_reaches_every_piece_of_sql_in_the_source(built):
    source = CHECKOUT / "src/main/java/lakewright/deploy"
    java = "".join(file.read_text() for file in source.rglob("*.java"))
    pieces = re.findall(r'(?s)Sql\.of\(\s*(?:"""(.*?)"""|"((?:[^"\\]|\\.)*)")', java)
    sent = "\n".join(" ".join(text.split()) for text in built["redshift-data"])

    def is_sent(piece):
        return re.search(".*".join(map(re.escape, piece.split("?"))), sent)

    words = [" ".join((block or line.replace('\\"', '"')).split()) for block, line in pieces]
    assert len(words) > 40
    assert [piece for piece in words if not is_sent(piece.strip("?"))] == UNSENT


@pytest.mark.parametrize(
    "service, judge, with_days, word, broken",
    [
        ("redshift-data", sql_parsers.sqlfluff, "CREATE TEMP", "WITH GRANT OPTION", "WITH GRANT"),
        ("athena", sql_parsers.dt_sql_parser, "INSERT|MERGE", "DATE '", "DATE DATE '"),
    ],
)
def test_each_parses_and_one_that_is_broken_does_not(built, service, judge, with_days, word, broken):
    assert any(re.match(rf"(?s)({with_days}).*'2026-01-01'", text) for text in built[service])
    shapes = sorted(set(map(shape, built[service])))
    spoiled = next(text for text in shapes if word in text).replace(word, broken)

    *verdicts, last = judge([*sql_parsers.without_repeated_parts(shapes), spoiled])

    assert {text: errors for text, errors in zip(shapes, verdicts) if errors} == {}
    assert last, spoiled
