name: Balance

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  balance:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # a git: baseline needs the history
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: pip install .
      - name: Gate
        run: gcwsim check reports/balance.toml --out report
      - name: Reports
        if: ${{ !cancelled() }}
        run: |
          gcwsim report greece --out report/greece
          gcwsim report algeria --out report/algeria
      - name: Job summary
        if: ${{ !cancelled() }}
        run: cat report/check.md report/*/summary.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: balance-report
          path: report
