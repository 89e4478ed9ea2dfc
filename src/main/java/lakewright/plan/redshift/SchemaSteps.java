package lakewright.plan.redshift;

import static lakewright.render.Dialect.REDSHIFT;

import java.util.ArrayList;
import java.util.List;
import lakewright.model.Deployment;
import lakewright.model.ExternalSchema;
import lakewright.model.Origin;
import lakewright.naming.Names;
import lakewright.plan.Action;
import lakewright.plan.Step;
import lakewright.render.Json;
import lakewright.render.Lines;
import lakewright.render.Templates;

/** Creates native and external schemas. */
public final class SchemaSteps {
  private SchemaSteps() {}

  public static List<Step> steps(Deployment deployment) {
    Origin environment = deployment.environment().origin();
    List<Step> steps = new ArrayList<>();
    for (String schema : deployment.nativeSchemas()) {
      if (!schema.equals("public")) {
        steps.add(
            step(
                schema,
                "schema",
                environment,
                Templates.render(
                    "redshift/schema.sql",
                    "origin",
                    Lines.origin(environment.file()),
                    "schema",
                    REDSHIFT.name(schema))));
      }
    }
    for (ExternalSchema schema : deployment.externalSchemas()) {
      String text =
          Templates.render(
              "redshift/external-schema.sql",
              "origin",
              Lines.origin(schema.origin().file()),
              "schema",
              REDSHIFT.name(schema.name()),
              "database",
              REDSHIFT.text(schema.database()),
              "session",
              schema.roleArn().isEmpty(),
              "role",
              REDSHIFT.text(schema.roleArn()),
              "catalog",
              Json.unlessEmpty(schema.catalogId()).map(REDSHIFT::text),
              "reader",
              Json.unlessEmpty(schema.reader()));
      steps.add(step(schema.name(), "external schema", schema.origin(), text));
    }
    return steps;
  }

  public static String id(String schema) {
    return "schema:" + schema;
  }

  private static Step step(String schema, String kind, Origin origin, String text) {
    Action sql =
        Action.Sql.redshift(
            "redshift/schemas/" + Names.fileName(schema) + ".sql", text, Action.Transaction.NONE);
    return Step.of(id(schema), "Create the " + kind + " " + schema, origin, Step.Phase.SCHEMA, sql);
  }
}
