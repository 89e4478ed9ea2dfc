package lakewright.sample;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import lakewright.types.DataType;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.converter.SchemaConverter;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;

/**
 * The top-level columns of one file.
 *
 * @param leaves how many column chunks each row group has
 */
record FileSchema(List<FileColumn> columns, int leaves) {
  /**
   * A top-level column.
   *
   * @param leaf the index of its first chunk in a row group
   */
  record FileColumn(String name, DataType type, int leaf, boolean optional) {}

  static FileSchema of(List<SchemaElement> elements) throws IOException {
    checkLimits(elements);
    List<FileColumn> columns = new ArrayList<>();
    Set<String> names = new HashSet<>();
    int leaves = 0;
    for (Type field : parse(elements).getFields()) {
      String name = field.getName();
      if (!names.add(name)) {
        throw new BadFile(BadFile.Kind.DUPLICATE_COLUMN, "has two columns named \"" + name + "\"");
      }
      boolean optional = field.isRepetition(Type.Repetition.OPTIONAL);
      columns.add(new FileColumn(name, ParquetTypes.of(field), leaves, optional));
      leaves += leaves(field);
    }
    return new FileSchema(columns, leaves);
  }

  /** Comes first, because Parquet's parser recurses as deep as the file asks. */
  private static void checkLimits(List<SchemaElement> elements) throws BadFile {
    if (elements.size() - 1 > Limits.FIELDS) {
      throw BadFile.beyondLimit("a schema", Limits.FIELDS, "fields");
    }
    Deque<Integer> childrenLeft = new ArrayDeque<>(List.of(1));
    for (SchemaElement element : elements) {
      if (childrenLeft.isEmpty()) {
        throw BadFile.damaged("its schema has fields that belong nowhere");
      }
      if (childrenLeft.size() - 1 > Limits.NESTING) {
        throw BadFile.beyondLimit("a schema", Limits.NESTING, "levels");
      }
      childrenLeft.push(childrenLeft.pop() - 1);
      childrenLeft.push(element.getNum_children());
      while (!childrenLeft.isEmpty() && childrenLeft.peek() <= 0) {
        childrenLeft.pop();
      }
    }
    if (!childrenLeft.isEmpty()) {
      throw BadFile.damaged("its schema ends early");
    }
  }

  private static MessageType parse(List<SchemaElement> elements) throws IOException {
    for (SchemaElement element : elements) {
      // Where the two annotations disagree, the parser would believe the older, coarser one.
      if (element.isSetLogicalType() && element.getLogicalType().isSet()) {
        element.unsetConverted_type();
      }
    }
    try {
      return SchemaConverter.convert(elements);
    } catch (IllegalArgumentException | IllegalStateException refused) {
      for (SchemaElement element : elements) {
        if (element.isSetType() && !isValid(element)) {
          ignoreAnnotation(element);
        }
      }
      return SchemaConverter.convert(elements);
    }
  }

  /** An annotation that does not suit its column is ignored, but a decimal would lose its scale. */
  private static void ignoreAnnotation(SchemaElement leaf) throws IOException {
    if (leaf.getConverted_type() == ConvertedType.DECIMAL
        || (leaf.isSetLogicalType() && leaf.getLogicalType().isSetDECIMAL())) {
      throw BadFile.damaged("\"" + leaf.getName() + "\" is a decimal that cannot exist");
    }
    if (!isValid(leaf.setLogicalType(null).setConverted_type(null))) {
      throw BadFile.damaged("\"" + leaf.getName() + "\" has no type");
    }
  }

  private static boolean isValid(SchemaElement leaf) {
    try {
      SchemaConverter.convert(List.of(new SchemaElement("root").setNum_children(1), leaf));
      return true;
    } catch (IllegalArgumentException | IllegalStateException refused) {
      return false;
    }
  }

  private static int leaves(Type field) {
    return field.isPrimitive()
        ? 1
        : field.asGroupType().getFields().stream().mapToInt(FileSchema::leaves).sum();
  }
}
