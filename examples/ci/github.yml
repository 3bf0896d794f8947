# Copy to .github/workflows/opconform.yml. opconform.yaml names your specs, backends and baseline.
# Set the repository variable OPCONFORM_GIT_URL to opconform's repository: https://HOST/PATH.git@TAG_OR_COMMIT
name: opconform

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  OPCONFORM_GIT_URL: ${{ vars.OPCONFORM_GIT_URL }}

jobs:
  shard:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3]
    env:
      SHARD: ${{ matrix.shard }}
      SHARDS: ${{ strategy.job-total }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Install opconform
        run: pip install "opconform @ git+${OPCONFORM_GIT_URL:?set this repository variable}"
      - name: Run this shard
        # Status 1 is a verdict on a part, and the gate gives the one on the whole. Status 2 is a broken set-up.
        run: opconform run --shard "$SHARD/$SHARDS" --json "shards/$SHARD.json" || test $? -eq 1
      - uses: actions/upload-artifact@v5
        with:
          name: shard-${{ matrix.shard }}
          path: shards/
          if-no-files-found: error
          overwrite: true

  # Make this job the required check. It runs even if a shard broke, because a skipped check counts as passed.
  gate:
    needs: shard
    if: ${{ always() }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Install opconform
        run: pip install "opconform @ git+${OPCONFORM_GIT_URL:?set this repository variable}"
      - uses: actions/download-artifact@v6
        with:
          pattern: shard-*
          path: shards
          merge-multiple: true
      - name: Judge the whole run
        run: opconform merge shards/*.json --junit opconform-report/junit.xml --markdown opconform-report/summary.md
      - name: Write the job summary
        if: ${{ !cancelled() }}
        run: if [ -f opconform-report/summary.md ]; then cat opconform-report/summary.md >> "$GITHUB_STEP_SUMMARY"; fi
      - uses: actions/upload-artifact@v5
        if: ${{ !cancelled() }}
        with:
          name: opconform-report
          path: opconform-report/
          overwrite: true
