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
      # Write here the repository that you have mazefuzz from, and a commit of it.
      - uses: OWNER/mazefuzz@main
        with:
          # On a pull request, only what the base branch got right fails the job.
          arguments: ${{ github.event_name == 'pull_request' && format('--against {0}', github.event.pull_request.base.sha) || '' }}
          out: reports
      - uses: actions/upload-artifact@v7
        if: failure()
        with:
          name: counterexamples
          path: |
            reports
            corpus
