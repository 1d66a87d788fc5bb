name: mazes

on: [push, pull_request]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - name: Install mazefuzz
        env:
          # Write here the git URL that you cloned mazefuzz from. A pull request from a fork
          # is given neither secrets nor repository variables.
          MAZEFUZZ_URL: https://example.com/mazefuzz.git
        run: pip install "mazefuzz[pytest] @ git+$MAZEFUZZ_URL"
      - name: Replay the corpus and fuzz
        run: pytest --mazefuzz
      - name: Compare with the base branch
        if: ${{ !cancelled() && github.event_name == 'pull_request' }}
        env:
          BASE: ${{ github.event.pull_request.base.sha }}
        run: mazefuzz check --against "$BASE" --budget 20 --out reports
      - name: Show the summary
        if: ${{ !cancelled() && hashFiles('reports/summary.md') != '' }}
        run: cat reports/summary.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v7
        if: failure()
        with:
          name: counterexamples
          path: |
            reports
            corpus
