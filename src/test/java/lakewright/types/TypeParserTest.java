package lakewright.types;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TypeParserTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      BIGINT | int64 | 0 | false
      long | int64 | 0 | false
      int8 | int64 | 0 | false
      tinyint | int8 | 0 | false
      Double  Precision | double | 0 | false
      NUMERIC ( 12 , 2 ) | decimal(12,2) | 0 | false
      decimal(7) | decimal(7,0) | 0 | false
      varchar | string | 0 | false
      character varying(50) | string | 50 | false
      VARCHAR(MAX) | string | 65535 | false
      char(2) | string | 2 | true
      char | string | 1 | true
      varbyte(100000) | binary | 100000 | false
      timestamp with time zone | timestamp(micros,utc) | 0 | false
      super | json | 0 | false
      ARRAY<varchar(5)> | list<string> | 0 | false
      map<string, list<long>> | map<string,list<int64>> | 0 | false
      struct<Id: int, `a b`:real> | struct<Id:int32,"a b":float> | 0 | false
      """)
  void readsEachEnginesSpelling(String typed, String type, int length, boolean fixedWidth) {
    assertThat(TypeParser.parse(typed))
        .contains(new DeclaredType(TypeText.read(type), length, fixedWidth));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "bigin",
        "decimal",
        "decimal(12",
        "decimal(39,0)",
        "decimal(2,3)",
        "varchar(0)",
        "varchar(65536)",
        "varchar(99999999999)",
        "int(4)",
        "array<>",
        "set<int>",
        "struct<>",
        "int; drop table t"
      })
  void refusesTheRest(String typed) {
    assertThat(TypeParser.parse(typed)).isEmpty();
  }
}
