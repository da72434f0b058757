name: Benchmark
on: workflow_dispatch
permissions:
  contents: read
jobs:
  data:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: ./.github/actions/plumbline
        with:
          source: ${{ vars.PLUMBLINE }}
      # For your own corpus, use tib pack.
      - run: tib download --output data
      - uses: actions/upload-artifact@v7
        with:
          name: data
          path: data
  agent:
    needs: data
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v7
      - uses: ./.github/actions/plumbline
        with:
          source: ${{ vars.PLUMBLINE }}
      - uses: actions/download-artifact@v8
        with:
          name: data
          path: data
      - run: tib run --data data --command "python3 agent.py" --output out --shard ${{ matrix.shard }}/4
      - if: always()
        uses: actions/upload-artifact@v7
        with:
          name: submissions-${{ matrix.shard }}
          path: out
          overwrite: true
  judge:
    needs: agent
    # A task that the agent failed is scored as missing, so go on.
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v7
      - uses: ./.github/actions/plumbline
        with:
          source: ${{ vars.PLUMBLINE }}
      - uses: actions/download-artifact@v8
        with:
          path: in
      - run: tib merge in/submissions-* --data in/data --output submissions
      - uses: actions/cache/restore@v6
        with:
          path: out
          key: reviews-${{ matrix.shard }}-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: reviews-${{ matrix.shard }}-${{ github.run_id }}-
      - run: tib judge --data in/data --submissions submissions --output out --shard ${{ matrix.shard }}/4
        env:
          JUDGE_BASE_URL: ${{ vars.JUDGE_BASE_URL }}
          JUDGE_MODEL: ${{ vars.JUDGE_MODEL }}
          JUDGE_API_KEY: ${{ secrets.JUDGE_API_KEY }}
          JUDGE_AUDIT_SEED: ${{ secrets.JUDGE_AUDIT_SEED }}
      - if: always()
        uses: actions/cache/save@v6
        with:
          path: out
          key: reviews-${{ matrix.shard }}-${{ github.run_id }}-${{ github.run_attempt }}
      - if: always()
        uses: actions/upload-artifact@v7
        with:
          name: reviews-${{ matrix.shard }}
          path: out
          overwrite: true
  report:
    needs: judge
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: ./.github/actions/plumbline
        with:
          source: ${{ vars.PLUMBLINE }}
      - uses: actions/download-artifact@v8
        with:
          path: in
      - run: |
          tib merge in/submissions-* --data in/data --output submissions
          tib merge in/reviews-* --output reviews
          tib evaluate --data in/data --submissions submissions --reviews reviews --output report/report.json
          sed '/^## Findings$/,$d' report/report.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v7
        with:
          name: report
          path: report
          overwrite: true
