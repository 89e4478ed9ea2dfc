"""Lake Formation's registered locations and grants on named resources. rights/lake.py decides."""

from typing import NamedTuple

from sandbox.glue import OPEN_TO_IAM, at_most
from sandbox.protocol import Refusal, page

ALL_TABLES = "ALL_TABLES"
NO_COLUMN = ""
EVERYONE = "IAM_ALLOWED_PRINCIPALS"
DEFAULTS = "CreateDatabaseDefaultPermissions", "CreateTableDefaultPermissions"


class Target(NamedTuple):
    catalog: str  # see Glue.catalog
    database: str
    table: str = ""
    location: str = ""


class Grant(NamedTuple):
    principal: str
    permission: str
    column: str  # NO_COLUMN for the whole resource


class LakeFormation:
    def __init__(self, account):
        self.account = account
        self.registered = {}
        # [change-settings] A new account leaves everything to IAM.
        self.settings = dict.fromkeys(DEFAULTS, OPEN_TO_IAM) | {"DataLakeAdmins": []}
        self.grants = {}  # for each Target, whether each Grant has the grant option
        self.implied = {}  # the same, for those that came with the resource
        self.accepted = set()  # the catalog and name of each database that is shared with us

    def is_administrator(self, principal, kind="DataLakeAdmins"):
        listed = [each["DataLakePrincipalIdentifier"] for each in self.settings.get(kind, [])]
        return principal in listed

    def sees_all(self, principal):
        kinds = "DataLakeAdmins", "ReadOnlyAdmins"
        return any(self.is_administrator(principal, kind) for kind in kinds)

    def add_administrator(self, arn):
        if not self.is_administrator(arn):
            self.settings["DataLakeAdmins"].append({"DataLakePrincipalIdentifier": arn})

    def registration(self, url):
        """[access-control-underlying-data] A registered location covers all that is below it."""
        path = url.removeprefix("s3://").rstrip("/") + "/"
        covering = [a for a in self.registered if path.startswith(a.partition(":::")[2] + "/")]
        return self.registered[max(covering, key=len)] if covering else None

    def s3_tables_registration(self):
        return self.registered.get(self.account.arn("s3tables", "bucket/*"), {})

    def governs(self, url):
        return self.registration(url) is not None

    def on(self, target):
        return self.implied.get(target, {}) | self.grants.get(target, {})

    def held(self, principal, target):
        """With those on all the tables of its database."""
        every = self.on(target._replace(table=ALL_TABLES)) if target.table else {}
        both = every | self.on(target)
        return {grant: option for grant, option in both.items() if grant.principal == principal}

    def readable(self, principal, database, table):
        """The names of the table's columns that the principal may select."""
        target = Target(database.catalog, database.definition["Name"], table.definition["Name"])
        grants = self.held(principal, target) | self.held(EVERYONE, target)
        held = {grant.column for grant in grants if grant.permission in ("SELECT", "ALL")}
        # [lf-permissions-reference] No list hides a partition key.
        held |= {key["Name"] for key in table.keys if held}
        return [column["Name"] for column in table.columns if held & {column["Name"], NO_COLUMN}]

    def imply(self, principal, target, option=False):
        self.implied.setdefault(target, {})[Grant(principal, "ALL", NO_COLUMN)] = option

    def created(self, request, name, table):
        """[implicit-permissions, lf-permissions-reference] For the creator, and by default."""
        database = self.account.glue.database(name, request.input.get("CatalogId"), bool(table))
        definition = database.definition
        target = Target(database.catalog, definition["Name"], (table or "").lower())
        if not table and "TargetDatabase" not in definition:
            definition.setdefault(DEFAULTS[1], self.settings.get(DEFAULTS[1], []))
        if definition.get(DEFAULTS[1]) if table else self.settings.get(DEFAULTS[0]):
            self.imply(EVERYONE, target)
        if request.principal:
            self.imply(request.principal, target, option=True)

    def close(self):
        """What an administrator does to let Lake Formation decide everywhere."""
        self.settings |= dict.fromkeys(DEFAULTS, [])
        for database in self.account.glue.databases.values():
            if DEFAULTS[1] in database.definition:
                database.definition[DEFAULTS[1]] = []
        for grants in self.implied.values():
            grants.pop(Grant(EVERYONE, "ALL", NO_COLUMN), None)

    def forget(self, catalog, database, table=None):
        """The resource was deleted."""
        for grants in self.grants, self.implied:
            for target in list(grants):
                if target[:2] == (catalog, database) and table in (None, target.table):
                    del grants[target]

    def follow(self, old, new):
        """Whether grants follow a renamed table is unconfirmed. This is the worse case for access."""
        if old in self.grants:
            self.grants[new] = self.grants.pop(old)

    def RegisterResource(self, request):
        self.registered[request.input["ResourceArn"].rstrip("/")] = request.input
        return {}

    def ListResources(self, request):
        return page(list(self.registered.values()), request.input, "ResourceInfoList", 1000)

    def DescribeResource(self, request):
        if (arn := request.input["ResourceArn"].rstrip("/")) not in self.registered:
            raise Refusal("EntityNotFoundException", "Entity not found")
        return {"ResourceInfo": self.registered[arn]}

    def GetDataLakeSettings(self, request):
        return {"DataLakeSettings": self.settings}

    def PutDataLakeSettings(self, request):
        """[PutDataLakeSettings] What is left out is cleared."""
        empty = {name: [] for name in (*DEFAULTS, "DataLakeAdmins")}
        self.settings = empty | request.input["DataLakeSettings"]
        return {}

    def resolve(self, resource):
        """The target, and the names of its columns where this account knows them."""
        ((kind, given),) = resource.items()
        glue = self.account.glue
        catalog = glue.catalog(given.get("CatalogId"))
        if kind in ("DataLocation", "Catalog"):
            return Target(catalog, "", "", given.get("ResourceArn", "")), None
        if kind not in ("Database", "Table", "TableWithColumns"):
            raise Refusal("NotImplemented", f"The sandbox has no grants on {kind}.", 501)
        name = given["Name"] if kind == "Database" else given["DatabaseName"]
        table = "" if kind == "Database" else given.get("Name", ALL_TABLES)
        if "TableWildcard" in given:
            table = ALL_TABLES
        # Another account's catalog is out of sight, so its names are taken on trust.
        if is_foreign(catalog):
            return Target(catalog, name, table), None
        glue.database(name, given.get("CatalogId"), follow=False)
        columns = glue.table(given).columns if table not in ("", ALL_TABLES) else None
        return Target(catalog, name, table), columns and [column["Name"] for column in columns]

    def named(self, given):
        """The target and its columns, and the grants that a request names."""
        target, known = self.resolve(given["Resource"])
        limited = given["Resource"].get("TableWithColumns", {})
        columns = limited.get("ColumnNames", [NO_COLUMN])
        if excluded := limited.get("ColumnWildcard", {}).get("ExcludedColumnNames"):
            columns = [name for name in known if name not in excluded]
        principal = given["Principal"]["DataLakePrincipalIdentifier"]
        passed_on = given.get("PermissionsWithGrantOption", [])
        grants = {
            Grant(principal, permission, column): permission in passed_on
            for permission in {*given["Permissions"], *passed_on}
            for column in columns
        }
        return target, known, grants

    def grant(self, given):
        target, known, grants = self.named(given)
        if known and not {grant.column for grant in grants} <= {NO_COLUMN, *known}:
            raise Refusal("InvalidInputException", "A column does not exist in the table.")
        held = self.grants.setdefault(target, {})
        held |= {grant: option or held.get(grant, False) for grant, option in grants.items()}
        return {}

    def revoke(self, given):
        target, _, grants = self.named(given)
        if not grants.keys() & self.on(target).keys():
            # As hashicorp/terraform-provider-aws documents for aws_lakeformation_permissions.
            raise Refusal("InvalidInputException", "No permissions revoked.")
        for held in self.grants.get(target, {}), self.implied.get(target, {}):
            for grant in grants.keys() & held.keys():
                if grant.permission in given["Permissions"]:
                    del held[grant]
                else:
                    held[grant] = False
        return {}

    def GrantPermissions(self, request):
        return self.grant(request.input)

    def RevokePermissions(self, request):
        return self.revoke(request.input)

    def BatchGrantPermissions(self, request):
        return batch(self.grant, request)

    def BatchRevokePermissions(self, request):
        return batch(self.revoke, request)

    def ListPermissions(self, request):
        """[ListPermissions] Asked for a table, it gives the grants on its columns too."""
        given = request.input
        principal = given.get("Principal", {}).get("DataLakePrincipalIdentifier")
        if "TableWithColumns" in given.get("Resource", {}):
            raise Refusal("InvalidInputException", "Ask for the table, and not its columns.")
        if "Resource" in given:
            targets = [self.resolve(given["Resource"])[0]]
        else:
            targets = list(self.implied | self.grants)
        # The list is filtered by what the caller holds.
        if request.principal and not self.sees_all(request.principal):
            targets = [target for target in targets if self.held(request.principal, target)]
        found = [
            entry
            for target in targets
            if given.get("ResourceType", kind_of(target)) == kind_of(target)
            for entry in self.entries(target)
            if principal in (None, entry["Principal"]["DataLakePrincipalIdentifier"])
        ]
        # MaxResults may be 1,000. The guide gives no default.
        return page(found, {"MaxResults": 100} | given, "PrincipalResourcePermissions", 1000)

    def entries(self, target):
        groups = {}
        for grant, option in sorted(self.on(target).items()):
            # SELECT is listed as a grant on columns [hashicorp/terraform-provider-aws#20108].
            on_columns = grant.permission == "SELECT"
            key = grant.principal, on_columns, bool(grant.column), on_columns and option
            groups.setdefault(key, {})[grant] = option
        for (principal, on_columns, *_), grants in groups.items():
            columns = [grant.column for grant in grants] if on_columns else None
            yield {
                "Principal": {"DataLakePrincipalIdentifier": principal},
                "Resource": self.shown(target, columns),
                "Permissions": sorted({grant.permission for grant in grants}),
                "PermissionsWithGrantOption": sorted({g.permission for g in grants if grants[g]}),
            }

    def shown(self, target, columns):
        catalog = target.catalog
        if not is_foreign(catalog):
            catalog = f"{self.account.id}:{catalog}".rstrip(":")
        if target.location:
            return {"DataLocation": {"CatalogId": catalog, "ResourceArn": target.location}}
        if not target.database:
            return {"Catalog": {}}
        if not target.table:
            return {"Database": {"CatalogId": catalog, "Name": target.database}}
        table = {"CatalogId": catalog, "DatabaseName": target.database, "Name": target.table}
        if columns is None:
            return {"Table": table | ({"TableWildcard": {}} if target.table == ALL_TABLES else {})}
        which = {"ColumnWildcard": {}} if columns == [NO_COLUMN] else {"ColumnNames": columns}
        return {"TableWithColumns": table | which}


def is_foreign(catalog):
    return catalog[:12].isdigit()


def kind_of(target):
    if target.database:
        return "TABLE" if target.table else "DATABASE"
    return "DATA_LOCATION" if target.location else "CATALOG"


def batch(change, request):
    """[BatchGrantPermissions] The call succeeds even when some of its entries fail."""
    failures = []
    for entry in at_most(20, request, "Entries"):
        try:
            change(entry)
        except Refusal as refusal:
            error = {"ErrorCode": refusal.code, "ErrorMessage": refusal.message}
            failures.append({"RequestEntry": entry, "Error": error})
    return {"Failures": failures}
