-- The user's settings, from `vim.g.reqlens`.
local M = {}

---@class reqlens.Config
---@field program? string
---@field display 'lens'|'diagnostic'|'both'
---@field since string
---@field format_on_save boolean
---@field format_on_type boolean
---@field inlay_hints boolean

---@type reqlens.Config
M.defaults = {
  display = 'lens',
  since = '',
  format_on_save = true,
  format_on_type = true,
  inlay_hints = true,
}

---@return reqlens.Config
function M.get()
  return vim.tbl_extend('force', M.defaults, type(vim.g.reqlens) == 'table' and vim.g.reqlens or {})
end

--- The chosen program, the one on the PATH, or the one that a plugin manager built in our checkout.
---@return string? path
---@return string? problem what is wrong and what to do, when there is no path
function M.program()
  local chosen = M.get().program
  local checkout = vim.fn.fnamemodify(debug.getinfo(1, 'S').source:sub(2), ':p:h:h:h:h:h')
  local built = checkout .. '/target/release/reqlens'
  for _, candidate in ipairs(chosen and { vim.fs.normalize(chosen) } or { 'reqlens', built }) do
    if vim.fn.executable(candidate) == 1 then
      return vim.fn.fnamemodify(vim.fn.exepath(candidate), ':p')
    end
  end
  if chosen then
    return nil, ('There is no program at %s. Correct `program` in vim.g.reqlens.'):format(chosen)
  end
  return nil, ('The program is not on the PATH. Run `cargo install --path %s`.'):format(checkout)
end

return M
