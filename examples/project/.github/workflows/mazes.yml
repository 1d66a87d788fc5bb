name: mazes

on: [push, pull_request]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Install mazefuzz
        env:
          # A repository variable: the git URL that you cloned mazefuzz from.
          MAZEFUZZ_URL: ${{ vars.MAZEFUZZ_URL }}
        run: pip install pytest "git+$MAZEFUZZ_URL"
      - name: Replay the corpus and fuzz
        run: pytest --mazefuzz
      - name: Compare with the base branch
        if: ${{ !cancelled() && github.event_name == 'pull_request' }}
        run: mazefuzz check --against "origin/$GITHUB_BASE_REF" --budget 20 --out reports
      - name: Show the summary
        if: ${{ !cancelled() && hashFiles('reports/summary.md') != '' }}
        run: cat reports/summary.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: counterexamples
          path: |
            reports
            corpus
