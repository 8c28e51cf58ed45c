-- Draws the estimates above their use cases.
--
-- Neovim's own lenses go stale: 0.11 has no refresh request, and 0.12.2 ignores it once a buffer
-- has been edited. Neither answers the mouse.
local M = {}

local namespace = vim.api.nvim_create_namespace('reqlens.lenses')

---@type table<integer, integer> by buffer: the number of its newest request
local newest = {}

--- A line above the first one shows only in a window that is scrolled to it.
---@param buffer integer
local function reveal_top(buffer)
  for _, window in ipairs(vim.fn.win_findbuf(buffer)) do
    vim.api.nvim_win_call(window, function()
      if vim.fn.line('w0') == 1 then
        vim.fn.winrestview({ topfill = 1 })
      end
    end)
  end
end

---@param buffer integer
---@param lenses lsp.CodeLens[]
local function draw(buffer, lenses)
  local titles = {} ---@type table<integer, string[]>
  for _, lens in ipairs(lenses) do
    local row = lens.range.start.line
    titles[row] = vim.list_extend(titles[row] or {}, { lens.command.title })
  end
  vim.api.nvim_buf_clear_namespace(buffer, namespace, 0, -1)
  for row, row_titles in pairs(titles) do
    vim.api.nvim_buf_set_extmark(buffer, namespace, row, 0, {
      virt_lines = { { { table.concat(row_titles, ' | '), 'reqEstimate' } } },
      virt_lines_above = true,
      strict = false,
    })
  end
  if titles[0] then
    reveal_top(buffer)
  end
end

---@param client vim.lsp.Client
---@param buffer integer
local function refresh(client, buffer)
  local request = (newest[buffer] or 0) + 1
  newest[buffer] = request
  local params = { textDocument = vim.lsp.util.make_text_document_params(buffer) }
  client:request('textDocument/codeLens', params, function(problem, lenses)
    if not problem and newest[buffer] == request and vim.api.nvim_buf_is_loaded(buffer) then
      draw(buffer, lenses or {})
    end
  end, buffer)
end

---@param client vim.lsp.Client
function M.refresh_all(client)
  for buffer in pairs(client.attached_buffers) do
    refresh(client, buffer)
  end
end

--- Shows the breakdown of a row's block, which is the hover of the block's first line.
---@param row integer counted from 0
function M.show_breakdown(row)
  local mark = vim.api.nvim_buf_get_extmarks(0, namespace, { row, -1 }, 0, { limit = 1 })[1]
  local line = (mark and mark[2] or row) + 1
  vim.cmd("normal! m'")
  vim.fn.cursor(line, #vim.fn.getline(line):match('^%s*') + 1)
  -- Once the cursor has moved, since a move closes the hover.
  vim.schedule(function()
    vim.lsp.buf.hover({ border = vim.o.winborder == '' and 'rounded' or nil })
  end)
end

--- The row whose lens is under the mouse.
---@return integer?
local function clicked_row()
  local mouse = vim.fn.getmousepos()
  if mouse.winid ~= vim.api.nvim_get_current_win() then
    return nil
  end
  local first, last = { vim.fn.line('w0') - 1, 0 }, { vim.fn.line('w$') - 1, -1 }
  for _, mark in ipairs(vim.api.nvim_buf_get_extmarks(0, namespace, first, last, {})) do
    if vim.fn.screenpos(mouse.winid, mark[2] + 1, 1).row == mouse.screenrow + 1 then
      return mark[2]
    end
  end
end

---@param buffer integer
local function map_keys(buffer)
  vim.keymap.set({ 'n', 'i' }, '<LeftRelease>', function()
    local row = clicked_row()
    local show = "<Cmd>lua require('reqlens.lenses').show_breakdown(%d)<CR>"
    return '<LeftRelease>' .. (row and show:format(row) or '')
  end, { buffer = buffer, expr = true, desc = 'Show the breakdown of a clicked estimate' })
  vim.keymap.set('n', 'grx', '<Cmd>Reqlens breakdown<CR>', { buffer = buffer })
end

---@param client vim.lsp.Client
---@param buffer integer
---@param group integer the buffer's autocommand group
function M.attach(client, buffer, group)
  if vim.lsp.codelens.enable then
    vim.lsp.codelens.enable(false, { client_id = client.id })
  end
  vim.api.nvim_create_autocmd({ 'TextChanged', 'TextChangedI', 'BufEnter' }, {
    group = group,
    buffer = buffer,
    callback = function()
      refresh(client, buffer)
    end,
  })
  vim.api.nvim_create_autocmd('LspDetach', {
    group = group,
    buffer = buffer,
    callback = function(event)
      if event.data.client_id == client.id then
        newest[buffer] = nil
        vim.api.nvim_buf_clear_namespace(buffer, namespace, 0, -1)
        vim.api.nvim_clear_autocmds({ group = group })
      end
    end,
  })
  map_keys(buffer)
  refresh(client, buffer)
end

return M
