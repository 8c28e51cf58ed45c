# Save as .github/workflows/requirements.yml. For OWNER/reqlens@COMMIT, name your copy of reqlens.
name: Requirements

on:
  pull_request:
  # Pull requests share the program that a run on the main branch has built.
  push:
    branches: [main]

permissions:
  contents: read
  pull-requests: write

# Two runs at once could each add a comment.
concurrency:
  group: requirements-${{ github.event.pull_request.number || github.sha }}
  cancel-in-progress: true

jobs:
  review:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          # Where requirements or the history are kept so:
          # lfs: true
          # submodules: recursive
      - uses: OWNER/reqlens@COMMIT
        with:
          max-increase: 40h
