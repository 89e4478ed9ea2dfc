"""How apply.sh behaves, with a quick imitation of the AWS CLI."""

import signal
from contextlib import closing
from datetime import datetime, timedelta, timezone

import pytest

from runner import written
from runner.account import Account
from runner.engines import on_postgres
from runner.standin import Refusal
from runner.written import api, athena, change, creates, sql
from support.environments import every, statements
from support.trino import TrinoError

TABLE, ICEBERG = "redshift/t", "catalog/i"
DAYS = "SELECT '{{from}} {{to}}'"


@pytest.fixture
def account(moto, postgres, tmp_path):
    with closing(Account(tmp_path / "bin", on_postgres(postgres), lambda *_: [])) as quick:
        yield quick


@pytest.fixture
def steps(tmp_path):
    return lambda *listed, **members: written.environment(tmp_path / "out", *listed, **members)


def texts(account):
    return [text for execution in account.sent() for text in execution]


def table(*hashes):
    return sql("t", "CREATE TABLE t (a INT)", transaction="batches", ledger=creates(TABLE, *hashes))


def iceberg(*hashes):
    return athena("i", "CREATE TABLE i", ledger=creates(ICEBERG, *hashes))


def on_receiving(account, text, action):
    """Acts once, when the statement has run and its sender has not heard so."""

    def hook(operation, request):
        if text in str(request):
            account.after = lambda *_: None
            action()

    account.after = hook


def test_the_wrong_account_is_asked_nothing(account, steps):
    account.account = "999999999999"
    assert "credentials are for 999999999999" in account.run(steps(table("h1")), status=1)
    assert account.calls == []


def test_a_dry_run_lists_what_is_due_and_changes_nothing(account, steps, postgres):
    environment = steps(table("h1"), iceberg("h1"), sql("load", "SELECT 1", job="j"))
    printed = account.run(environment, "--dry-run")
    assert "Do t (t.txt)" in printed and "Do i" in printed and "Do load" not in printed
    assert texts(account) == [] and "PutParameter" not in dict(account.calls)
    assert postgres.rows("SELECT 1 FROM pg_namespace WHERE nspname = 'lakewright'") == []
    account.run(environment)
    assert "Do " not in account.run(environment, "--dry-run")


def test_every_generated_environment_can_be_planned(account):
    for environment in every():
        account.account = environment.manifest["account"]
        printed = account.run(environment, "--dry-run")
        assert all(step["title"] in printed for step in environment.steps(run="always"))


def test_statements_are_cut_and_grouped_by_the_transaction_rule(account, steps):
    many = [f"SELECT {number}" for number in range(81)]
    large = [f"SELECT '{'x' * 20_000}'"] * 6
    framed = sql("framed", "BEGIN", "-- Why.\nSELECT ';\n--'", "SELECT 2", "COMMIT")
    account.run(
        steps(
            framed,
            sql("none", *many[:2], transaction="none"),
            sql("batches", *many, transaction="batches"),
            sql("tracked", *many, transaction="batches", ledger=creates(TABLE, "h1")),
            sql("large", *large, transaction="batches"),
            sql("full", *many[:39], ledger=creates("redshift/full", "h1")),
        )
    )
    assert account.sent()[0] == statements(framed["text"])
    assert list(map(len, account.sent()[1:])) == [1, 1, 40, 40, 1, 38, 38, 5, 4, 2, 39]


def test_a_checkout_with_windows_line_ends_sends_the_same(account, steps):
    step = sql("two", "SELECT 1", "SELECT 2")
    account.run(steps(step | {"text": step["text"].replace("\n", "\r\n")}))
    assert account.sent() == [["SELECT 1", "SELECT 2"]]


def test_only_the_named_errors_are_tolerated(account, steps, postgres):
    postgres.run("CREATE TABLE t ()")
    account.client("glue").create_database(DatabaseInput={"Name": "d"})
    database = api("d", "glue create-database", {"DatabaseInput": {"Name": "d"}})
    assert "already exists" in account.run(steps(table("h1") | {"tolerate": ["x y"]}), status=1)
    environment = steps(
        table("h1") | {"tolerate": ["x y", "already exists"]},
        database | {"tolerate": ["AlreadyExistsException"]},
    )
    assert account.run(environment).count("done already") == 2
    assert "Do t" not in account.run(environment)


