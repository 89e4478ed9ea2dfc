package lakewright.emit;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import lakewright.model.Origin;
import lakewright.render.Hcl;
import lakewright.render.Json;
import org.jspecify.annotations.Nullable;

/** A generated file. */
public final class Artifact {
  private final String path;
  private final byte[] bytes;

  /** Takes a path within the environment's folder, with forward slashes. */
  public Artifact(String path, String content) {
    this(path, content.getBytes(StandardCharsets.UTF_8));
  }

  private Artifact(String path, byte[] bytes) {
    this.path = path;
    this.bytes = bytes;
  }

  public static Artifact json(String path, Object tree) {
    return new Artifact(path, Json.file(tree));
  }

  /** A file of the Terraform module. None of its resources is touched in another account. */
  public static Artifact terraform(String name, Origin origin, List<Hcl> blocks) {
    blocks.forEach(block -> block.firstAwaiting(Addresses.ACCOUNT));
    return new Artifact("terraform/" + name + ".tf", Hcl.file(origin.file(), blocks));
  }

  public String path() {
    return path;
  }

  public String content() {
    return new String(bytes, StandardCharsets.UTF_8);
  }

  /** In UTF-8. Callers must not change them. */
  public byte[] bytes() {
    return bytes;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Artifact file
        && path.equals(file.path)
        && Arrays.equals(bytes, file.bytes);
  }

  @Override
  public int hashCode() {
    return path.hashCode();
  }
}
