SELECT '${env}' AS environment
