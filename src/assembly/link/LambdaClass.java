import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * One class for the lambdas of a source file that have the same interface, since each class takes
 * time to load. An instance holds the number of its lambda, and what that has captured.
 */
final class LambdaClass {
  private static final Type OBJECT = Type.getType(Object.class);
  private static final Method CONSTRUCTOR = Method.getMethod("void <init>()");

  final Type type;
  private final ClassNode host;
  private final Type contract;
  private final Method method;
  private final List<InvokeDynamicInsnNode> sites = new ArrayList<>();
  private final Set<Method> factories = new LinkedHashSet<>();

  LambdaClass(ClassNode host, InvokeDynamicInsnNode first) {
    this.host = host;
    contract = Type.getReturnType(first.desc);
    method = new Method(first.name, first.bsmArgs[0].toString());
    type =
        Type.getObjectType(
            host.name + "$$" + (host.nestMembers == null ? 0 : host.nestMembers.size()));
    // Members of a nest may call each other's private methods.
    host.visitNestMember(type.getInternalName());
  }

  /** Returns the code that makes the lambda from what it captures. */
  InsnList add(InvokeDynamicInsnNode site) {
    Stream<Type> captured =
        Stream.of(Type.getArgumentTypes(site.desc))
            .map(each -> Conversions.isPrimitive(each) ? each : OBJECT);
    Method make =
        new Method(
            "make",
            contract,
            Stream.concat(captured, Stream.of(Type.INT_TYPE)).toArray(Type[]::new));
    InsnList code = new InsnList();
    code.add(new IntInsnNode(Opcodes.SIPUSH, sites.size()));
    code.add(
        new MethodInsnNode(
            Opcodes.INVOKESTATIC, type.getInternalName(), make.getName(), make.getDescriptor()));
    sites.add(site);
    factories.add(make);
    return code;
  }

  byte[] toClass() {
    ClassWriter out = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    out.visit(
        host.version,
        ACC_FINAL | ACC_SYNTHETIC,
        type.getInternalName(),
        null,
        OBJECT.getInternalName(),
        new String[] {contract.getInternalName()});
    out.visitNestHost(host.name);
    out.visitField(0, "number", "I", null, null);
    int captures =
        sites.stream().mapToInt(site -> Type.getArgumentCount(site.desc)).max().orElse(0);
    for (int i = 0; i < captures; i++) {
      out.visitField(0, "captured" + i, OBJECT.getDescriptor(), null, null);
    }
    GeneratorAdapter code = new GeneratorAdapter(0, CONSTRUCTOR, null, null, out);
    code.loadThis();
    code.invokeConstructor(OBJECT, CONSTRUCTOR);
    code.returnValue();
    code.endMethod();
    factories.forEach(
        make -> writeFactory(new GeneratorAdapter(ACC_STATIC, make, null, null, out)));
    writeMethod(new GeneratorAdapter(ACC_PUBLIC, method, null, null, out));
    return out.toByteArray();
  }

  private void writeFactory(GeneratorAdapter code) {
    int captures = code.getArgumentTypes().length - 1;
    code.newInstance(type);
    code.dup();
    code.invokeConstructor(type, CONSTRUCTOR);
    for (int i = 0; i < captures; i++) {
      code.dup();
      code.loadArg(i);
      code.valueOf(code.getArgumentTypes()[i]);
      code.putField(type, "captured" + i, OBJECT);
    }
    code.dup();
    code.loadArg(captures);
    code.putField(type, "number", Type.INT_TYPE);
    code.returnValue();
    code.endMethod();
  }

  private void writeMethod(GeneratorAdapter code) {
    Label[] cases = Stream.generate(Label::new).limit(sites.size()).toArray(Label[]::new);
    code.loadThis();
    code.getField(type, "number", Type.INT_TYPE);
    code.visitTableSwitchInsn(0, cases.length - 1, cases[0], cases);
    for (int number = 0; number < cases.length; number++) {
      code.mark(cases[number]);
      code.getDelegate().visitFrame(Opcodes.F_SAME, 0, null, 0, null);
      writeCall(code, sites.get(number));
    }
    code.endMethod();
  }

  /** Follows the rules of {@link java.lang.invoke.LambdaMetafactory}. */
  private void writeCall(GeneratorAdapter code, InvokeDynamicInsnNode site) {
    Handle body = (Handle) site.bsmArgs[1];
    Type owner = Type.getObjectType(body.getOwner());
    List<Type> wanted = new ArrayList<>(List.of(Type.getArgumentTypes(body.getDesc())));
    Type result = Type.getReturnType(body.getDesc());
    int opcode =
        switch (body.getTag()) {
          case Opcodes.H_INVOKESTATIC -> Opcodes.INVOKESTATIC;
          case Opcodes.H_INVOKEVIRTUAL -> Opcodes.INVOKEVIRTUAL;
          case Opcodes.H_INVOKEINTERFACE -> Opcodes.INVOKEINTERFACE;
          case Opcodes.H_NEWINVOKESPECIAL -> Opcodes.INVOKESPECIAL;
          default -> throw new IllegalStateException("no rule for " + body);
        };
    if (opcode == Opcodes.INVOKESPECIAL) {
      code.newInstance(owner);
      code.dup();
      result = owner;
    } else if (opcode != Opcodes.INVOKESTATIC) {
      wanted.add(0, owner);
    }
    Type[] captured = Type.getArgumentTypes(site.desc);
    for (int i = 0; i < captured.length; i++) {
      code.loadThis();
      code.getField(type, "captured" + i, OBJECT);
      Conversions.convert(code, OBJECT, captured[i]);
    }
    Type[] declared = ((Type) site.bsmArgs[2]).getArgumentTypes();
    for (int i = 0; i < declared.length; i++) {
      code.loadArg(i);
      Conversions.convert(code, method.getArgumentTypes()[i], declared[i]);
      Type parameter = wanted.get(captured.length + i);
      if (Conversions.isPrimitive(declared[i]) || Conversions.isPrimitive(parameter)) {
        Conversions.convert(code, declared[i], parameter);
      }
    }
    code.visitMethodInsn(
        opcode, body.getOwner(), body.getName(), body.getDesc(), body.isInterface());
    if (!method.getReturnType().equals(Type.VOID_TYPE)) {
      Conversions.convert(code, result, method.getReturnType());
    }
    code.returnValue();
  }
}
