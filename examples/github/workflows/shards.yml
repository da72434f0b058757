name: Evaluate in shards
on: workflow_dispatch
permissions:
  contents: read
jobs:
  shard:
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        command: [run, mutate]
        shard: [1, 2, 3, 4]
    env:
      NAME: ${{ matrix.command }}-${{ matrix.shard }}
      SHARD: ${{ matrix.shard }}/4
    steps:
      - uses: actions/checkout@v7
      - uses: ./.github/actions/plumbline
        with:
          source: ${{ vars.PLUMBLINE }}
      - uses: actions/cache/restore@v6
        with:
          path: runs/answers.jsonl
          key: shard-${{ env.NAME }}-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: shard-${{ env.NAME }}-
      - run: |
          if [ "$COMMAND" = run ]; then
            tea-evaluate run --shard "$SHARD"
          else
            tea-evaluate mutate prompt.md --shard "$SHARD"
          fi
        env:
          COMMAND: ${{ matrix.command }}
          JUDGE_BASE_URL: ${{ vars.JUDGE_BASE_URL }}
          JUDGE_MODEL: ${{ vars.JUDGE_MODEL }}
          JUDGE_API_KEY: ${{ secrets.JUDGE_API_KEY }}
      - if: always()
        uses: actions/cache/save@v6
        with:
          path: runs/answers.jsonl
          key: shard-${{ env.NAME }}-${{ github.run_id }}-${{ github.run_attempt }}
      - if: always()
        uses: actions/upload-artifact@v7
        with:
          name: shard-${{ env.NAME }}
          path: runs
          overwrite: true
  merge:
    needs: shard
    # Also after a failed shard, since GitHub counts a skipped job as passed.
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        command: [run, mutate]
    steps:
      - uses: actions/checkout@v7
      - uses: ./.github/actions/plumbline
        with:
          source: ${{ vars.PLUMBLINE }}
      - uses: actions/download-artifact@v8
        with:
          pattern: shard-${{ matrix.command }}-*
          path: ${{ runner.temp }}/shards
      # --minimum-score bears on mutation runs alone.
      - run: tea-evaluate merge "$RUNNER_TEMP/shards" --minimum-score 0.8 --report-dir "$RUNNER_TEMP/reports"
      - if: always()
        run: cat "$RUNNER_TEMP/reports/summary.md" >> "$GITHUB_STEP_SUMMARY"
      - if: always()
        uses: actions/upload-artifact@v7
        with:
          name: reports-${{ matrix.command }}
          path: ${{ runner.temp }}/reports
          overwrite: true
