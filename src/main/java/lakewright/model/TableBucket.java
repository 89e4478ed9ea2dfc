package lakewright.model;

import java.util.List;

/** An S3 table bucket and the namespaces that we create in it. */
public record TableBucket(String name, boolean existing, List<String> namespaces) {}
