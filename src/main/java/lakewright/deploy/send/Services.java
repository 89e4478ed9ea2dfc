package lakewright.deploy.send;

import java.util.Objects;
import lakewright.aws.AthenaQueries;
import lakewright.aws.AwsAccount;
import lakewright.aws.Calls;
import lakewright.aws.ParameterStore;
import lakewright.aws.RedshiftData;
import lakewright.aws.SqlEngine;
import lakewright.deploy.steps.Action;
import lakewright.deploy.steps.Output;
import org.jspecify.annotations.Nullable;

/**
 * The ways into one environment's account.
 *
 * @param login null if the environment has no warehouse
 */
public record Services(
    AwsAccount account, Output.Athena athena, RedshiftData.@Nullable Login login, Sender sender) {
  public SqlEngine warehouse() {
    return new RedshiftData(account, Objects.requireNonNull(login, "the steps name no warehouse"));
  }

  public SqlEngine athena(Action.@Nullable Context context) {
    return new AthenaQueries(
        account,
        athena.workgroup(),
        athena.results(),
        context == null ? "" : context.catalog(),
        context == null ? "" : context.database());
  }

  public Redshift redshift() {
    return new Redshift(sender, warehouse());
  }

  public Calls calls() {
    return new Calls(account);
  }

  public ParameterStore parameters() {
    return new ParameterStore(account);
  }
}
