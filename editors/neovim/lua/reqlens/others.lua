-- Files that an edit changes besides the one that is being typed in.
local M = {}

---@param buffer integer
function M.save(buffer)
  if vim.api.nvim_buf_is_loaded(buffer) then
    vim.api.nvim_buf_call(buffer, function()
      vim.cmd('silent update')
    end)
  end
end

return M
