package lakewright.diff;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import lakewright.model.Deployment;
import lakewright.records.Records;
import lakewright.spec.Specs;

/**
 * A project as one commit has it.
 *
 * @param committed the records as they were read, which is all that an account can have got
 * @param next the records as generate would write them
 * @param files renders one deployment, and gives the content by path; empty while there are errors
 */
public record Version(
    Specs specs,
    List<Deployment> deployments,
    Records committed,
    Records next,
    Optional<Function<Deployment, Map<String, ByteBuffer>>> files) {}
