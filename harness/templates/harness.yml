name: Blueprint checks

on:
  push:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    outputs:
      publish: ${{ steps.pages.outputs.publish }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: '3.13'
      - name: Install
        run: pip install -r .github/harness-requirements.txt
      - name: Check that the catalogue is in step with the LaTeX
        run: |
          if grep -qs 'IMPORT_MARK' blueprint/*.yaml; then
            harness import --check .
          fi
      - uses: actions/cache/restore@v4
        with:
          path: .harness
          key: harness-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: harness-
      - name: Run the checks
        run: harness run
      - uses: actions/cache/save@v4
        if: ${{ !cancelled() && hashFiles('reports/results.json') != '' }}
        with:
          path: .harness
          key: harness-${{ github.run_id }}-${{ github.run_attempt }}
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() && hashFiles('reports/index.html') != '' }}
        with:
          name: harness-reports
          path: reports
      # A repository has one Pages site, and publishing replaces it. So this leaves the site alone
      # if another workflow publishes there; the reports are then in the artifact above.
      - name: Decide whether to publish
        id: pages
        if: >-
          ${{ !cancelled() && hashFiles('reports/index.html') != ''
          && github.event_name != 'pull_request'
          && github.ref == format('refs/heads/{0}', github.event.repository.default_branch) }}
        run: |
          if ! grep -rqE --exclude=harness.yml 'deploy-pages|docgen-action|gh-pages' .github/workflows; then
            echo 'publish=true' >> "$GITHUB_OUTPUT"
          fi
      - uses: actions/upload-pages-artifact@v4
        if: ${{ !cancelled() && steps.pages.outputs.publish == 'true' }}
        with:
          path: reports

  publish:
    needs: check
    if: ${{ !cancelled() && needs.check.outputs.publish == 'true' }}
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    concurrency: pages
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
