# Selene's description of the globals that Neovim adds to Lua 5.1.
base: lua51
globals:
  vim:
    any: true
  assert:
    args:
      - type: any
      - type: any
        required: false
