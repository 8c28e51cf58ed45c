-- Indents and numbers a new line, and formats on save.
local M = {}

local config = require('reqlens.config')

local namespace = vim.api.nvim_create_namespace('reqlens.typing')
local TIMEOUT_MS = 2000
--- Keys wait their turn meanwhile, so a busy machine loses none. CTRL-C ends the wait.
local PATIENCE_MS = 30000
local TRIGGERS = { ['\r'] = '\n', ['\n'] = '\n', [':'] = ':', ['：'] = '：', [' '] = ' ' }
local OPENERS = { o = true, O = true }

---@type string the key that Neovim handled last
local last_key = ''
---@type integer the buffer's length before that key
local lines_before = 0
---@type integer? the first line that was opened and has had no help yet
local unhelped_line
---@type { line: integer, text: string }? where Enter has last put a marker and no text
local empty_item

--- For 'indentexpr': one level deeper below a block's first line or a label with no value.
---@return integer
function M.indent()
  local above = vim.fn.prevnonblank(vim.v.lnum - 1)
  local text = vim.fn.getline(above)
  local opens = vim.fn.match(text, [[\v\c^%(%(use case|work)>[^:]*|project):|^\s*\a[^:]*:\s*$]])
    >= 0
  local is_blank = not vim.fn.getline(vim.v.lnum):find('%S')
  if not is_blank and vim.fn.mode() ~= 'i' then
    return -1 -- Indentation carries meaning, so `=` leaves written lines alone.
  end
  return math.max(0, vim.fn.indent(above)) + (opens and vim.fn.shiftwidth() or 0)
end

--- Waits for the server, so that the next key lands behind its edits however fast it is typed.
---@param typed { ch: string?, from: lsp.Position? } the key before the cursor, or where several start
---@return boolean is_changed
local function ask(typed)
  -- Given 0 for the buffer, Neovim would send the request ahead of the edits that it still holds.
  local buffer = vim.api.nvim_get_current_buf()
  local client = vim.lsp.get_clients({ name = 'reqlens', bufnr = buffer })[1]
  if not client then
    return false
  end
  local cursor = vim.lsp.util.make_position_params(0, client.offset_encoding)
  local params = vim.tbl_extend('error', cursor, typed)
  ---@diagnostic disable-next-line: param-type-mismatch (the method is our own)
  local reply = client:request_sync('reqlens/typed', params, PATIENCE_MS, buffer)
  local help = reply and reply.result
  if not (help and help.edits[1]) then
    return false
  end
  local lines_below = vim.fn.line('$') - vim.fn.line('.')
  local bytes_after = vim.fn.col('$') - vim.fn.col('.')
  vim.lsp.util.apply_text_edits(help.edits, buffer, client.offset_encoding)
  local line = vim.fn.line('$') - lines_below
  vim.api.nvim_win_set_cursor(0, { line, math.max(0, #vim.fn.getline(line) - bytes_after) })
  if type(help.elsewhere) == 'table' then
    require('reqlens.others').edit(help.elsewhere, client)
  end
  return true
end

--- Without the space at its end, which Neovim may take off as Insert mode ends.
local function cursor_line()
  return { line = vim.fn.line('.'), text = vim.trim(vim.fn.getline('.')) }
end

---@param typed string a character that is now in the buffer, before the cursor
function M.format_after(typed)
  unhelped_line = nil
  -- Enter may have chosen a completion instead.
  local is_in_buffer = typed ~= '\n' or vim.fn.line('$') == lines_before + 1
  -- A space matters only after a marker such as `3.`, `3.1` or `-`.
  local is_in_prose = typed == ' '
    and vim.fn.getline('.'):sub(1, vim.fn.col('.') - 1):find('[%a,] $')
  if not is_in_buffer or is_in_prose or vim.fn.mode() ~= 'i' then
    return
  end
  if ask({ ch = typed }) and typed == '\n' and vim.fn.getline('.'):find('%S $') then
    local is_empty = vim.fn.col('.') == vim.fn.col('$')
    empty_item = is_empty and cursor_line() or nil
  end
end

--- A count or `.` types all of its lines before any help can come.
local function help_repeated_lines()
  local first = unhelped_line
  unhelped_line = nil
  if first and first > 1 and first <= vim.fn.line('.') and vim.fn.getline('.'):find('%S') then
    -- A position past the end of its line stands for that end.
    ask({ from = { line = first - 2, character = #vim.fn.getline(first - 1) } })
  end
end

--- As Vim takes back an indent that nothing was typed after, so `o<Esc>` leaves a blank line.
local function take_back_empty_item()
  if vim.deep_equal(empty_item, cursor_line()) and vim.fn.mode(true) == 'n' then
    local line = vim.fn.line('.')
    vim.fn.append(line, '')
    vim.api.nvim_win_set_cursor(0, { line + 1, 0 })
    if not ask({ ch = '\n' }) then
      vim.cmd.delete('_')
    end
  end
  empty_item = nil
end

--- Runs `format_after` right after the key in hand. It is no mapping, so it hides none of the user's.
---@param typed string
---@param opened_line integer?
local function format_after_key(typed, opened_line)
  if config.get().format_on_type then
    unhelped_line = unhelped_line or opened_line
    local command = "<Cmd>lua require('reqlens.typing').format_after(vim.fn.nr2char(%d))<CR>"
    vim.api.nvim_feedkeys(vim.keycode(command:format(vim.fn.char2nr(typed))), 'in', false)
  end
end

---@param key string
local function on_key(key)
  if vim.bo.filetype ~= 'req' or vim.fn.mode() == 'c' then
    return
  end
  local typed = vim.fn.mode() == 'i' and TRIGGERS[key]
  if typed or OPENERS[key] then
    lines_before = vim.fn.line('$')
  end
  last_key = key
  if typed then
    format_after_key(typed, typed == '\n' and vim.fn.line('.') + 1 or nil)
  end
end

---@param client vim.lsp.Client
---@param buffer integer
---@param group integer the buffer's autocommand group
function M.attach(client, buffer, group)
  if vim.lsp.on_type_formatting then
    vim.lsp.on_type_formatting.enable(false, { client_id = client.id })
  end
  vim.on_key(on_key, namespace)
  vim.api.nvim_create_autocmd('InsertEnter', {
    group = group,
    buffer = buffer,
    callback = function()
      if OPENERS[last_key] then
        format_after_key('\n', vim.fn.line('.'))
      end
    end,
  })
  for event, callback in pairs({
    InsertLeavePre = help_repeated_lines,
    InsertLeave = take_back_empty_item,
  }) do
    vim.api.nvim_create_autocmd(event, { group = group, buffer = buffer, callback = callback })
  end
  vim.api.nvim_create_autocmd('BufWritePre', {
    group = group,
    buffer = buffer,
    callback = function()
      if config.get().format_on_save then
        vim.lsp.buf.format({ bufnr = buffer, id = client.id, timeout_ms = TIMEOUT_MS })
      end
    end,
  })
end

return M