@pytest.mark.parametrize(
    "check, shown",
    [
        (sql("c", "SELECT 'row' AS a, 7 AS b", transaction="none"), '["row",7]'),
        (athena("c", "SELECT 1"), '["row"]'),
        (api("c", "glue get-databases", {}, expect="length(DatabaseList) > `0`"), "c.txt"),
    ],
)
def test_a_check_that_does_not_pass_stops_with_its_remedy(account, steps, check, shown):
    account.athena = lambda *_: [["row"]]
    printed = account.run(steps(check | {"otherwise": "Ask."}, table("h1")), status=1)
    assert "Ask." in printed and shown in printed and "Do t" not in printed


def test_a_new_object_skips_its_migrations_and_a_known_one_takes_those_it_lacks(account, steps):
    def version(count):
        numbers = range(2, count + 1)
        changes = [
            athena(f"m{n}", f"ALTER {n}", ledger=change(ICEBERG, n, f"h{n}")) for n in numbers
        ]
        return steps(*changes, iceberg(*(f"h{n}" for n in range(1, count + 1))))

    for count in 2, 4, 4:
        account.run(version(count))
    assert texts(account) == ["CREATE TABLE i", "ALTER 3", "ALTER 4"]


def test_a_retired_object_is_migrated_only_where_it_exists(account, steps):
    retired = sql("drop", "DROP TABLE t", ledger=change(TABLE, 3, "h3"))
    for listed in retired, table("h1"), iceberg("h1"), retired, retired:
        account.run(steps(listed))
    assert texts(account) == ["CREATE TABLE t (a INT)", "CREATE TABLE i", "DROP TABLE t"]


def test_a_rebuilt_object_runs_again_after_each_change(account, steps):
    for hashes in "a", "a", "ab", "aba", "aba":
        account.run(steps(sql("v", "SELECT 1", ledger=creates(TABLE, *hashes, rebuilt=True))))
    assert len(texts(account)) == 3


@pytest.mark.parametrize("step", [table, iceberg])
@pytest.mark.parametrize(
    "hashes, complaint", [(["h1", "other"], "change 2 was applied as h2"), (["h1"], "has change 2")]
)
def test_a_ledger_that_disagrees_stops_everything(account, steps, step, hashes, complaint):
    account.run(steps(step("h1")))
    account.run(steps(step("h1", "h2")))
    later = steps(sql("early", "SELECT 1"), step(*hashes), sql("job", "SELECT 2", job="j"))
    assert complaint in account.run(later, status=1)
    assert complaint in account.run(later, "run", "j", status=1)
    assert len(texts(account)) == 1


def test_a_script_outside_a_transaction_resumes_at_the_statement_that_failed(
    account, steps, postgres
):
    account.run(steps(table("h1")))
    script = ["ALTER TABLE t ADD b INT", "ALTER TABLE u ADD b INT", "ALTER TABLE t ADD c INT"]

    def version(digest):
        migration = sql("m", *script, transaction="none", ledger=change(TABLE, 2, digest))
        return steps(migration, table("h1", digest))

    account.run(version("h2"), status=1)
    assert "change 2 was applied as h2" in account.run(version("redone"), status=1)
    postgres.run("CREATE TABLE u ()")
    account.run(version("h2"))
    assert texts(account)[1:] == [script[0], script[1], script[1], script[2]]


@pytest.mark.parametrize("error", [TrinoError("no"), Refusal("InvalidRequestException", "no")])
def test_a_change_that_failed_at_once_may_be_redone(account, steps, error):
    def refuse(text, context):
        if text == "WRONG":
            raise error

    account.athena = refuse
    account.run(steps(iceberg("h1")))
    for text, status in ("WRONG", 1), ("RIGHT", 0):
        migration = athena("m", text, ledger=change(ICEBERG, 2, text))
        account.run(steps(migration, iceberg("h1", text)), status=status)
    assert texts(account)[1:] == ["WRONG", "RIGHT"]


