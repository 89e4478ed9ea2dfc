package lakewright.sample;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import lakewright.types.DataType;
import lakewright.types.DataType.Field;
import lakewright.types.DataType.ListOf;
import lakewright.types.DataType.MapOf;
import lakewright.types.DataType.Primitive;
import lakewright.types.DataType.Struct;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;

/** Turns a footer's flat list of schema elements into columns, old list and map layouts too. */
final class SchemaTree {
  /**
   * A top-level column.
   *
   * @param leaf the index of its first chunk in a row group
   */
  record FileColumn(String name, DataType type, int leaf, boolean optional) {}

  private record Node(SchemaElement element, List<Node> children) {
    boolean isRepeated() {
      return element.getRepetition_type() == FieldRepetitionType.REPEATED;
    }
  }

  private final List<SchemaElement> elements;
  private final List<FileColumn> columns = new ArrayList<>();
  private int next = 1;
  private int leaves;

  SchemaTree(List<SchemaElement> elements) throws BadFile {
    this.elements = elements;
    Set<String> names = new HashSet<>();
    for (int i = elements.get(0).getNum_children(); i > 0; i--) {
      int leaf = leaves;
      Node node = node(0);
      String name = node.element.getName();
      if (!names.add(name)) {
        throw new BadFile(BadFile.Kind.DUPLICATE_COLUMN, "has two columns named \"" + name + "\"");
      }
      boolean optional = node.element.getRepetition_type() == FieldRepetitionType.OPTIONAL;
      columns.add(new FileColumn(name, fieldType(node), leaf, optional));
    }
    if (next != elements.size()) {
      throw BadFile.damaged("its schema has fields that belong nowhere");
    }
  }

  List<FileColumn> columns() {
    return columns;
  }

  int leaves() {
    return leaves;
  }

  private Node node(int depth) throws BadFile {
    if (depth >= Limits.NESTING) {
      throw BadFile.beyondLimit("a schema", Limits.NESTING, "levels");
    }
    if (next == elements.size()) {
      throw BadFile.damaged("its schema ends early");
    }
    SchemaElement element = elements.get(next++);
    if (element.getNum_children() <= 0) {
      leaves += element.isSetType() ? 1 : 0;
      return new Node(element, List.of());
    }
    List<Node> children = new ArrayList<>();
    for (int i = element.getNum_children(); i > 0; i--) {
      children.add(node(depth + 1));
    }
    return new Node(element, children);
  }

  /** Outside a list or map, a repeated field is a list of itself. */
  private static DataType fieldType(Node node) throws BadFile {
    return node.isRepeated() ? new ListOf(valueType(node), true) : valueType(node);
  }

  private static DataType valueType(Node node) throws BadFile {
    if (node.children.isEmpty()
        && (node.element.isSetType() || !node.element.isSetNum_children())) {
      return LeafTypes.of(node.element);
    }
    LogicalType logical = node.element.getLogicalType();
    ConvertedType converted = node.element.getConverted_type();
    if (logical != null && logical.isSetVARIANT()) {
      return Primitive.VARIANT;
    }
    if (node.children.size() == 1 && node.children.get(0).isRepeated()) {
      Node repeated = node.children.get(0);
      if (converted == ConvertedType.LIST || (logical != null && logical.isSetLIST())) {
        return new ListOf(
            isElement(repeated, node) ? valueType(repeated) : valueType(repeated.children.get(0)));
      }
      boolean isMap =
          converted == ConvertedType.MAP
              || converted == ConvertedType.MAP_KEY_VALUE
              || (logical != null && logical.isSetMAP());
      if (isMap && repeated.children.size() == 2) {
        return new MapOf(fieldType(repeated.children.get(0)), fieldType(repeated.children.get(1)));
      }
      if (isMap && repeated.children.size() == 1) {
        return new ListOf(fieldType(repeated.children.get(0)));
      }
    }
    List<Field> fields = new ArrayList<>();
    for (Node child : node.children) {
      fields.add(new Field(child.element.getName(), fieldType(child)));
    }
    return new Struct(List.copyOf(fields));
  }

  /**
   * The format's rules for older lists, whose repeated field is the element and not its wrapper.
   */
  private static boolean isElement(Node repeated, Node list) {
    String name = repeated.element.getName();
    return repeated.children.size() != 1
        || repeated.children.get(0).isRepeated()
        || name.equals("array")
        || name.equals(list.element.getName() + "_tuple");
  }
}
