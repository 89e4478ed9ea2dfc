package lakewright.cli;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import lakewright.diagnostic.Diagnostic;
import lakewright.drafting.Drafter.Draft;
import lakewright.naming.FilePaths;
import lakewright.sample.Sample;
import lakewright.survey.Skips;

/** Builds a project with its drafts in memory, so that add writes none that would fail. */
final class DraftTrial {
  private DraftTrial() {}

  /** Returns the build whose errors are the fault of no single draft, if there is one. */
  static Optional<Build> keepThoseThatGenerate(List<Draft> drafts, Path specs, Skips skips) {
    while (!drafts.isEmpty()) {
      Map<String, Sample> samples = new HashMap<>();
      Map<Path, String> texts = new HashMap<>();
      drafts.forEach(draft -> samples.put(draft.name(), draft.sample()));
      drafts.forEach(draft -> texts.put(draft.file(), draft.text()));
      Build trial = new Build(specs, samples, texts);
      if (!trial.problems.hasErrors()) {
        break;
      }
      Map<String, Diagnostic> firstErrors = new HashMap<>();
      trial.problems.errors().forEach(error -> firstErrors.putIfAbsent(error.at().file(), error));
      int before = drafts.size();
      for (Draft draft : List.copyOf(drafts)) {
        Diagnostic error = firstErrors.get(FilePaths.shown(draft.file()));
        if (error != null) {
          skips.add(
              draft.source(), "its draft would not generate: " + error.problem(), error.remedy());
          drafts.remove(draft);
        }
      }
      if (drafts.size() == before) {
        return Optional.of(trial);
      }
    }
    return Optional.empty();
  }
}
