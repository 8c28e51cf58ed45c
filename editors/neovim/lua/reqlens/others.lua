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

--- A change to another buffer that goes with one to the buffer being typed in. Each number is a
--- state of an undo tree.
---@class reqlens.Tie
---@field own integer that of the buffer being typed in, with its change
---@field other integer the other buffer
---@field before integer
---@field after integer

---@type table<integer, reqlens.Tie[]> by the buffer being typed in, oldest first
local ties = {}
---@type table<integer, integer> the state in which each of those buffers was last saved
local saved = {}

---@param buffer integer
---@return integer
local function state(buffer)
  return vim.api.nvim_buf_is_loaded(buffer) and vim.fn.undotree(buffer).seq_cur or -1
end

--- Takes a buffer from one state to another, unless the user has changed it meanwhile.
local function move(buffer, from, to)
  if state(buffer) == from then
    vim.api.nvim_buf_call(buffer, function()
      vim.cmd('silent undo ' .. to)
    end)
  end
end

--- Undoes and redoes the other buffers' changes with this one's.
---@param buffer integer
---@param now integer its state
local function follow(buffer, now)
  for tie in vim.iter(ties[buffer]):rev() do
    if now < tie.own then
      move(tie.other, tie.after, tie.before)
    end
  end
  for _, tie in ipairs(ties[buffer]) do
    if now == tie.own then
      move(tie.other, tie.before, tie.after)
    end
  end
end

---@param buffer integer
local function watch(buffer)
  local group = vim.api.nvim_create_augroup('reqlens.others.' .. buffer, {})
  vim.api.nvim_create_autocmd({ 'TextChanged', 'BufWritePost' }, {
    group = group,
    buffer = buffer,
    callback = function(event)
      follow(buffer, state(buffer))
      if event.event ~= 'BufWritePost' then
        return
      end
      saved[buffer] = state(buffer)
      for _, tie in ipairs(ties[buffer]) do
        if vim.list_contains({ tie.before, tie.after }, state(tie.other)) then
          M.save(tie.other)
        end
      end
    end,
  })
  -- `:edit!` and `:bdelete!` throw away what was not saved.
  vim.api.nvim_create_autocmd('BufUnload', {
    group = group,
    buffer = buffer,
    callback = function()
      follow(buffer, saved[buffer] or 0)
    end,
  })
end

--- Applies edits that belong to the current buffer's last change.
--- They are undone, discarded and saved with it.
---@param changes table<string, lsp.TextEdit[]> by URI
---@param client vim.lsp.Client
function M.edit(changes, client)
  local buffer = vim.api.nvim_get_current_buf()
  ties[buffer] = ties[buffer] or {}
  for uri, edits in pairs(changes) do
    local other = vim.uri_to_bufnr(uri)
    vim.fn.bufload(other)
    -- The server must have this text before the next key, and Neovim would attach it later.
    vim.lsp.buf_attach_client(other, client.id)
    local before = state(other)
    vim.api.nvim_buf_call(other, function()
      vim.cmd('let &l:undolevels = &l:undolevels') -- This starts a new step of undo.
    end)
    vim.lsp.util.apply_text_edits(edits, other, client.offset_encoding)
    table.insert(
      ties[buffer],
      { own = state(buffer), other = other, before = before, after = state(other) }
    )
  end
  watch(buffer)
end

return M
