SELECT '{{from}}' AS day
