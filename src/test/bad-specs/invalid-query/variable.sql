SELECT a FROM ${env}.t
