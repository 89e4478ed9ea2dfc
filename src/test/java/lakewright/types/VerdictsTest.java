package lakewright.types;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.yaml.snakeyaml.Yaml;

class VerdictsTest {
  private static final List<Function<DataType, Verdict>> ENGINES =
      List.of(
          AthenaTypes::of,
          IcebergTypes::of,
          type -> CopyTypes.of(type, 256),
          type -> SpectrumTypes.of(type, 256, true));

  @Test
  void everyRefusalHasAReasonAndASettingThatSettlesIt() {
    int retyped = 0;
    for (DataType type : TypeExamples.random(2)) {
      for (Function<DataType, Verdict> engine : ENGINES) {
        Verdict verdict = engine.apply(type);
        assertThat(verdict.note().isEmpty())
            .isEqualTo(verdict.fit() == Verdict.Fit.EXACT && !verdict.isUnconfirmed());
        if (verdict.isSupported() || verdict.setting().equals("skip: true")) {
          continue;
        }
        Map<String, String> setting = new Yaml().load("{" + verdict.setting() + "}");
        TypeOverride settled =
            TypeOverride.check(type, TypeParser.parse(setting.get("type")).orElseThrow());
        assertThat(settled.refusal()).isNull();
        assertThat(engine.apply(settled.read()).isSupported()).isTrue();
        retyped++;
      }
    }
    assertThat(retyped).isGreaterThan(100);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "timestamp(nanos)",
        "list<timestamp(nanos,utc)>",
        "map<string,struct<at:timestamp(nanos)>>"
      })
  void nanosecondsNeverReachRedshiftAsTimestamps(String text) {
    DataType type = TypeText.read(text);
    assertThat(CopyTypes.of(type, 256).isSupported()).isFalse();
    assertThat(SpectrumTypes.of(type, 256, false).isSupported()).isFalse();
    assertThat(AthenaTypes.of(type).type()).contains("bigint").doesNotContain("timestamp");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "struct<\"zip-code\":int32>",
        "list<struct<a:int32,A:int32>>",
        "map<list<int32>,int32>",
        "struct<a:repeated<int32>>"
      })
  void whatGlueCannotSpellStillLoadsAsSuper(String text) {
    DataType type = TypeText.read(text);
    assertThat(AthenaTypes.of(type).setting()).isEqualTo("skip: true");
    assertThat(CopyTypes.of(type, 256).type()).isEqualTo("SUPER");
  }

  @Test
  void binaryAndTextHaveTheirOwnLimitsInRedshift() {
    assertThat(SpectrumTypes.of(DataType.Primitive.BINARY, 256, true).isSupported()).isFalse();
    assertThat(CopyTypes.of(DataType.Primitive.BINARY, 70_000).type()).isEqualTo("VARBYTE(70000)");
    assertThat(CopyTypes.of(DataType.Primitive.STRING, 70_000).isSupported()).isFalse();
  }

  @ParameterizedTest
  @CsvSource({
    "-1,65535",
    "0,256",
    "128,256",
    "129,1024",
    "400,1024",
    "513,4096",
    "8192,16384",
    "8193,65535",
    "9999999999,65535"
  })
  void lengthsLeaveRoomInCoarseSteps(long longest, int length) {
    assertThat(Lengths.forLongest(longest)).isEqualTo(length);
  }
}
