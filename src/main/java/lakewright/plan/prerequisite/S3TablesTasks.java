package lakewright.plan.prerequisite;

import static lakewright.model.LakeGrant.EVERYONE;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import lakewright.model.CatalogDatabase;
import lakewright.model.Environment;
import lakewright.model.TableBucket;
import lakewright.plan.prerequisite.AdminTask.When;
import lakewright.plan.prerequisite.AdminTask.Who;
import lakewright.render.Json;
import lakewright.render.Shell;

/**
 * Asks for the Glue catalog through which Athena and Redshift see table buckets. A region has one,
 * which others share, so we never own it.
 */
final class S3TablesTasks {
  private S3TablesTasks() {}

  static AdminTask catalog(Environment environment) {
    boolean governed = environment.usesLakeFormation();
    // In the other mode our grants would be void, or our policies too few.
    AdminTask.Question check =
        new AdminTask.ApiCheck(
            List.of("glue", "get-catalog"),
            Json.object("CatalogId", environment.account() + ":" + CatalogDatabase.S3_TABLES),
            "length(Catalog.CreateDatabaseDefaultPermissions || `[]`) "
                + (governed ? "==" : ">")
                + " `0`");
    return AdminTask.of(
            When.BEFORE_TERRAFORM,
            governed ? Who.LAKE : Who.ACCOUNT,
            "The Glue catalog `"
                + CatalogDatabase.S3_TABLES
                + "` exists, and leaves access to "
                + (governed ? "Lake Formation." : "IAM."))
        .byShell(commands(environment))
        .checked("s3-tables-catalog", check);
  }

  private static List<String> commands(Environment environment) {
    boolean governed = environment.usesLakeFormation();
    String buckets = TableBucket.arn(environment, "*");
    List<Object> defaults =
        governed
            ? List.of()
            : List.of(
                Json.start()
                    .with("Principal", Json.object("DataLakePrincipalIdentifier", EVERYONE))
                    .with("Permissions", List.of("ALL"))
                    .end());
    Map<String, Object> catalog =
        Json.start()
            .with(
                "FederatedCatalog",
                Json.object("Identifier", buckets, "ConnectionName", "aws:s3tables"))
            .with("AllowFullTableExternalDataAccess", governed ? Optional.empty() : "True")
            .with("CreateDatabaseDefaultPermissions", defaults)
            .with("CreateTableDefaultPermissions", defaults)
            .end();
    String create =
        Commands.aws(environment, "glue create-catalog")
            + " --name "
            + CatalogDatabase.S3_TABLES
            + " --catalog-input \\\n  "
            + Shell.word(Json.minified(catalog));
    return governed
        ? List.of(
            "# ROLE_ARN is a role that Lake Formation assumes, with s3tables: rights on the table buckets.",
            Commands.aws(environment, "lakeformation register-resource")
                + " --with-federation --role-arn \"$ROLE_ARN\" \\\n  --resource-arn "
                + Shell.word(buckets),
            create)
        : List.of(create);
  }
}
