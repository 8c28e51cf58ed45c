# Save as .github/workflows/requirements.yml. For OWNER/reqlens@COMMIT, name your copy of reqlens.
name: Requirements

on:
  pull_request:

permissions:
  contents: read
  pull-requests: write

# Two runs at once could each add a comment.
concurrency:
  group: requirements-${{ github.ref }}
  cancel-in-progress: true

jobs:
  review:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - uses: OWNER/reqlens@COMMIT
        with:
          max-increase: 40h
