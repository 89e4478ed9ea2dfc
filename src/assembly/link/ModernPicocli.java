import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/**
 * picocli is compiled for Java 5, and Java records no class that old: loading it would take a tenth
 * of a short run. This writes the same code again in Java 8's format. It takes the folder of jars.
 */
public final class ModernPicocli {
  private ModernPicocli() {}

  public static void main(String[] arguments) throws IOException {
    try (DirectoryStream<Path> jars =
        Files.newDirectoryStream(Path.of(arguments[0]), "picocli-*.jar")) {
      for (Path jar : jars) {
        rewrite(jar);
      }
    }
  }

  private static void rewrite(Path jar) throws IOException {
    try (FileSystem contents = FileSystems.newFileSystem(jar);
        Stream<Path> files = Files.walk(contents.getPath("picocli"))) {
      for (Path file : files.filter(each -> each.toString().endsWith(".class")).toList()) {
        ClassNode type = new ClassNode();
        new ClassReader(Files.readAllBytes(file)).accept(type, 0);
        if (type.version != Opcodes.V1_8) {
          type.version = Opcodes.V1_8;
          ClassWriter modern = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
          type.accept(modern);
          Files.write(file, modern.toByteArray());
        }
      }
    }
  }
}
