import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Copies the compiled classes, with plain code in place of each lambda and of each record's {@code
 * equals} and {@code hashCode}. Java otherwise builds that code while it runs, which a short run
 * cannot afford. The jar and the tests both use the copy.
 */
public final class LinkAhead {

  private LinkAhead() {}

  public static void main(String[] arguments) throws IOException {
    Path from = Path.of(arguments[0]);
    Path to = Path.of(arguments[1]);
    for (Path stale : below(Files.createDirectories(to))) {
      Files.delete(stale);
    }
    Map<String, ClassNode> classes = new TreeMap<>();
    for (Path file : below(from)) {
      if (file.toString().endsWith(".class")) {
        ClassNode compiled = new ClassNode();
        new ClassReader(Files.readAllBytes(file)).accept(compiled, 0);
        classes.put(compiled.name, compiled);
      } else if (Files.isRegularFile(file)) {
        write(to.resolve(from.relativize(file)), Files.readAllBytes(file));
      }
    }
    Map<String, LambdaClass> lambdas = new LinkedHashMap<>();
    for (ClassNode type : classes.values()) {
      link(type, type.nestHostClass == null ? type : classes.get(type.nestHostClass), lambdas);
    }
    for (LambdaClass group : lambdas.values()) {
      write(to.resolve(group.type.getInternalName() + ".class"), group.toClass());
    }
    for (ClassNode type : classes.values()) {
      ClassWriter linked = new ClassWriter(ClassWriter.COMPUTE_MAXS);
      type.accept(linked);
      write(to.resolve(type.name + ".class"), linked.toByteArray());
    }
  }

  private static void link(ClassNode type, ClassNode host, Map<String, LambdaClass> lambdas) {
    for (MethodNode method : type.methods) {
      for (AbstractInsnNode instruction : method.instructions.toArray()) {
        if (instruction instanceof InvokeDynamicInsnNode site) {
          if (site.bsm.getName().equals("metafactory")) {
            String key = host.name + Type.getReturnType(site.desc) + site.bsmArgs[0];
            LambdaClass group = lambdas.computeIfAbsent(key, unused -> new LambdaClass(host, site));
            method.instructions.insert(site, group.add(site));
            method.instructions.remove(site);
          } else if (site.bsm.getOwner().endsWith("/ObjectMethods")
              && !site.name.equals("toString")) {
            RecordMethods.spellOut(method, site);
          }
        }
      }
    }
  }

  /** Each folder comes after what it holds. */
  private static List<Path> below(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.sorted(Comparator.reverseOrder()).toList();
    }
  }

  private static void write(Path file, byte[] content) throws IOException {
    Files.createDirectories(file.getParent());
    Files.write(file, content);
  }
}
