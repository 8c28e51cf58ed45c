# The first two build reqlens from this repository. The `-installed` ones use the one on the PATH.
- id: reqlens-check
  name: reqlens check
  description: Find mistakes in .req files and their sources
  entry: reqlens check
  language: python
  # An edit or a deletion can break a file that the commit does not touch.
  always_run: true
  pass_filenames: false

- id: reqlens-fmt
  name: reqlens fmt
  description: Format .req files
  entry: reqlens fmt
  language: python
  files: (?i)\.req$
  require_serial: true

- id: reqlens-check-installed
  name: reqlens check
  description: Find mistakes in .req files and their sources
  entry: reqlens check
  language: system
  always_run: true
  pass_filenames: false

- id: reqlens-fmt-installed
  name: reqlens fmt
  description: Format .req files
  entry: reqlens fmt
  language: system
  files: (?i)\.req$
  require_serial: true
