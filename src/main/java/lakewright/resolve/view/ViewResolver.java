package lakewright.resolve.view;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import lakewright.model.Skipped;
import lakewright.model.TableLayout;
import lakewright.model.View;
import lakewright.resolve.draft.Draft;
import lakewright.resolve.pipeline.Schedules;
import lakewright.resolve.redshift.RedshiftSchemas;
import lakewright.resolve.view.Relation.Kind;
import lakewright.spec.EntryKind;
import lakewright.spec.Key;
import lakewright.spec.Section;
import lakewright.spec.ViewSpec;

/** Turns each entry under views into a view, after those that it reads. */
public final class ViewResolver {
  private final Draft draft;
  private final Map<String, Declared> declared = new TreeMap<>();
  private final Map<String, Fields> outputs = new HashMap<>();

  private ViewResolver(Draft draft) {
    this.draft = draft;
  }

  public static void resolve(Draft draft, QueryFiles queries, Schedules schedules) {
    List<Section> entries = draft.entries(EntryKind.VIEWS);
    if (draft.environment.warehouse().isEmpty()) {
      for (Section entry : entries) {
        queries.read(entry);
        draft.skipped.add(
            new Skipped(entry.name(), "the view", "this environment has no warehouse"));
      }
    } else if (!entries.isEmpty()) {
      ViewResolver resolver = new ViewResolver(draft);
      resolver.declare(entries, queries);
      ViewOrder.of(resolver.declared, draft.problems)
          .forEach(view -> resolver.add(view, schedules));
    }
  }

  private void declare(List<Section> entries, QueryFiles queries) {
    Catalog catalog = new Catalog(draft);
    Map<Section, View.Source> names = new LinkedHashMap<>();
    for (Section entry : entries) {
      Optional<String> schema =
          draft.values.text(entry, ViewSpec.SCHEMA).flatMap(draft.values::redshiftName);
      Optional<String> view =
          draft.values.text(entry, ViewSpec.VIEW, entry.name()).flatMap(draft.values::redshiftName);
      if (schema.isPresent()
          && view.isPresent()
          && RedshiftSchemas.claimRelation(draft, schema.get(), view.get(), entry.at())) {
        View.Source name = new View.Source(entry.name(), schema.get(), view.get(), false);
        catalog.addView(name);
        names.put(entry, name);
      }
    }
    names.forEach(
        (entry, name) -> {
          Set<List<String>> uses = catalog.uses(entry);
          queries
              .read(entry)
              .map(
                  query ->
                      new Declared(
                          entry,
                          name.schema(),
                          name.table(),
                          query,
                          QueryTables.find(query, catalog, uses)))
              .ifPresent(view -> declared.put(entry.name(), view));
        });
  }

  private void add(Declared view, Schedules schedules) {
    Section spec = view.spec();
    Map<Dotted, Relation> tables = new LinkedHashMap<>(view.tables());
    tables.replaceAll((name, table) -> withColumns(table));
    Reading reading = new Reading(view.query(), tables, draft.problems);
    SortedSet<String> pii = new TreeSet<>(reading.pii());
    for (Relation table : tables.values()) {
      View other = table.kind() == Kind.VIEW ? draft.views.get(table.source().entry()) : null;
      if (other != null) {
        pii.addAll(other.pii());
      }
    }
    OutputRules.checkColumns(view, reading.output(), draft.problems);
    TableLayout layout = TableLayout.AUTOMATIC;
    if (view.isMaterialized()) {
      new MaterializedRules(draft, view).check(reading, schedules);
      layout = OutputRules.layout(spec, reading.output(), draft.problems);
    } else {
      checkLateBinding(spec, view.query().tokens());
    }
    outputs.put(spec.name(), reading.output());
    draft.views.put(
        spec.name(),
        new View(
            draft.origin(spec),
            view.schema(),
            view.view(),
            view.isMaterialized(),
            view.isMaterialized() && spec.get(ViewSpec.REFRESH) != ViewSpec.Refresh.AUTO,
            view.query().text(),
            layout,
            tables.values().stream().map(Relation::source).distinct().toList(),
            reading.output().names(),
            List.copyOf(pii)));
  }

  private Relation withColumns(Relation table) {
    return table.kind() == Kind.VIEW
        ? new Relation(
            Kind.VIEW, table.source(), outputs.getOrDefault(table.source().entry(), Fields.UNKNOWN))
        : table;
  }

  private void checkLateBinding(Section spec, Tokens tokens) {
    for (int i = 0; i < tokens.size(); i++) {
      if (tokens.is(i, "with") && tokens.is(i + 1, "recursive")) {
        draft.problems.warning(
            "unconfirmed-view",
            tokens.get(i).at(),
            "Redshift is reported to refuse WITH RECURSIVE in a late-binding view",
            "If it does, materialize the view.");
      }
    }

    for (Key<?> key :
        List.of(
            ViewSpec.REFRESH,
            ViewSpec.INCREMENTAL,
            ViewSpec.DIST_STYLE,
            ViewSpec.DIST_KEY,
            ViewSpec.SORT_KEY)) {
      if (spec.has(key)) {
        draft.problems.error(
            "conflicting-keys",
            spec.at(key),
            key.name() + " is for materialized views, and this one stores no rows",
            "Remove it, or remove materialized: false.");
      }
    }
  }
}
