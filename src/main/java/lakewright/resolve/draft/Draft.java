package lakewright.resolve.draft;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import lakewright.diagnostic.Diagnostics;
import lakewright.diagnostic.Position;
import lakewright.model.Access;
import lakewright.model.Backfill;
import lakewright.model.Bootstrap;
import lakewright.model.CatalogDatabase;
import lakewright.model.Database;
import lakewright.model.Deployment;
import lakewright.model.Environment;
import lakewright.model.ExternalSchema;
import lakewright.model.IcebergTable;
import lakewright.model.LakeGrant;
import lakewright.model.LakeTable;
import lakewright.model.Link;
import lakewright.model.Load;
import lakewright.model.NativeTable;
import lakewright.model.Origin;
import lakewright.model.Pipeline;
import lakewright.model.Prerequisite;
import lakewright.model.RedshiftGrant;
import lakewright.model.Registration;
import lakewright.model.Role;
import lakewright.model.Share;
import lakewright.model.Skipped;
import lakewright.model.TableBucket;
import lakewright.model.View;
import lakewright.model.history.History;
import lakewright.naming.Names;
import lakewright.spec.EntryKind;
import lakewright.spec.EntrySpec;
import lakewright.spec.Section;
import lakewright.spec.Specs;
import lakewright.spec.Text;

/**
 * A deployment as the rules build it up. Each rule reads what earlier ones added, and adds its own.
 */
public final class Draft {
  public final Environment environment;
  public final Section environmentSpec;
  public final Specs specs;
  public final SpecValues values;
  public final Diagnostics problems;

  public final SortedMap<String, Database> databases = new TreeMap<>();
  public final SortedMap<String, LakeTable> lakeTables = new TreeMap<>();
  public final SortedMap<String, Registration> registrations = new TreeMap<>();
  public final SortedMap<String, IcebergTable> icebergTables = new TreeMap<>();
  public final SortedMap<String, TableBucket> tableBuckets = new TreeMap<>();

  /** By the link's name in the catalog. */
  public final SortedMap<String, Link> links = new TreeMap<>();

  public final SortedMap<String, ExternalSchema> externalSchemas = new TreeMap<>();

  /** By {@link NativeTable#id}, which for a dataset's rows is the dataset's name. */
  public final SortedMap<String, NativeTable> nativeTables = new TreeMap<>();

  /** The schemas of native tables and views. */
  public final SortedSet<String> nativeSchemas = new TreeSet<>();

  public final SortedMap<String, Load> loads = new TreeMap<>();

  /** Each after the views that it reads. */
  public final Map<String, View> views = new LinkedHashMap<>();

  public final SortedMap<String, Backfill> backfills = new TreeMap<>();
  public final SortedMap<String, Pipeline> pipelines = new TreeMap<>();

  /** By key. */
  public final SortedMap<String, Role> roles = new TreeMap<>();

  public final List<LakeGrant> lakeGrants = new ArrayList<>();
  public final List<RedshiftGrant> redshiftGrants = new ArrayList<>();
  public final List<Access> access = new ArrayList<>();
  public final List<Share> shares = new ArrayList<>();
  public final List<Prerequisite> prerequisites = new ArrayList<>();
  public final List<Skipped> skipped = new ArrayList<>();
  public Optional<Bootstrap> bootstrap = Optional.empty();

  /** By dataset, the classes of each column that its files may hold and its table does not. */
  public final Map<String, Map<String, List<String>>> piiOnlyInFiles = new HashMap<>();

  public History history = History.NONE;

  /** The number of the warehouse role that serves each database or link. */
  public final SortedMap<String, Integer> roleNumbers = new TreeMap<>();

  private final Map<String, Position> claimed = new HashMap<>();

  public Draft(
      Environment environment,
      Section environmentSpec,
      Specs specs,
      SpecValues values,
      Diagnostics problems) {
    this.environment = environment;
    this.environmentSpec = environmentSpec;
    this.specs = specs;
    this.values = values;
    this.problems = problems;
  }

  /** The valid entries of a kind that apply to this environment, sorted by name. */
  public List<Section> entries(EntryKind kind) {
    return specs.entries(kind).stream().filter(this::includes).toList();
  }

  public boolean includes(Section entry) {
    return entry
        .find(EntrySpec.ENVIRONMENTS)
        .map(names -> Text.values(names).contains(environment.name()))
        .orElse(true);
  }

  public Origin origin(Section entry) {
    return new Origin(entry.name(), specs.origin(entry.at()), entry.at());
  }

  public List<String> warehouseRoleArns() {
    return roles.values().stream().filter(Role::forWarehouse).map(Role::arn).toList();
  }

  /** The link through which Redshift reads one of our namespaces. */
  public Optional<Link> linkTo(CatalogDatabase namespace) {
    return links.values().stream()
        .filter(link -> link.ours() && link.target().equals(namespace))
        .findFirst();
  }

  /**
   * Reserves a physical name, and reports a clash instead of renaming: deployed names must not
   * move.
   *
   * @param kind such as "Glue table" or "Redshift schema"; tables and views are "Redshift table"
   */
  public boolean claim(String kind, String name, Position at) {
    Position first = claimed.putIfAbsent(kind + " " + Names.fold(name), at);
    if (first != null) {
      problems.error(
          "name-clash",
          at,
          "the " + kind + " " + name + " is also defined at " + first,
          "Give one of them another name.");
    }
    return first == null;
  }

  /** Where a physical name was claimed, if it was. */
  public Optional<Position> claimant(String kind, String name) {
    return Optional.ofNullable(claimed.get(kind + " " + Names.fold(name)));
  }

  public Deployment finish() {
    return new Deployment(
        environment,
        list(databases),
        list(lakeTables),
        list(registrations),
        list(icebergTables),
        list(tableBuckets),
        list(links),
        list(externalSchemas),
        List.copyOf(nativeSchemas),
        list(nativeTables),
        list(loads),
        list(views),
        list(backfills),
        list(pipelines),
        list(roles),
        List.copyOf(lakeGrants),
        List.copyOf(redshiftGrants),
        List.copyOf(access),
        List.copyOf(shares),
        bootstrap,
        List.copyOf(prerequisites),
        List.copyOf(skipped),
        history);
  }

  private static <T> List<T> list(Map<String, T> byName) {
    return List.copyOf(byName.values());
  }
}
