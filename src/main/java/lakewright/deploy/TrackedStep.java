package lakewright.deploy;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import lakewright.aws.AwsFailure;
import lakewright.deploy.decide.Work;
import lakewright.deploy.ledger.ClientTokens;
import lakewright.deploy.ledger.Ledger;
import lakewright.deploy.ledger.ObjectState;
import lakewright.deploy.send.Requests;
import lakewright.deploy.send.Sender;
import lakewright.deploy.send.StatementFailure;
import lakewright.deploy.send.StepSender;

/**
 * Sends a step that the ledger follows, and keeps the ledger true whenever the run may die.
 *
 * <p>A transaction in Redshift carries its own entry. Any other request is first announced with a
 * token. If this run dies, the next sends the same token, and AWS answers with the first outcome.
 */
record TrackedStep(StepSender step, Ledger ledger, Work.Track track) {
  /** Takes whether its next request is only to be entered. */
  void send(boolean tookEffect) {
    int sent = track.begun().statements();
    List<Requests.Request> requests = step.requests(sent, UnaryOperator.identity());
    List<String> restoring = step.freeColumns();
    for (int i = 0; i < requests.size(); i++) {
      Requests.Request request = requests.get(i);
      ObjectState next =
          i + 1 < requests.size() || !restoring.isEmpty()
              ? track.at(sent + request.size(), "")
              : track.after();
      Optional<List<String>> transaction =
          request.transaction().filter(unused -> Ledger.isInRedshift(track.object()));
      if (i == 0 && tookEffect) {
        enter(next);
      } else if (transaction.isPresent()) {
        if (!step.tolerating(
            () -> ledger.enterWith(track.object(), next, id(), transaction.get()))) {
          enter(next);
        }
      } else if (track.key().isEmpty()) {
        step.send(request);
        enter(next);
      } else {
        announceAndSend(request, sent, i == 0 ? track.begun().token() : "");
        enter(next);
      }
      sent += request.size();
    }
    restoring.forEach(statement -> step.services().redshift().alone(statement));
    if (requests.isEmpty() || !restoring.isEmpty()) {
      enter(track.after());
    }
  }

  /** Takes the name of an earlier run that may have sent this request, or empty text. */
  private void announceAndSend(Requests.Request request, int sent, String earlier) {
    Sender sender = step.services().sender();
    try {
      sender.retrying(
          attempt -> {
            boolean resumes = attempt == 1 && !earlier.isEmpty();
            String run = resumes ? earlier : ClientTokens.ofRun();
            if (!resumes) {
              enter(track.at(sent, run));
            }
            step.tolerating(
                () -> request.send(sender, command -> ClientTokens.of(run, id(), sent, command)));
          });
    } catch (StatementFailure ended) {
      // If AWS has forgotten the earlier token, the earlier request may be why this one failed.
      // So the doubt stays, under a new token with which the next run sends the request afresh.
      enter(track.at(sent, earlier.isEmpty() ? "" : ClientTokens.ofRun()));
      throw ended;
    } catch (AwsFailure failure) {
      // While the outcome is in doubt, the ledger goes on saying that the request was sent.
      if (failure.refused() && earlier.isEmpty() && !mayFollowItsOwnSuccess(failure)) {
        enter(track.at(sent, ""));
      }
      throw failure;
    }
  }

  /** A rename whose answer was lost is repeated, and then finds no table. */
  private boolean mayFollowItsOwnSuccess(AwsFailure failure) {
    return step.step().ledgerUse().orElseThrow().renames() != null
        && failure.answer().startsWith("NotFoundException");
  }

  private void enter(ObjectState state) {
    ledger.enter(track.object(), state, id());
  }

  private String id() {
    return step.step().id();
  }
}
