# Copy this to .github/workflows/ in a repository that keeps its replays under
# replays/. Set the repository's variable RETAKE_IMAGE to an image that was built
# from deploy/docker/Dockerfile.
name: Replays

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  verify:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    container:
      image: ${{ vars.RETAKE_IMAGE }}
      options: --user 1001  # The owner of the runner's workspace.
    strategy:
      fail-fast: false
      matrix:
        shard: [0, 1, 2, 3]
    env:
      SHARD: ${{ strategy.job-index }}
      SHARDS: ${{ strategy.job-total }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: retake-replay verify replays --shard "$SHARD/$SHARDS" --json-file "shard-$SHARD.json"
      - uses: actions/upload-artifact@v5
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: shard-${{ matrix.shard }}.json
          overwrite: true

  # Make this the required check: it fails if a replay did, or if a shard left no report.
  merge:
    needs: verify
    if: ${{ always() }}  # GitHub counts a skipped check as passed.
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    container:
      image: ${{ vars.RETAKE_IMAGE }}
      options: --user 1001
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v5
        with:
          pattern: shard-*
          path: shards
          merge-multiple: true
      - run: retake-replay merge shards --junit junit.xml --html report.html --json-file report.json
      - uses: actions/upload-artifact@v5
        if: ${{ !cancelled() }}
        with:
          name: replay-report
          path: |
            junit.xml
            report.html
            report.json
          overwrite: true
