packages:
  - apps/*
  - packages/*
  - examples/evaluators/harness
  - examples/libraries

# Newer majors of several of these need Node 22.
catalog:
  "@modelcontextprotocol/client": 2.6.0
  "@modelcontextprotocol/core": 2.6.0
  # The previous generation, for tests alone.
  "@modelcontextprotocol/sdk": 1.32.3
  "@modelcontextprotocol/server": 2.6.0
  canonicalize: 4.0.0
  commander: 14.0.3
  csv-parse: 7.0.3
  p-limit: 7.3.3
  undici: 7.30.5
  yaml: 2.9.1
  # A range, so that a harness shares one zod with us and its schemas fit our types.
  zod: ^4.6.7

ignoredBuiltDependencies:
  - esbuild

# Otherwise a change of store aborts the install where there is no terminal to ask on.
confirmModulesPurge: false
