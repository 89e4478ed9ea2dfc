# Names and comments that each language would otherwise act on.
defaults: {database: sales}
datasets:
  quoting:
    location: s3://acme-lake/it's here/
    comment: >
      Ends in a backslash,
      after two lines \
    columns:
      say "hi": {type: bigint, comment: "it's \"quoted\""}
      tick`tock: {type: bigint, comment: "${var.x} and $${y}"}
      "%{ if x }": {type: bigint}
      a;--b: {type: bigint, comment: "; DROP TABLE x; --"}
      größe: {type: bigint}
      no: {type: boolean}
    redshift: {load: replace, sort_key: a;--b}
  system:
    location: s3://acme-lake/system/
    sample: samples/awkward/system.parquet
    columns:
      camelcase: {redshift_name: camel_case, encode: lzo}
    redshift: {load: replace, owner: "IAMR:Loader"}
  reordered:
    location: s3://acme-lake/reordered/
    sample: samples/awkward/reordered
    redshift: {load: replace}
