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
---@param typed string a character that is now in the buffer, before the cursor
function M.format_after(typed)
  -- Given 0 for the buffer, Neovim would send the request ahead of the edits that it still holds.
  local buffer = vim.api.nvim_get_current_buf()
  local client = vim.lsp.get_clients({ name = 'reqlens', bufnr = buffer })[1]
  -- Enter may have chosen a completion instead.
  local is_in_buffer = typed ~= '\n' or vim.fn.line('$') == lines_before + 1
  -- A space matters only after a marker such as `3.` or `-`.
  local is_in_prose = typed == ' '
    and vim.fn.getline('.'):sub(1, vim.fn.col('.') - 1):find('[%w,] $')
  if not (client and is_in_buffer and vim.fn.mode() == 'i') or is_in_prose then
    return
  end
  local params = vim.lsp.util.make_position_params(0, client.offset_encoding) --[[@as table]]
  params.ch = typed
  ---@diagnostic disable-next-line: param-type-mismatch (the method is our own)
  local reply = client:request_sync('reqlens/typed', params, PATIENCE_MS, buffer)
  local help = reply and reply.result
  if not (help and help.edits[1]) then
    return
  end
  local lines_below = vim.fn.line('$') - vim.fn.line('.')
  local bytes_after = vim.fn.col('$') - vim.fn.col('.')
  vim.lsp.util.apply_text_edits(help.edits, buffer, client.offset_encoding)
  local line = vim.fn.line('$') - lines_below
  vim.api.nvim_win_set_cursor(0, { line, math.max(0, #vim.fn.getline(line) - bytes_after) })
  if type(help.elsewhere) == 'table' then
    require('reqlens.others').edit(help.elsewhere, client)
  end
end

--- Runs `format_after` right after the key in hand. It is no mapping, so it hides none of the user's.
---@param typed string
local function format_after_key(typed)
  if config.get().format_on_type then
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
    format_after_key(typed)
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
      if OPENERS[last_key] and vim.v.count <= 1 then
        format_after_key('\n')
      end
    end,
  })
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