def test_a_table_that_was_half_created_gets_later_changes_and_its_rest(account, steps, postgres):
    script = ["CREATE TABLE IF NOT EXISTS t (a INT)", *["SELECT 1"] * 37, "LOCK u"]
    create = sql("t", *script, transaction="batches", ledger=creates(TABLE, "h1"))
    account.run(steps(create), status=1)
    postgres.run("CREATE TABLE u ()")
    migration = sql("m", "ALTER TABLE t ADD b INT", ledger=change(TABLE, 2, "h2"))
    account.run(steps(migration, create | {"ledger": creates(TABLE, "h1", "h2")}))
    assert postgres.rows("SELECT b FROM t") == [] and account.sent()[-1] == ["LOCK u"]


@pytest.mark.parametrize("number, status", [(signal.SIGKILL, -9), (signal.SIGTERM, 143)])
@pytest.mark.parametrize(
    "migration, create",
    [
        (sql("m", "ALTER TABLE t ADD b INT"), table),
        (sql("m", "ALTER TABLE t ADD b INT", transaction="none"), table),
        (athena("m", "ALTER TABLE t ADD b INT"), iceberg),
    ],
)
def test_a_run_killed_after_a_statement_does_not_repeat_it(
    account, steps, migration, create, number, status
):
    account.run(steps(create("h1")))
    tracking = change(create()["ledger"]["object"], 2, "h2")
    environment = steps(migration | {"ledger": tracking}, create("h1", "h2"))
    on_receiving(account, "ADD b", lambda: account.signal(number))
    account.run(environment, status=status)
    if number == signal.SIGKILL:
        assert "apply.sh unlock" in account.run(environment, status=1)
        account.run(environment, "unlock")
    account.run(environment)
    assert texts(account).count("ALTER TABLE t ADD b INT") == 1
    assert "Do " not in account.run(environment, "--dry-run")


def test_once_aws_has_forgotten_the_token_a_person_decides(account, steps):
    account.run(steps(table("h1")))
    migration = sql(
        "m", "ALTER TABLE t ADD b INT", transaction="none", ledger=change(TABLE, 2, "h2")
    )
    environment = steps(migration, table("h1", "h2"))
    on_receiving(account, "ADD b", lambda: account.signal(signal.SIGTERM))
    account.run(environment, status=143)
    account.tokens.clear()
    assert "apply.sh --done m" in account.run(environment, status=1)
    account.run(environment, "--done", "m")
    assert "Do " not in account.run(environment, "--dry-run")
    assert "nothing left to do" in account.run(environment, "--done", "m", status=1)


def test_an_interrupted_creation_is_not_taken_for_a_newer_one(account, steps):
    def version(*hashes):
        create = api("d", "glue create-database", {"DatabaseInput": {"Name": "fresh"}})
        return steps(create | {"ledger": creates(ICEBERG, *hashes), "tolerate": ["AlreadyExists"]})

    on_receiving(account, "fresh", lambda: account.signal(signal.SIGTERM))
    account.run(version("h1"), status=143)
    assert "creation at h1 was interrupted" in account.run(version("h1", "h2"), status=1)
    assert "done already" in account.run(version("h1"))
    account.run(version("h1", "h2"))


@pytest.mark.parametrize("failing", ["ExecuteStatement", "DescribeStatement"])
def test_only_a_statements_own_error_is_tolerated(account, steps, failing):
    def refuse(operation, request):
        if operation == failing:
            raise Refusal("ResourceNotFoundException", "it does not exist")

    account.before = refuse
    account.run(
        steps(sql("r", "SELECT 1", transaction="none", tolerate=["does not exist"])), status=1
    )


def test_a_second_run_is_refused_and_leaves_the_lock_alone(account, steps):
    environment, printed = steps(table("h1")), []
    on_receiving(
        account,
        "CREATE TABLE t",
        lambda: printed.extend(account.run(environment, status=1) for _ in range(2)),
    )
    account.run(environment)
    assert ["holds the lock: arn:aws:iam::123456789012:user" in text for text in printed] == [
        True
    ] * 2


