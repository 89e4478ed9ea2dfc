package lakewright.aws;

import static lakewright.aws.Documents.reply;
import static lakewright.aws.Documents.request;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import org.apache.commons.text.CaseUtils;
import software.amazon.awssdk.services.athena.AthenaClient;
import software.amazon.awssdk.services.athena.model.GetWorkGroupRequest;
import software.amazon.awssdk.services.glue.GlueClient;
import software.amazon.awssdk.services.glue.model.GetCatalogRequest;
import software.amazon.awssdk.services.glue.model.GetDatabaseRequest;
import software.amazon.awssdk.services.glue.model.GetTablesRequest;
import software.amazon.awssdk.services.lakeformation.LakeFormationClient;
import software.amazon.awssdk.services.lakeformation.model.GetDataLakeSettingsRequest;
import software.amazon.awssdk.services.lakeformation.model.GrantPermissionsRequest;
import software.amazon.awssdk.services.lakeformation.model.ListPermissionsRequest;
import software.amazon.awssdk.services.lakeformation.model.ListResourcesRequest;
import software.amazon.awssdk.services.lakeformation.model.RevokePermissionsRequest;
import software.amazon.awssdk.services.redshift.RedshiftClient;
import software.amazon.awssdk.services.redshift.model.DescribeClustersRequest;

/** Makes the calls that steps name, with input and reply in the JSON of the AWS CLI. */
public final class Calls {
  private static final List<String> PAGE_TOKENS =
      List.of("NextToken", "nextToken", "continuationToken");

  /** Pages come one after another, and a check lists the grants on all tables. */
  private static final int MOST_PERMISSIONS_IN_A_PAGE = 1000;

  private final AwsAccount account;

  public Calls(AwsAccount account) {
    this.account = account;
  }

  /**
   * Returns the reply, with the lists of all its pages joined.
   *
   * @param operation as the CLI spells it, as "get-tables"
   * @param subject what the call is about, for messages
   */
  public JsonNode call(String service, String operation, Object input, String subject) {
    String action = service + ":" + CaseUtils.toCamelCase(operation, true, '-');
    return Clients.call(
        action, subject, () -> pages(service, operation, Documents.MAPPER.valueToTree(input)));
  }

  /** The second field of every ARN in the account, as "aws". */
  public String partition() {
    return account.caller().split(":", 3)[1];
  }

  private JsonNode pages(String service, String operation, ObjectNode input) {
    ObjectNode joined = Documents.MAPPER.createObjectNode();
    boolean more = true;
    while (more) {
      more = false;
      for (Map.Entry<String, JsonNode> member : page(service, operation, input).properties()) {
        JsonNode value = member.getValue();
        if (PAGE_TOKENS.contains(member.getKey())) {
          more = !value.asText("").isEmpty();
          input.set(member.getKey(), value);
        } else if (value.isArray()) {
          joined.withArrayProperty(member.getKey()).addAll((ArrayNode) value);
        } else if (!value.isNull()) {
          joined.set(member.getKey(), value);
        }
      }
    }
    return joined;
  }

  private JsonNode page(String service, String operation, ObjectNode input) {
    return switch (service + " " + operation) {
      case "athena get-work-group" ->
          reply(
              account
                  .client(AthenaClient.class, AthenaClient::builder)
                  .getWorkGroup(
                      request(input, GetWorkGroupRequest.serializableBuilderClass()).build()));
      case "glue get-catalog" ->
          reply(
              glue()
                  .getCatalog(
                      request(input, GetCatalogRequest.serializableBuilderClass()).build()));
      case "glue get-database" ->
          reply(
              glue()
                  .getDatabase(
                      request(input, GetDatabaseRequest.serializableBuilderClass()).build()));
      case "glue get-tables" ->
          reply(
              glue()
                  .getTables(request(input, GetTablesRequest.serializableBuilderClass()).build()));
      case "lakeformation get-data-lake-settings" ->
          reply(
              lakeFormation()
                  .getDataLakeSettings(
                      request(input, GetDataLakeSettingsRequest.serializableBuilderClass())
                          .build()));
      case "lakeformation list-permissions" ->
          reply(
              lakeFormation()
                  .listPermissions(
                      request(input, ListPermissionsRequest.serializableBuilderClass())
                          .maxResults(MOST_PERMISSIONS_IN_A_PAGE)
                          .build()));
      case "lakeformation list-resources" ->
          reply(
              lakeFormation()
                  .listResources(
                      request(input, ListResourcesRequest.serializableBuilderClass()).build()));
      case "lakeformation grant-permissions" ->
          reply(
              lakeFormation()
                  .grantPermissions(
                      request(input, GrantPermissionsRequest.serializableBuilderClass()).build()));
      case "lakeformation revoke-permissions" ->
          reply(
              lakeFormation()
                  .revokePermissions(
                      request(input, RevokePermissionsRequest.serializableBuilderClass()).build()));
      case "redshift describe-clusters" ->
          reply(
              account
                  .client(RedshiftClient.class, RedshiftClient::builder)
                  .describeClusters(
                      request(input, DescribeClustersRequest.serializableBuilderClass()).build()));
      default -> new SignedCall(account, service, operation).send(input);
    };
  }

  private GlueClient glue() {
    return account.client(GlueClient.class, GlueClient::builder);
  }

  private LakeFormationClient lakeFormation() {
    return account.client(LakeFormationClient.class, LakeFormationClient::builder);
  }
}
