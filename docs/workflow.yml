# Copy this to .github/workflows/site.yml, and fill in YOSE_REPOSITORY and YOSE_VERSION below.
# Under Settings → Pages, set the source to "GitHub Actions".
name: Site

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

env:
  YOSE_REPOSITORY: "" # the address of yose's repository on GitHub, starting with https://
  YOSE_VERSION: "" # the release to download: the number that `yose --version` prints on your machine
  SITE: . # the folder that holds content/

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # the diff needs the base
          submodules: recursive
      - name: Download yose
        working-directory: ${{ runner.temp }}
        run: |
          : "${YOSE_REPOSITORY:?fill it in at the top of this workflow}" "${YOSE_VERSION:?fill it in at the top of this workflow}"
          version="${YOSE_VERSION#v}"
          release="${YOSE_REPOSITORY%/}/releases/download/v$version"
          name="yose-$version-x86_64-unknown-linux-gnu"
          curl --fail --silent --show-error --location --retry 3 --remote-name-all "$release/$name.tar.gz" "$release/SHA256SUMS"
          sha256sum --check --ignore-missing SHA256SUMS
          tar -xzf "$name.tar.gz"
          echo "$PWD/$name" >> "$GITHUB_PATH"
      - name: Check every number, and the snapshot
        run: yose check "$SITE" --strict --locked --format github
      - name: Say what changed
        if: ${{ !cancelled() && github.event_name == 'pull_request' }}
        # What is checked out is the pull request merged into its target. The first parent is that target as it is now.
        run: yose diff "$SITE" --base "$(git rev-parse HEAD^1)" --html "$RUNNER_TEMP/review.html" >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() && github.event_name == 'pull_request' }}
        with:
          name: review
          path: ${{ runner.temp }}/review.html
      - name: Build
        if: github.event_name == 'push'
        run: yose build "$SITE" --strict --out "$RUNNER_TEMP/public"
      - uses: actions/upload-pages-artifact@v5
        if: github.event_name == 'push'
        with:
          path: ${{ runner.temp }}/public
          include-hidden-files: true # static/ may hold such files, as in .well-known/

  publish:
    if: github.event_name == 'push'
    needs: check
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - uses: actions/deploy-pages@v5
        id: pages