def test_jobs_that_share_a_lock_exclude_each_other_and_no_third(account, steps):
    jobs = (sql(name, f"SELECT '{name} ran'", job=name) for name in ("early", "late", "other"))
    environment, printed = steps(*jobs, locks=dict.fromkeys(["early", "late"], "backfills/t")), []

    def start_others():
        printed.append(account.run(environment, "run", "late", status=1))
        account.run(environment, "run", "other")

    on_receiving(account, "early ran", start_others)
    account.run(environment, "run", "early")
    assert "holds the lock" in printed[0]
    assert texts(account) == ["SELECT 'early ran'", "SELECT 'other ran'"]


def test_a_run_whose_lock_was_broken_cannot_repeat_a_change(account, steps, postgres):
    account.run(steps(table("h1")))
    migration = sql("m", "INSERT INTO t VALUES (1)", ledger=change(TABLE, 2, "h2"))
    environment = steps(sql("wait", "SELECT 'overtaken'"), migration, table("h1", "h2"))
    on_receiving(
        account,
        "overtaken",
        lambda: [account.run(environment, *words) for words in (["unlock"], [])],
    )
    assert '"entry"' in account.run(environment, status=1)
    assert postgres.rows("SELECT a FROM t") == [(1,)]


def test_losing_sight_of_a_jobs_statement_cancels_it(account, steps):
    def deny(operation, request):
        if operation == "GetQueryExecution":
            raise Refusal("AccessDeniedException", "not for you")

    account.before = deny
    assert "not for you" in account.run(steps(athena("a", "INSERT", job="j")), "run", "j", status=1)
    assert [name for name, _ in account.calls[-2:]] == ["StopQueryExecution", "DeleteParameter"]


@pytest.mark.parametrize(
    "batch, first, last, pieces",
    [
        (None, "2024-02-27", "2024-03-02", ["2024-02-27 2024-03-02"]),
        (
            (3, "day"),
            "2024-02-27",
            "2024-03-02",
            ["2024-02-27 2024-02-29", "2024-03-01 2024-03-02"],
        ),
        (
            (2, "month"),
            "2023-12-31",
            "2024-02-01",
            ["2023-12-01 2024-01-31", "2024-02-01 2024-02-29"],
        ),
        (
            (1, "year"),
            "1969-06-01",
            "1970-01-01",
            ["1969-01-01 1969-12-31", "1970-01-01 1970-12-31"],
        ),
    ],
)
def test_a_range_is_cut_into_batches(account, steps, batch, first, last, pieces):
    days = {"from": "2020-01-01", "batch": batch and dict(zip(("size", "unit"), batch))}
    environment = steps(athena("a", DAYS, job="j", range=days))
    account.run(environment, "run", "j", "--from", first, f"--to={last}", TZ="Pacific/Auckland")
    assert texts(account) == [f"SELECT '{piece}'" for piece in pieces]


def test_a_window_counts_back_from_now(account, steps):
    def expected():
        now = datetime.now(timezone.utc)
        return [f"SELECT '{now - timedelta(days=2):%F} {now:%F}'"]

    at_start = expected()
    account.run(steps(athena("a", DAYS, job="j", range={"window_seconds": 172800})), "run", "j")
    assert texts(account) in (at_start, expected())


def test_needed_steps_run_first_once_and_over_the_jobs_days(account, steps):
    daily = {"window_seconds": 1, "batch": {"size": 1, "unit": "day"}}
    environment = steps(
        athena(
            "own", DAYS, job="j", needs=["day"], range={"from": "2026-01-31", "to": "2026-02-01"}
        ),
        athena("then", "SELECT '{{to}}'", job="j", needs=["day"]),
        athena("day", "{{yyyy}}/{{MM}}/{{dd}} {{M}}/{{d}}", job="k", needs=["root"], range=daily),
        athena("root", "ROOT", job="l"),
        athena("other", "OTHER", job="k"),
    )
    account.run(environment, "run", "j")
    assert texts(account) == [
        "ROOT",
        "2026/01/31 1/31",
        "2026/02/01 2/1",
        "SELECT '2026-01-31 2026-02-01'",
        "SELECT '{{to}}'",
    ]


