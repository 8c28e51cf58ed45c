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
  local titles = {} ---@type table<integer, string[][]>
  for _, lens in ipairs(lenses) do
    local row = lens.range.start.line
    local title = (titles[row] and ' | ' or '') .. lens.command.title
    titles[row] = vim.list_extend(titles[row] or {}, { { title, 'reqEstimate' } })
  end
  vim.api.nvim_buf_clear_namespace(buffer, namespace, 0, -1)
  for row, row_titles in pairs(titles) do
    vim.api.nvim_buf_set_extmark(buffer, namespace, row, 0, {
      virt_lines = { row_titles },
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

--- Shows how the figures of a row's block arise.
---@param row integer counted from 0
---@param of? string `project` for those of the whole project
function M.show_breakdown(row, of)
  local buffer = vim.api.nvim_get_current_buf()
  local client = vim.lsp.get_clients({ name = 'reqlens', bufnr = buffer })[1]
  if not client then
    return
  end
  local mark = vim.api.nvim_buf_get_extmarks(0, namespace, { row, -1 }, 0, { limit = 1 })[1]
  local line = (mark and mark[2] or row) + 1
  vim.cmd("normal! m'")
  vim.fn.cursor(line, #vim.fn.getline(line):match('^%s*') + 1)
  local params =
    { textDocument = vim.lsp.util.make_text_document_params(buffer), line = row, of = of }
  ---@diagnostic disable-next-line: param-type-mismatch (the method is our own)
  client:request('reqlens/breakdown', params, function(_, found)
    if found and vim.api.nvim_get_current_buf() == buffer then
      -- With the hover's id, `K` enters the window.
      local options =
        { focus_id = 'textDocument/hover', border = vim.o.winborder == '' and 'rounded' or nil }
      vim.lsp.util.open_floating_preview(vim.split(found.value, '\n'), found.kind, options)
    end
  end, buffer)
end

--- The lens under the mouse.
---@return integer? row
---@return boolean? is_total
local function clicked_lens()
  local mouse = vim.fn.getmousepos()
  if mouse.winid ~= vim.api.nvim_get_current_win() then
    return nil
  end
  local first, last = { vim.fn.line('w0') - 1, 0 }, { vim.fn.line('w$') - 1, -1 }
  local column = mouse.wincol - vim.fn.getwininfo(mouse.winid)[1].textoff
  for _, mark in
    ipairs(vim.api.nvim_buf_get_extmarks(0, namespace, first, last, { details = true }))
  do
    if vim.fn.screenpos(mouse.winid, mark[2] + 1, 1).row == mouse.screenrow + 1 then
      -- Where two share a row, the second is the total.
      local own, total = unpack(mark[4].virt_lines[1])
      return mark[2], total and column > vim.fn.strdisplaywidth(own[1])
    end
  end
end

---@param buffer integer
local function map_keys(buffer)
  vim.keymap.set({ 'n', 'i' }, '<LeftRelease>', function()
    local row, is_total = clicked_lens()
    local show = "<Cmd>lua require('reqlens.lenses').show_breakdown(%d, %s)<CR>"
    return '<LeftRelease>' .. (row and show:format(row, is_total and "'project'" or 'nil') or '')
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
