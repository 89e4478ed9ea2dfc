import java.lang.invoke.MethodType;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;

/** The conversions that Java applies between a lambda's interface and its body. */
final class Conversions {
  private Conversions() {}

  /** Converts the value on top of the stack. */
  static void convert(GeneratorAdapter code, Type from, Type to) {
    if (isPrimitive(from) && isPrimitive(to)) {
      code.cast(from, to);
    } else if (isPrimitive(from)) {
      code.valueOf(from);
    } else if (isPrimitive(to) && from.equals(boxed(Type.CHAR_TYPE))) {
      code.unbox(Type.CHAR_TYPE);
      code.cast(Type.CHAR_TYPE, to);
    } else if (isPrimitive(to)) {
      code.unbox(to);
    } else if (!from.equals(to)) {
      code.checkCast(to);
    }
  }

  static boolean isPrimitive(Type type) {
    return type.getSort() < Type.ARRAY;
  }

  static Type boxed(Type primitive) {
    return Type.getType(
        MethodType.fromMethodDescriptorString("()" + primitive, null).wrap().returnType());
  }
}
