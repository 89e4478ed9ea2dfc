package lakewright.access.iam;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import lakewright.model.CatalogDatabase;
import lakewright.model.Environment;
import lakewright.model.GlueArns;
import lakewright.model.LakeGrant;
import lakewright.model.Policy;
import lakewright.model.Policy.Condition;
import lakewright.model.Policy.Statement;
import lakewright.model.S3Pattern;
import lakewright.model.S3Url;
import lakewright.model.Warehouse;

/**
 * The IAM permissions of one role, gathered so that each action stands once with all its resources.
 */
public final class Rights {
  private static final List<String> GLUE_READ =
      List.of(
          "glue:BatchGetPartition",
          "glue:GetDatabase",
          "glue:GetDatabases",
          "glue:GetPartition",
          "glue:GetPartitions",
          "glue:GetTable",
          "glue:GetTables");
  private static final List<String> GLUE_READ_S3_TABLES =
      List.of("glue:GetCatalog", "glue:GetDatabase", "glue:GetTable", "glue:GetTables");

  private final Environment environment;
  private final Map<String, Group> groups = new TreeMap<>();

  /**
   * A statement that grows by resources or, when it has a varying condition, by that one's values.
   */
  private record Group(
      String sid,
      List<String> actions,
      Set<String> resources,
      List<Condition> fixed,
      Optional<Condition> varying,
      Set<String> values) {}

  public Rights(Environment environment) {
    this.environment = environment;
  }

  /**
   * Allows actions on resources. Calls with the same sid must name the same actions and conditions.
   */
  public void allow(
      String sid, List<String> actions, Collection<String> resources, Condition... conditions) {
    if (!resources.isEmpty()) {
      groups
          .computeIfAbsent(
              sid,
              unused ->
                  new Group(
                      sid,
                      actions,
                      new TreeSet<>(),
                      List.of(conditions),
                      Optional.empty(),
                      Set.of()))
          .resources()
          .addAll(resources);
    }
  }

  public void readFiles(S3Url folder, boolean listWholeBucket) {
    readFiles(S3Pattern.all(folder), listWholeBucket);
  }

  public void readFiles(S3Pattern folders, boolean listWholeBucket) {
    Environment.Bucket bucket = environment.bucket(folders.folder().bucket());
    String bucketArn = environment.bucketArn(bucket.name());
    allow("ReadFiles", List.of("s3:GetObject"), List.of(bucketArn + "/" + folders.keys()));
    allow("LocateBuckets", List.of("s3:GetBucketLocation"), List.of(bucketArn));
    // No guide says which prefixes an engine lists, so a shared location is listed as a whole.
    if (listWholeBucket || folders.folder().prefix().isEmpty()) {
      allow("ListBuckets", List.of("s3:ListBucket"), List.of(bucketArn));
    } else {
      listFiles(folders.folder());
    }
    useKeys("DecryptFiles", List.of("kms:Decrypt"), bucket);
  }

  public void listFiles(S3Url folder) {
    listFiles(S3Pattern.all(folder));
  }

  /** Never the prefix without its slash, which would also list "orders_pii/" beside "orders/". */
  void listFiles(S3Pattern folders) {
    String bucket = folders.folder().bucket();
    allowWhere(
        "List",
        bucket,
        List.of("s3:ListBucket"),
        environment.bucketArn(bucket),
        List.of(),
        new Condition("StringLike", "s3:prefix", List.of(folders.keys())));
  }

  public void writeFiles(S3Url folder) {
    writeFiles(S3Pattern.all(folder));
  }

  void writeFiles(S3Pattern folders) {
    String bucket = folders.folder().bucket();
    readFiles(folders, false);
    allow(
        "WriteFiles",
        List.of("s3:AbortMultipartUpload", "s3:ListMultipartUploadParts", "s3:PutObject"),
        List.of(objects(folders)));
    allow(
        "ListUploads",
        List.of("s3:ListBucketMultipartUploads"),
        List.of(environment.bucketArn(bucket)));
    useKeys("EncryptFiles", List.of("kms:GenerateDataKey"), environment.bucket(bucket));
  }

  /** Reads, writes and deletes. */
  public void changeFiles(S3Pattern folders) {
    writeFiles(folders);
    allow("DeleteFiles", List.of("s3:DeleteObject"), List.of(objects(folders)));
  }

  /** Reads a table's definition, or with {@link LakeGrant#ALL_TABLES} those of a whole database. */
  public void readCatalog(CatalogDatabase database, String region, String table) {
    allow(
        database.isNamespace() ? "ReadS3TablesCatalog" : "ReadCatalog",
        database.isNamespace() ? GLUE_READ_S3_TABLES : GLUE_READ,
        GlueArns.of(environment, database, region, table));
  }

  public void addPartitions(CatalogDatabase database, String table) {
    allow(
        "AddPartitions",
        List.of("glue:BatchCreatePartition", "glue:CreatePartition"),
        GlueArns.of(environment, database, environment.region(), table));
  }

  public void updateTable(CatalogDatabase database, String table) {
    allow(
        "UpdateTables",
        List.of("glue:UpdateTable"),
        GlueArns.of(environment, database, environment.region(), table));
  }

