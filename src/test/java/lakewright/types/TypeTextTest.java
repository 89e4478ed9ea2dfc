package lakewright.types;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TypeTextTest {
  @Test
  void everyTypeAndFieldNameSurvivesTheRoundTrip() {
    for (DataType type : TypeExamples.random(1)) {
      assertThat(TypeText.read(type.toString())).isEqualTo(type);
    }
  }

  @Test
  void recordsKeepThisSpelling() {
    DataType type =
        new DataType.Struct(
            List.of(
                new DataType.Field("At", new DataType.Timestamp(DataType.Unit.MICROS, true)),
                new DataType.Field("5\" nail", new DataType.ListOf(new DataType.Decimal(9, 2)))));
    assertThat(TypeText.write(type))
        .isEqualTo("struct<At:timestamp(micros,utc),\"5\"\" nail\":list<decimal(9,2)>>");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "bigint",
        "list<",
        "list<int32,int32>",
        "map<int32>",
        "struct<\"a:int32>",
        "decimal(1)",
        "time(days)",
        "int32 x",
        "timestamp(micros,cet)"
      })
  void otherTextIsRefused(String text) {
    assertThatIllegalArgumentException().isThrownBy(() -> TypeText.read(text));
  }

  @Test
  void endlessNestingIsRefusedWithoutOverflowingTheStack() {
    assertThatIllegalArgumentException().isThrownBy(() -> TypeText.read("list<".repeat(100_000)));
    assertThat(TypeParser.parse("array<".repeat(100_000))).isEmpty();
  }
}
