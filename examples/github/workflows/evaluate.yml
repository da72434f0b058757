name: Evaluate
on:
  pull_request:
  push:
    branches: [main]
permissions:
  contents: read
  pull-requests: write
jobs:
  evaluate:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: ./.github/actions/plumbline
        with:
          source: ${{ vars.PLUMBLINE }}
      - uses: actions/cache/restore@v6
        with:
          path: runs/answers.jsonl
          key: answers-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: answers-
      - run: tea-evaluate run --report-dir "$RUNNER_TEMP/reports"
        env:
          JUDGE_BASE_URL: ${{ vars.JUDGE_BASE_URL }}
          JUDGE_MODEL: ${{ vars.JUDGE_MODEL }}
          JUDGE_API_KEY: ${{ secrets.JUDGE_API_KEY }}
      - run: tea-evaluate compare
      - if: always()
        uses: actions/cache/save@v6
        with:
          path: runs/answers.jsonl
          key: answers-${{ github.run_id }}-${{ github.run_attempt }}
      - if: always()
        run: cat "$RUNNER_TEMP/reports/summary.md" >> "$GITHUB_STEP_SUMMARY"
      - if: always()
        uses: actions/upload-artifact@v7
        with:
          name: reports
          path: ${{ runner.temp }}/reports
      - name: Comment on the pull request
        if: ${{ !cancelled() && github.event.pull_request.head.repo.full_name == github.repository }}
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.pull_request.number }}
          SUMMARY: ${{ runner.temp }}/reports/summary.md
          # Each key has a comment of its own. In a job with several evaluations, add their names.
          KEY: ${{ github.workflow_ref }} ${{ github.job }} ${{ toJSON(matrix) }}
        run: |
          MARKER="<!-- plumbline $(printf %s "$KEY" | sha256sum | cut -c 1-16) -->"
          export MARKER
          issues="repos/$GITHUB_REPOSITORY/issues"
          ours='.[] | select(.user.login == "github-actions[bot]" and (.body | startswith(env.MARKER))) | .id'
          ids=$(gh api --paginate "$issues/$NUMBER/comments" --jq "$ours")
          read -r id <<< "$ids"
          # Without a summary, an earlier PASS must not stay.
          body=$(echo "$MARKER"; cat "$SUMMARY" || echo "The evaluation gave no result. See the job's log.")
          if [ -n "$id" ]; then
            gh api --silent --method PATCH "$issues/comments/$id" --field body=@- <<< "$body"
          else
            gh api --silent --method POST "$issues/$NUMBER/comments" --field body=@- <<< "$body"
          fi
