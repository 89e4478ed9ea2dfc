package lakewright.types;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TypeOverrideTest {
  private static TypeOverride check(String inFiles, String wanted) {
    return TypeOverride.check(TypeText.read(inFiles), TypeParser.parse(wanted).orElseThrow());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      int32 | bigint | int32 | int64 | false
      int32 | double | int32 | double | false
      int64 | decimal(19,0) | int64 | decimal(19,0) | false
      decimal(9,2,int32) | decimal(12,3) | decimal(9,2,int32) | decimal(12,3) | false
      binary | varchar(9) | string | string | false
      string | super | string | json | false
      list<int32> | super | list<int32> | list<int32> | false
      null | date | date | date | true
      list<null> | array<string> | list<string> | list<string> | true
      uint32 | bigint | int64 | int64 | true
      timestamp(nanos) | bigint | int64 | int64 | true
      timestamp(millis,utc) | timestamp | timestamp(millis) | timestamp(micros) | false
      int96 | timestamptz | int96 | timestamp(micros,utc) | false
      struct<A:int32,b:binary> | struct<b:string,a:long> | struct<A:int32,b:string> | struct<A:int64,b:string> | false
      map<binary,float> | map<string,double> | map<string,float> | map<string,double> | false
      conflict<a:binary,b:string> | string | string | string | false
      """)
  void acceptsWhatLosesNothing(
      String inFiles, String wanted, String read, String stored, boolean caveat) {
    TypeOverride result = check(inFiles, wanted);
    assertThat(result.refusal()).isNull();
    assertThat(result.read()).hasToString(read);
    assertThat(result.stored()).hasToString(stored);
    assertThat(result.caveat() != null).isEqualTo(caveat);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      double | float | the files hold double
      int64 | float | the files hold int64
      int64 | double | the files hold int64
      int32 | float | the files hold int32
      int64 | int | the files hold int64
      int64 | decimal(18,0) | the files hold int64
      uint8 | tinyint | the files hold uint8
      uint64 | bigint | the files hold uint64
      decimal(12,2) | decimal(12,3) | the files hold decimal(12,2)
      string | date | the files hold string
      int32 | super | super cannot
      timestamp(micros) | date | the files hold timestamp
      timestamp(nanos) | timestamp | nanoseconds
      list<int64> | array<int> | the files hold int64
      list<int64> | string | the files hold list
      struct<a:int32,b:int32> | struct<a:int> | leaves out the field "b"
      struct<a:int32> | struct<a:int,b:int> | more fields
      conflict<a:int32,b:int64> | bigint | int32 in a but int64 in b
      """)
  void refusesTheRest(String inFiles, String wanted, String why) {
    assertThat(check(inFiles, wanted).refusal()).contains(why);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      uint16 | int32 | true
      int8 | uint64 | false
      uint64 | decimal(20,0) | true
      uint64 | decimal(19,0) | false
      float | double | true
      enum | string | true
      string | json | false
      uuid | binary | true
      date | timestamp(micros) | true
      timestamp(millis) | timestamp(micros) | true
      timestamp(micros) | timestamp(millis) | false
      timestamp(micros) | timestamp(nanos) | false
      timestamp(micros) | timestamp(micros,utc) | false
      decimal(9,2) | decimal(9,2,int32) | true
      struct<a:int32> | struct<b:date,a:int64> | true
      struct<a:int32,b:date> | struct<a:int32> | false
      map<string,list<int16>> | map<string,list<int32>> | true
      """)
  void wideningKeepsEveryValue(String from, String to, boolean safe) {
    assertThat(Widening.isSafe(TypeText.read(from), TypeText.read(to))).isEqualTo(safe);
  }
}
