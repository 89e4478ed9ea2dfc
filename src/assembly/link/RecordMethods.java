import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Writes a record's {@code equals} and {@code hashCode} out, with the results of Java's own. */
final class RecordMethods {
  private static final Type OBJECT = Type.getType(Object.class);

  private RecordMethods() {}

  static void spellOut(MethodNode method, InvokeDynamicInsnNode site) {
    method.instructions.clear();
    method.localVariables = null;
    GeneratorAdapter code = new GeneratorAdapter(method, method.access, method.name, method.desc);
    Type record = (Type) site.bsmArgs[0];
    List<Handle> fields = Stream.of(site.bsmArgs).skip(2).map(Handle.class::cast).toList();
    if (site.name.equals("equals")) {
      compare(code, record, fields);
    } else {
      hash(code, record, fields);
    }
  }

  private static void compare(GeneratorAdapter code, Type record, List<Handle> fields) {
    Label same = new Label();
    Label different = new Label();
    code.loadThis();
    code.loadArg(0);
    code.ifCmp(OBJECT, GeneratorAdapter.EQ, same);
    code.loadArg(0);
    code.instanceOf(record);
    code.ifZCmp(GeneratorAdapter.EQ, different);
    for (Handle field : fields) {
      Type type = Type.getType(field.getDesc());
      code.loadThis();
      code.getField(record, field.getName(), type);
      code.loadArg(0);
      code.checkCast(record);
      code.getField(record, field.getName(), type);
      if (Conversions.isPrimitive(type)) {
        code.invokeStatic(
            Conversions.boxed(type), new Method("compare", Type.INT_TYPE, new Type[] {type, type}));
        code.ifZCmp(GeneratorAdapter.NE, different);
      } else {
        code.invokeStatic(
            Type.getType(Objects.class), Method.getMethod("boolean equals(Object, Object)"));
        code.ifZCmp(GeneratorAdapter.EQ, different);
      }
    }
    for (Label outcome : List.of(same, different)) {
      code.mark(outcome);
      code.getDelegate().visitFrame(Opcodes.F_SAME, 0, null, 0, null);
      code.push(outcome == same);
      code.returnValue();
    }
  }

  private static void hash(GeneratorAdapter code, Type record, List<Handle> fields) {
    code.push(0);
    for (Handle field : fields) {
      Type type = Type.getType(field.getDesc());
      code.push(31);
      code.math(GeneratorAdapter.MUL, Type.INT_TYPE);
      code.loadThis();
      code.getField(record, field.getName(), type);
      code.invokeStatic(
          Conversions.isPrimitive(type) ? Conversions.boxed(type) : Type.getType(Objects.class),
          new Method(
              "hashCode",
              Type.INT_TYPE,
              new Type[] {Conversions.isPrimitive(type) ? type : OBJECT}));
      code.math(GeneratorAdapter.ADD, Type.INT_TYPE);
    }
    code.returnValue();
  }
}
