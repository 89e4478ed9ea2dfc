package lakewright.verify;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** IAM's and STS's query protocol on a loopback port. Every list comes in pages of one item. */
final class FakeIam implements AutoCloseable {
  private static final String ENDPOINT = "aws.endpointUrl";

  final Map<String, FakeRole> roles = new HashMap<>();
  final Map<String, String> managed = new HashMap<>();
  final Set<String> actionsSeen = new TreeSet<>();

  /** The error code with which an action is refused. */
  final Map<String, String> refusals = new HashMap<>();

  String account = "123456789012";
  private final HttpServer server;

  static final class FakeRole {
    String path = "/";
    String trust;
    String boundary;
    final List<String> attached = new ArrayList<>();
    final Map<String, String> inline = new LinkedHashMap<>();
  }

  FakeIam() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), 0);
    server.createContext("/", this::answer);
    server.start();
    System.setProperty(ENDPOINT, "http://127.0.0.1:" + server.getAddress().getPort());
  }

  /** Leaves clients pointing at a port where nothing listens. */
  void stop() {
    server.stop(0);
  }

  @Override
  public void close() {
    stop();
    System.clearProperty(ENDPOINT);
  }

  private void answer(HttpExchange exchange) throws IOException {
    Map<String, String> form = new HashMap<>();
    for (String pair :
        new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8)
            .split("&", -1)) {
      String[] parts = pair.split("=", 2);
      form.put(parts[0], URLDecoder.decode(parts[1], StandardCharsets.UTF_8));
    }
    String action = form.get("Action");
    actionsSeen.add(action);
    boolean absent = form.containsKey("RoleName") && !roles.containsKey(form.get("RoleName"));
    String error = refusals.getOrDefault(action, absent ? "NoSuchEntity" : null);
    String body =
        error == null
            ? tag(action + "Response", tag(action + "Result", result(action, form)))
            : tag("ErrorResponse", tag("Error", tag("Code", error) + tag("Message", "No.")));
    byte[] bytes = body.getBytes(StandardCharsets.UTF_8);
    exchange.getResponseHeaders().set("Connection", "close");
    exchange.sendResponseHeaders(error == null ? 200 : absent ? 404 : 403, bytes.length);
    exchange.getResponseBody().write(bytes);
    exchange.close();
  }

  private String result(String action, Map<String, String> form) {
    FakeRole role = roles.get(form.get("RoleName"));
    return switch (action) {
      case "GetCallerIdentity" -> tag("Account", account);
      case "GetRole" ->
          tag(
              "Role",
              tag("Arn", "arn:aws:iam::" + account + ":role" + role.path + form.get("RoleName"))
                  + document("AssumeRolePolicyDocument", role.trust)
                  + (role.boundary == null
                      ? ""
                      : tag("PermissionsBoundary", tag("PermissionsBoundaryArn", role.boundary))));
      case "ListAttachedRolePolicies" ->
          page(
              "AttachedPolicies",
              role.attached.stream()
                  .map(
                      name ->
                          tag("PolicyName", name)
                              + tag("PolicyArn", "arn:aws:iam::" + account + ":policy/" + name))
                  .toList(),
              form);
      case "ListRolePolicies" -> page("PolicyNames", List.copyOf(role.inline.keySet()), form);
      case "GetRolePolicy" -> document("PolicyDocument", role.inline.get(form.get("PolicyName")));
      case "GetPolicy" -> tag("Policy", tag("DefaultVersionId", "v3"));
      case "GetPolicyVersion" ->
          tag(
              "PolicyVersion",
              document(
                  "Document",
                  form.get("VersionId").equals("v3")
                      ? managed.get(form.get("PolicyArn").replaceFirst(".*/", ""))
                      : "{\"Statement\": []}"));
      default -> throw new IllegalArgumentException(action);
    };
  }

  /** The first page is empty, as IAM's may be. */
  private static String page(String list, List<String> members, Map<String, String> form) {
    int page = Integer.parseInt(form.getOrDefault("Marker", "0"));
    boolean more = page < members.size();
    return tag(list, page == 0 ? "" : tag("member", members.get(page - 1)))
        + tag("IsTruncated", String.valueOf(more))
        + (more ? tag("Marker", String.valueOf(page + 1)) : "");
  }

  private static String document(String name, String json) {
    return tag(name, URLEncoder.encode(json, StandardCharsets.UTF_8).replace("+", "%20"));
  }

  private static String tag(String name, String content) {
    return "<" + name + ">" + content + "</" + name + ">";
  }
}
