# Lakewright compares these byte for byte, so a checkout must not change their line ends.
generated/** text eol=lf
specs/records/** text eol=lf
*.parquet binary