  public void getLakeFormationData() {
    allow("GetLakeFormationData", List.of("lakeformation:GetDataAccess"), List.of("*"));
  }

  /** Runs statements in the environment's workgroup, with results in the given folder. */
  public void runAthena(Optional<S3Url> results) {
    runAthena(environment.athena().workgroup(), results);
  }

  public void runAthena(String workgroup, Optional<S3Url> results) {
    allow(
        "RunAthena",
        List.of(
            "athena:BatchGetQueryExecution",
            "athena:GetQueryExecution",
            "athena:GetQueryResults",
            "athena:GetWorkGroup",
            "athena:StartQueryExecution",
            "athena:StopQueryExecution"),
        List.of(environment.arn("athena", "workgroup/" + workgroup)));
    allow(
        "FindAthenaCatalog",
        List.of("athena:GetDataCatalog"),
        List.of(environment.arn("athena", "datacatalog/AwsDataCatalog")));
    results.ifPresent(this::writeFiles);
    if (environment.usesLakeFormation()) {
      // Athena's guide requires that this database can be described.
      allow(
          "FindDefaultDatabase",
          List.of("glue:GetDatabase"),
          List.of(
              environment.arn("glue", "catalog"),
              environment.arn("glue", "database/" + CatalogDatabase.DEFAULT)));
    }
  }

  /**
   * What the console and the JDBC and ODBC drivers call besides. Not the list of past queries,
   * which in a shared workgroup shows the SQL of others.
   */
  public void browseAthena(String workgroup) {
    allow(
        "StreamAthenaResults",
        List.of("athena:GetQueryResultsStream"),
        List.of(environment.arn("athena", "workgroup/" + workgroup)));
    allow(
        "BrowseAthenaCatalog",
        List.of(
            "athena:GetDatabase",
            "athena:GetTableMetadata",
            "athena:ListDatabases",
            "athena:ListTableMetadata"),
        List.of(environment.arn("athena", "datacatalog/AwsDataCatalog")));
    allow(
        "ListAthena",
        List.of("athena:ListDataCatalogs", "athena:ListEngineVersions", "athena:ListWorkGroups"),
        List.of("*"));
  }

  public void useDataApi(Warehouse warehouse, boolean sendsBatches, boolean readsResults) {
    allow(
        "SendStatements",
        sendsBatches
            ? List.of("redshift-data:BatchExecuteStatement", "redshift-data:ExecuteStatement")
            : List.of("redshift-data:ExecuteStatement"),
        List.of(warehouse.arn(environment)));
    List<String> follow =
        new ArrayList<>(
            List.of("redshift-data:CancelStatement", "redshift-data:DescribeStatement"));
    if (readsResults) {
      follow.add("redshift-data:GetStatementResult");
    }
    // These take no resource. The Data API shows a statement only to the role that sent it.
    allow("FollowStatements", List.copyOf(follow), List.of("*"));
    logIn(warehouse);
  }

  public void logIn(Warehouse warehouse) {
    allow("LogIn", List.of(warehouse.logInAction()), List.of(warehouse.logInArn(environment)));
  }

  /** In a stable order. Sids may repeat; {@link Policy#withUniqueSids} makes them unique. */
  public List<Statement> statements() {
    List<Statement> statements = new ArrayList<>();
    for (Group group : groups.values()) {
      List<Condition> conditions = new ArrayList<>(group.fixed());
      group
          .varying()
          .ifPresent(
              varying ->
                  conditions.add(
                      new Condition(
                          varying.operator(), varying.key(), List.copyOf(group.values()))));
      statements.add(
          new Statement(
              group.sid(), Map.of(), group.actions(), List.copyOf(group.resources()), conditions));
    }
    return statements;
  }

  void allowWhere(
      String verb,
      String subject,
      List<String> actions,
      String resource,
      List<Condition> fixed,
      Condition varying) {
    groups
        .computeIfAbsent(
            verb + " " + subject + " " + resource,
            unused ->
                new Group(
                    verb + camelCase(subject),
                    actions,
                    Set.of(resource),
                    fixed,
                    Optional.of(varying),
                    new TreeSet<>()))
        .values()
        .addAll(varying.values());
  }

  /** The condition is left out in China, where the service's name in it is not documented. */
  void useKeys(String sid, List<String> actions, Environment.Bucket bucket) {
    if (environment.partition().equals("aws-cn")) {
      allow(sid, actions, bucket.kmsKeys());
    } else {
      String regional =
          bucket.region().equals(environment.region()) ? sid : sid + camelCase(bucket.region());
      allow(
          regional,
          actions,
          bucket.kmsKeys(),
          Condition.equalTo("kms:ViaService", "s3." + bucket.region() + ".amazonaws.com"));
    }
  }

  String objects(S3Pattern folders) {
    return environment.bucketArn(folders.folder().bucket()) + "/" + folders.keys();
  }

  static String camelCase(String name) {
    StringBuilder words = new StringBuilder();
    boolean wordStart = true;
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      if (c < 128 && Character.isLetterOrDigit(c)) {
        words.append(wordStart ? Character.toUpperCase(c) : c);
      }
      wordStart = !Character.isLetterOrDigit(c);
    }
    return words.toString();
  }
}
