name: Tiers
on:
  pull_request:
  schedule:
    - cron: "17 3 * * *"
permissions:
  contents: read
jobs:
  tier:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: ./.github/actions/plumbline
        with:
          source: ${{ vars.PLUMBLINE }}
      - run: tea-evaluate ci --tier "$TIER" --report-dir "$RUNNER_TEMP/reports"
        env:
          TIER: ${{ github.event_name == 'schedule' && 'scheduled' || 'pr' }}
          JUDGE_BASE_URL: ${{ vars.JUDGE_BASE_URL }}
          JUDGE_MODEL: ${{ vars.JUDGE_MODEL }}
          JUDGE_API_KEY: ${{ secrets.JUDGE_API_KEY }}
      - if: always()
        run: cat "$RUNNER_TEMP/reports/summary.md" >> "$GITHUB_STEP_SUMMARY"
      - if: always()
        uses: actions/upload-artifact@v7
        with:
          name: reports
          # The pages alone: the folders also hold held-out records.
          path: runs/*/report.html
