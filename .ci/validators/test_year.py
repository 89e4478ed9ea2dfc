"""A year of changes to one project, applied by apply.sh and planned by Terraform."""

import json
import re
from contextlib import ExitStack, closing
from types import SimpleNamespace

import pytest

from runner import story
from runner.site import Site
from support import moto_root, terraform
from support.postgres import SqlError

PLANNED_TYPES = re.compile(r"terraform_data|aws_(glue_catalog_(database|table)|iam_role)")

COLUMNS = """
SELECT attrelid::regclass::text, attname, format_type(atttypid, atttypmod), attnotnull
FROM pg_attribute JOIN pg_class ON pg_class.oid = attrelid
WHERE relnamespace::regnamespace::text IN ('sales', 'reports') AND relname <> 'stores'
  AND attnum > 0 AND NOT attisdropped
ORDER BY 1, attnum"""

SCHEMAS = "SELECT nspname FROM pg_namespace WHERE nspname NOT LIKE 'pg%' ORDER BY 1"

GRANTS = """
SELECT grantee::regrole::text, name, privilege_type
FROM (
  SELECT oid::regclass::text, relacl FROM pg_class
  UNION ALL SELECT attrelid::regclass || '.' || attname, attacl FROM pg_attribute WHERE NOT attisdropped
  UNION ALL SELECT nspname, nspacl FROM pg_namespace
  UNION ALL SELECT 'database', datacl FROM pg_database WHERE datname = current_database()
) AS objects (name, acl), aclexplode(acl)
WHERE grantee::regrole::text LIKE 'year%'
ORDER BY 1, 2, 3"""


@pytest.fixture(scope="module")
def months(tmp_path_factory):
    return story.tell(tmp_path_factory.mktemp("year"))


def orders(months, now):
    """The orders of those months, with the columns of the present one."""
    rows = (
        {**month.row, "remark": month.row.get("remark", month.row.get("note"))} for month in months
    )
    return [tuple(row.get(column) for column in now.row) for row in rows]


def as_text(rows):
    """The engines write a time with a T or a space, and with or without its fraction."""
    return [
        [re.sub(r"(?<=\d)T|\.000000$", " ", str(value)).strip() for value in row] for row in rows
    ]


def assert_holds(site, in_redshift, in_iceberg):
    now = site.month
    query = f"SELECT {', '.join(now.row)} FROM {{}} ORDER BY id"
    native = site.database.rows(query.format(f"sales.{now.dataset}"))
    assert as_text(native) == as_text(orders(in_redshift, now)), now.name
    iceberg = site.trino.rows(query.format(site.iceberg))
    assert as_text(iceberg) == as_text(orders(in_iceberg, now)), now.name
    for partition in site.partitions():
        assert partition["StorageDescriptor"]["Columns"] == site.table["Columns"], now.name
        assert partition["StorageDescriptor"]["Location"].startswith(site.table["Location"])


def archive(site, month):
    types = {"updated_at": "TIMESTAMP '{}'", "email": "'{}'", "coupon": "'{}'"}
    types |= {"note": "'{}'", "remark": "'{}'"}
    values = ", ".join(types.get(name, "{}").format(value) for name, value in month.row.items())
    site.trino.rows(f"INSERT INTO {site.iceberg} ({', '.join(month.row)}) VALUES ({values})")


def live_through(site, months, stops):
    """Deploys at each stop. Rows are compared before a load, which could bring lost ones back."""
    loaded, archived, grants = [], [], {}
    for stop in stops:
        site.deploy(months[stop])
        assert_holds(site, loaded, archived)
        for month in months[len(loaded) : stop + 1]:
            site.receive(month)
        loaded = months[: stop + 1]
        site.load()
        archive(site, months[stop])
        archived.append(months[stop])
        if stop == 0:
            site.run("run", "stores")
        grants[months[stop].name] = site.database.rows(GRANTS)
    assert_holds(site, loaded, archived)
    return grants


@pytest.fixture(scope="module")
def year(months, postgres_server, trino, tmp_path_factory):
    last = len(months) - 1
    ways = {"stepwise": range(last + 1), "skipped": [0, last], "fresh": [last]}
    with ExitStack() as stack:
        sites, grants = {}, {}
        for name, stops in ways.items():
            site = Site(name, tmp_path_factory.mktemp(name), postgres_server.new_database(), trino)
            stack.enter_context(closing(site.account))
            sites[name], grants[name] = site, live_through(site, months, stops)
        yield SimpleNamespace(**sites, grants=grants["stepwise"])


@pytest.fixture(params=["stepwise", "skipped"])
def migrated(year, request):
    return getattr(year, request.param)


def test_a_migrated_warehouse_ends_as_a_fresh_one(year, migrated):
    for query in COLUMNS, SCHEMAS, GRANTS:
        assert migrated.database.rows(query) == year.fresh.database.rows(query)
    columns = migrated.database.rows(COLUMNS)
    assert ("sales.purchases", "quantity", "bigint", False) in columns
    assert ("sales.purchases", "remark", "character varying(2048)", False) in columns
    assert ("reports.daily", "dearest", "numeric", False) in columns
    assert "coupon" not in str(columns)


def test_a_migrated_iceberg_table_ends_as_a_fresh_one(year, migrated):
    def described(site):
        return site.trino.rows(f"DESCRIBE {site.namespace}.purchases")

    assert described(migrated) == described(year.fresh)
    assert ("quantity", "bigint", "", "") in described(migrated)

    # A grant on a column that was dropped or renamed is left, and opens nothing.
    grants = {grant for grant in migrated.lake_grants if grant[2] not in ("note", "coupon")}
    assert grants == year.fresh.lake_grants
    assert "analysts" in str(grants) and "helpdesk" not in str(grants)


