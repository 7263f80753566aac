name: Checks

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    # The checks use Debian's own Python, browsers and Wine.
    container:
      image: debian:12
      options: --init --shm-size=2g
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git
      - uses: actions/checkout@v5
      - run: git config --global --add safe.directory "$PWD" && .ci/run
