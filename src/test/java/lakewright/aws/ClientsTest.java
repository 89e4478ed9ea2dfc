package lakewright.aws;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import software.amazon.awssdk.auth.credentials.ProfileCredentialsProvider;
import software.amazon.awssdk.profiles.ProfileFile;

class ClientsTest {
  @Test
  void explainsMissingCredentialsInOneLine() {
    ProfileFile withoutKeys =
        ProfileFile.builder()
            .type(ProfileFile.Type.CONFIGURATION)
            .content("[default]\nregion = us-east-1\n")
            .build();

    assertThatThrownBy(
            () ->
                Clients.credentials(
                    ProfileCredentialsProvider.builder().profileFile(withoutKeys)::build))
        .isInstanceOf(AwsFailure.class)
        .hasMessageStartingWith("no AWS credentials were found. Set AWS_PROFILE")
        .hasMessageNotContaining("\n");
  }
}
