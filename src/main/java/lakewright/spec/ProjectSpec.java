package lakewright.spec;

import java.util.Optional;

/** The keys at the top of {@code lakewright.yaml}. */
public final class ProjectSpec {
  public static final Shape SHAPE = new Shape("the project");

  public static final Key<Text> VERSION =
      SHAPE.required(
          "version",
          Kinds.scalar(
              "1, or use the newer Lakewright that this project needs",
              text -> Optional.of(text).filter(version -> version.value().equals("1"))),
          "The version of the spec format, which is 1.");
  public static final Key<Text> NAME =
      SHAPE.required(
          "name", Kinds.TEXT, "Starts the name of everything created, as in acme-prod-copy.");

  public static final Key<Section> OUTPUTS =
      SHAPE.optional(
          "outputs", OutputsSpec.SHAPE, "Leaves out the forms of output that you do not use.");

  static {
    SHAPE.declare(EntrySpec.RENAMED_FROM);
    SHAPE.declare(EntrySpec.ACCEPT);
    SHAPE.bearOn(Bearing.RESOURCES, NAME);
  }

  private ProjectSpec() {}

  /** The name that the project was renamed from, or else its name. */
  public static String formerName(Section project) {
    return project.find(EntrySpec.RENAMED_FROM).orElse(project.get(NAME)).value();
  }
}
