"""Runs Redshift SQL on PostgreSQL, changing only what PostgreSQL lacks."""

import re
import zlib

from support.environments import fill, statements

NAME = r'(?:"(?:[^"]|"")*"|\w+)'
TABLE = rf"{NAME}(?:\.{NAME})*"
TEXT = r"'(?:[^'\\]|''|\\.)*'"
QUOTED = re.compile(rf'"(?:[^"]|"")*"|{TEXT}|`(?:[^`]|``)*`|--.*')

# Run once in a database, before anything translated.
PRELUDE = """
CREATE DOMAIN super AS jsonb;
CREATE FUNCTION json_parse(text) RETURNS jsonb LANGUAGE sql AS 'SELECT $1::jsonb';
CREATE FUNCTION json_serialize(jsonb) RETURNS text LANGUAGE sql AS 'SELECT $1::text';
CREATE FUNCTION to_hex(bytea) RETURNS text LANGUAGE sql AS $$SELECT encode($1, 'hex')$$;
CREATE FUNCTION getdate() RETURNS timestamp LANGUAGE sql AS 'SELECT localtimestamp(0)';
CREATE FUNCTION replace_all(text, text, text) RETURNS text LANGUAGE sql
  AS $$SELECT regexp_replace($1, $2, $3, 'g')$$;
CREATE VIEW grantees AS
  SELECT oid, rolname::text AS identity_name, CASE WHEN rolcanlogin THEN 'user' ELSE 'role' END AS identity_type
  FROM pg_roles UNION ALL SELECT 0, 'public', 'public';
CREATE VIEW svv_relation_privileges AS
  SELECT nspname::text AS namespace_name, relname::text AS relation_name, privilege_type,
    identity_name, identity_type, is_grantable AS admin_option
  FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace, aclexplode(relacl)
  JOIN grantees ON grantees.oid = grantee WHERE grantee <> relowner;
CREATE VIEW svv_column_privileges AS
  SELECT nspname::text AS namespace_name, relname::text AS relation_name, attname::text AS column_name,
    privilege_type, identity_name, identity_type
  FROM pg_attribute JOIN pg_class ON pg_class.oid = attrelid
  JOIN pg_namespace ON pg_namespace.oid = relnamespace, aclexplode(attacl)
  JOIN grantees ON grantees.oid = grantee WHERE NOT attisdropped;
"""

REWRITES = [
    (rf"(?s)\ACREATE EXTERNAL SCHEMA ((?:IF NOT EXISTS )?{NAME}).*", r"CREATE SCHEMA \1"),
    (r"\s+ENCODE \w+", ""),
    (r"\s+DISTSTYLE \w+", ""),
    (r"\s+(?:DISTKEY|(?:COMPOUND |INTERLEAVED )?SORTKEY) (?:\([^)]*\)|AUTO)", ""),
    (r"\s+(?:AUTO REFRESH|BACKUP) (?:YES|NO)", ""),
    (r"\s+WITH NO SCHEMA BINDING", ""),
    (r"\bVARBYTE(?:\(\d+\))?", "BYTEA"),
    (r"\bVARCHAR\(MAX\)", "VARCHAR(65535)"),
    (r"(\b(?:TO|FROM|GRANT|REVOKE)|,) ROLE\b", r"\1"),
    # Redshift replaces every match, and PostgreSQL the first.
    (r"\bREGEXP_REPLACE\(", "replace_all("),
    # PostgreSQL takes a setting that it does not know only with a dot in its name.
    (r"\ASET (json_\w+)", r"SET redshift.\1"),
]


def rewrite(statement, rules):
    """Applies (pattern, replacement) rules, never inside a quoted name, text or comment."""
    quoted = []

    def hide(match):
        quoted.append(match[0])
        mark = match[0][0]
        return f"{mark}\0{len(quoted) - 1}\0{mark}"

    bare = QUOTED.sub(hide, statement)
    for pattern, replacement in rules:
        bare = re.sub(pattern, replacement, bare)
    return re.sub(r"(?s).\0(\d+)\0.", lambda match: quoted[int(match[1])], bare)


def within_63_bytes(match):
    """PostgreSQL cuts a name there, and Redshift only at 127."""
    name = match[0].encode()
    return (
        f'"long_{zlib.crc32(name)}"'
        if name.startswith(b'"') and 63 < len(name) - 2 <= 127
        else match[0]
    )


def translate(statement):
    """One statement. COPY and external tables need data: see support/warehouse.py."""
    return QUOTED.sub(within_63_bytes, rewrite(statement, REWRITES))


def session(translated, transaction=True):
    """Joins statements for Database.run. Redshift reads a backslash in text as an escape."""
    body = "".join(f"{statement}\n;\n" for statement in translated)
    settings = "SET standard_conforming_strings TO off; SET escape_string_warning TO off;\n"
    return settings + (f"BEGIN;\n{body}COMMIT;\n" if transaction else body)


def script(text, first="2026-01-01", last="2026-01-31", transaction=True, each=translate):
    """A whole file, for Database.run."""
    return session(map(each, statements(fill(text, first, last))), transaction)


def create_tables(database, environment):
    """Runs PRELUDE, then the environment's files that create schemas and native tables."""
    scripts = [
        environment.text(step["file"])
        for step in environment.steps(engine="redshift")
        if step["file"].startswith(("redshift/schemas/", "redshift/tables/"))
    ]
    owners = {owner for text in scripts for owner in re.findall(rf"OWNER TO ({NAME})", text)}
    users = "".join(
        f"DO $$BEGIN CREATE USER {owner}; EXCEPTION WHEN duplicate_object THEN NULL; END$$;"
        for owner in owners
    )
    database.run(PRELUDE + users + "".join(script(text) for text in scripts))
