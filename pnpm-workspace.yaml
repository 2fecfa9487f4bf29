packages:
  - packages/*
  - demos
  - parity
  - bench
ignoredBuiltDependencies:
  - esbuild