def test_a_job_waits_for_changes_that_are_due(account, steps):
    environment = steps(table("h1"), sql("load", "SELECT 1", job="j"))
    assert "t has not been applied" in account.run(environment, "run", "j", status=1)
    assert texts(account) == []


@pytest.mark.parametrize(
    "words, complaint",
    [
        ("run", "needs the name"),
        ("run nothing", "The jobs are: plain, ranged."),
        ("run plain --from 2026-01-01 --to 2026-01-02", "takes no range"),
        ("run ranged --from 2026-01-01", "both --from and --to"),
        ("run ranged --from 2026-02-30 --to 2026-03-05", "2026-02-30 is not a day"),
        ("run ranged --from 2026-01-01 --to 1/2/26", "1/2/26 is not a day"),
        ("run ranged --from 2026-01-02 --to 2026-01-01", "is after"),
        ("run ranged --from", "needs a value"),
        ("run plain ranged", "Unexpected argument"),
        ("plain", "Unexpected argument"),
        ("--from 2026-01-01 --to 2026-01-02", "go with run NAME"),
        ("--dryrun", "no option --dryrun"),
        ("--db-user me", "Only a cluster"),
        ("--db-user me --secret-arn s", "not both"),
        ("--done nothing", "no step nothing"),
    ],
)
def test_wrong_usage_is_explained(account, steps, words, complaint):
    environment = steps(athena("a", "A", job="plain"), athena("b", DAYS, job="ranged", range={}))
    assert complaint in account.run(environment, *words.split(), status=2)
    assert account.calls == []


def test_a_missing_file_or_a_newer_format_stops_it_at_the_start(account, steps):
    assert "format 2" in account.run(steps(version=2), status=1)
    environment = steps(sql("a", "SELECT 1"), sql("b", "SELECT 2"))
    (environment.path / "b.txt").unlink()
    assert "b.txt is missing" in account.run(environment, status=1)
    assert account.calls == []


def test_it_logs_in_as_a_user_or_with_a_secret(account, steps):
    environment = steps(sql("a", "SELECT 1"), redshift={"cluster": "main", "database": "dev"})
    account.run(environment, "--db-user", "admin")
    account.run(environment, LAKEWRIGHT_SECRET_ARN="arn:secret")
    user, secret = (request for name, request in account.calls if name == "BatchExecuteStatement")
    assert (user["ClusterIdentifier"], user["DbUser"], user.get("SecretArn")) == (
        "main",
        "admin",
        None,
    )
    assert (secret.get("DbUser"), secret["SecretArn"]) == (None, "arn:secret")


def test_partitions_move_once_and_an_entry_that_fails_is_reported(account, steps):
    glue, names = account.client("glue"), {"DatabaseName": "d", "TableName": "t"}
    glue.create_database(DatabaseInput={"Name": "d"})
    columns = [{"Name": "a", "Type": "int"}]
    glue.create_table(
        DatabaseName="d", TableInput={"Name": "t", "StorageDescriptor": {"Columns": columns}}
    )
    former = [f"s3://b/t/k={n}/" for n in range(101)] + ["s3://b/t2/k=x/"]
    inputs = [{"Values": [url], "StorageDescriptor": {"Location": url}} for url in former]
    for part in inputs[:100], inputs[100:]:
        glue.batch_create_partition(**names, PartitionInputList=part)
    moved = {"from": "s3://b/t/", "to": "s3://b/t/v2/"}
    environment = steps(dict(id="s", engine="partitions", database="d", table="t", moved=moved))

    errors = {"Errors": [{"ErrorDetail": {"ErrorMessage": "not this one"}}]}
    account.before = lambda name, request: errors if len(request.get("Entries", [])) == 2 else None
    assert "not this one" in account.run(environment, status=1)
    account.before = lambda *_: None
    account.run(environment)

    found = [
        partition["StorageDescriptor"] for partition in glue.get_partitions(**names)["Partitions"]
    ]
    assert {each["Location"] for each in found} == {url.replace("/t/", "/t/v2/") for url in former}
    assert all(each["Columns"] == columns for each in found)