def test_a_rebuild_that_lost_rows_would_be_noticed(months, postgres, trino, tmp_path):
    site = Site("careless", tmp_path, postgres, trino)
    run = site.account.redshift
    copy = 'INSERT INTO "sales"."orders__rebuilt"'
    site.account.redshift = lambda texts: run([text for text in texts if copy not in text])
    with closing(site.account), pytest.raises(AssertionError, match=r"\Awider-type"):
        live_through(site, months, [0, 4])


def test_a_retired_dataset_keeps_its_rows(migrated):
    assert migrated.database.rows("SELECT town FROM sales.stores") == [("Bergen",), ("Tromsø",)]


def test_nothing_is_left_to_migrate(migrated):
    due = migrated.run("--dry-run")
    assert not any(
        step["title"] in due for step in migrated.month.environment.steps(run="by-ledger")
    )


def test_access_follows_month_by_month(year):
    def reads(month, reader):
        return {name for who, name, _ in year.grants[month] if who == f"year_{reader}"}

    assert "sales.orders.store" not in reads("unclassified-column-in-the-middle", "analysts")
    assert "sales.orders.store" in reads("longer-text", "analysts")
    assert year.grants["wider-type"] == year.grants["other-keys"] == year.grants["longer-text"]
    assert "sales.purchases.email" in reads("dropped-column", "helpdesk")
    assert reads("removed-reader", "helpdesk") == set()
    assert "sales.stores" in str(year.grants["changed-view"])
    assert "sales.stores" not in str(year.grants["retired-dataset"])

    database = year.stepwise.database
    year.stepwise.run("run", "daily")
    assert database.rows("SELECT COUNT(*) FROM reports.daily", role="year_analysts") == [(13,)]
    with pytest.raises(SqlError, match="permission denied"):
        database.rows("SELECT email FROM sales.purchases", role="year_analysts")


def test_a_resource_leaves_the_module_only_with_its_reader_or_dataset(months):
    """Covers by address the types that the plan below leaves out."""

    def addresses(month):
        found = terraform.blocks(month.environment.path / "terraform")
        kept = {terraform.address(block) for block in found if block[1] == "resource"}
        return kept, {name for block in found for name in re.findall(r"from = (\S+)", block[0])}

    leaving = {
        "removed-reader": r"\.helpdesk",
        "retired-dataset": r"catalog_table\.stores|permissions\..*year_places|iam_\w+\.copy$",
        "renamed-dataset": r"permissions\..*__orders",
    }
    for before, after in zip(months, months[1:]):
        gone = addresses(before)[0].difference(*addresses(after))
        assert [name for name in gone if not re.search(leaving.get(after.name, "^$"), name)] == []


def test_no_plan_destroys_what_the_spec_did_not_retire(months, moto, terraform_folder, monkeypatch):
    """Applies every month side by side, then plans each one's next month in one command."""
    # Grants and policies hold no data, and are three quarters of the time.
    monkeypatch.setattr(moto_root, "MOTO_TYPES", PLANNED_TYPES)
    root = terraform.Root(terraform_folder / "year")
    root.write("provider.tf", moto_root.MOTO_PROVIDER)

    def text(month, number):
        kept = moto_root.for_moto(month.environment.path / "terraform")
        return "\n\n".join(block[0] for block in kept).replace("year", f"year{number}") + "\n"

    changes = {
        after.name: (text(before, number), text(after, number))
        for number, (before, after) in enumerate(zip(months, months[1:]))
    }
    # Without its `removed` block, the retired dataset's database must show as destroyed.
    before, after = (text(month, len(months)) for month in months[-3:-1])
    changes["control"] = before, re.sub(r"(?ms)^removed \{.*?^\}", "", after)
    changes = {name: texts for name, texts in changes.items() if len(set(texts)) == 2}
    for name, (before, _) in changes.items():
        root.add(name, months[0].environment.path / "terraform", before)
    root.succeed("init")
    root.succeed("apply", "-auto-approve")
    for name, (_, after) in changes.items():
        root.write(root.modules[name] / "main.tf", after)

    messages = map(json.loads, root.succeed("plan", "-json", "-refresh=false").splitlines())

    planned = [message["change"] for message in messages if message["type"] == "planned_change"]
    actions = {
        re.sub(r"^module\.|(?<=year)\d+", "", change["resource"]["addr"]): change["action"]
        for change in planned
    }
    assert actions["moved-location.aws_glue_catalog_table.purchases"] == "update"
    assert {
        name: action for name, action in actions.items() if action in ("delete", "replace")
    } == {
        # Glue cannot rename a table. Its files are not touched.
        "renamed-dataset.aws_glue_catalog_table.purchases": "replace",
        "removed-reader.aws_iam_role.helpdesk": "delete",
        "removed-reader.aws_iam_role.helpdesk_redshift": "delete",
        "retired-dataset.aws_glue_catalog_table.stores": "delete",
        # No other dataset is loaded by COPY.
        "retired-dataset.aws_iam_role.copy": "delete",
        "control.aws_iam_role.copy": "delete",
        "control.aws_glue_catalog_table.stores": "delete",
        "control.aws_glue_catalog_database.year_places": "delete",
    }
