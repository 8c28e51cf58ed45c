-- `:Reqlens`. It runs the program with no shell, so file names stay plain text.
local M = {}

local config = require('reqlens.config')

--- These run in the current project's folder. The others take paths from Neovim's own folder.
local ON_PROJECT = { 'check', 'diff', 'estimate', 'explain', 'trend' }
local NAMES = { 'breakdown', 'import', 'init', 'report', unpack(ON_PROJECT) }
table.sort(NAMES)

---@param message string
local function complain(message)
  vim.notify('reqlens: ' .. message, vim.log.levels.ERROR)
end

--- Shows text in the one output window, which `q` closes.
---@param name string
---@param text string
local function show(name, text)
  local buffer = vim.api.nvim_create_buf(false, true)
  local lines = vim.split(text, '\r?\n', { trimempty = true })
  vim.api.nvim_buf_set_lines(buffer, 0, -1, true, lines)
  for _, window in ipairs(vim.api.nvim_tabpage_list_wins(0)) do
    if vim.b[vim.api.nvim_win_get_buf(window)].reqlens_output then
      pcall(vim.api.nvim_win_close, window, true) -- The last window cannot be closed.
    end
  end
  local height = math.min(#lines + 1, math.floor(vim.o.lines * 0.6))
  local window = vim.api.nvim_open_win(buffer, true, { split = 'below', win = -1, height = height })
  vim.api.nvim_buf_set_name(buffer, ('reqlens://%d/%s'):format(buffer, name))
  vim.b[buffer].reqlens_output = true
  vim.bo[buffer].modifiable, vim.bo[buffer].bufhidden = false, 'wipe'
  vim.wo[window][0].wrap = false
  vim.keymap.set('n', 'q', '<Cmd>quit<CR>', { buffer = buffer })
end

--- The program reads files from disk. Returns false if the user would rather not go on.
---@return boolean
local function save_changes()
  local changed = vim.tbl_filter(function(info)
    return vim.bo[info.bufnr].filetype == 'req' and info.name ~= '' or info.variables.reqlens_root
  end, vim.fn.getbufinfo({ bufmodified = 1 }))
  if #changed == 0 then
    return true
  end
  local question = 'The figures come from saved files. Save the changed ones first?'
  local writes_anyway = vim.o.autowrite or vim.o.autowriteall
  local answer = writes_anyway and 1 or vim.fn.confirm(question, '&Yes\n&No\n&Cancel')
  for _, info in ipairs(answer == 1 and changed or {}) do
    vim.api.nvim_buf_call(info.bufnr, vim.cmd.update)
  end
  return answer == 1 or answer == 2
end

--- The current project's folder. From the output window, that of the window before it.
---@return string
local function project_folder()
  local buffer = vim.b.reqlens_output and vim.fn.winbufnr(vim.fn.winnr('#')) or 0
  return require('reqlens.server').root(math.max(buffer, 0))
end

--- Expands `%`, `~` and wildcards, as a file argument of any Ex command would.
---@param args string[]
---@return string[]
local function expand_paths(args)
  return vim
    .iter(args)
    :map(function(arg)
      if arg == '%' then
        return { vim.fn.expand('%') }
      end
      -- glob() hands backticks to the shell.
      local is_pattern = not vim.uv.fs_stat(arg) and arg:find('[*?]') and not arg:find("[`{'$]")
      local found = is_pattern and vim.fn.glob(arg, true, true) or {}
      return #found > 0 and found or { (arg:gsub('^~/', vim.fs.normalize('~') .. '/')) }
    end)
    :flatten()
    :totable()
end

---@param arg string
---@return boolean
local function names_folder(arg)
  return vim.startswith(arg, '--out')
end

---@param args string[] a command's name and its arguments
function M.run(args)
  local name = args[1]
  local program, problem = config.program()
  if not vim.list_contains(NAMES, name) then
    return complain(('There is no command %s. Try %s.'):format(name, table.concat(NAMES, ', ')))
  elseif name == 'breakdown' then
    return require('reqlens.lenses').show_breakdown(vim.fn.line('.') - 1)
  elseif not program then
    return complain(problem --[[@as string]])
  elseif name ~= 'import' and name ~= 'init' and not save_changes() then
    return
  end
  local is_on_project = vim.list_contains(ON_PROJECT, name)
  local command = { program, unpack(is_on_project and args or expand_paths(args)) }
  if name == 'report' then
    table.insert(command, project_folder())
  elseif name == 'import' and not vim.iter(args):any(names_folder) then
    table.insert(command, 3, '--out=' .. project_folder())
  elseif name == 'diff' then
    table.insert(command, 3, '--project=.')
  end
  local options = { cwd = is_on_project and project_folder() or nil, env = { NO_COLOR = '1' } }
  vim.system(
    command,
    options,
    vim.schedule_wrap(function(result)
      show(name, result.stdout .. '\n' .. result.stderr)
      vim.cmd.checktime()
    end)
  )
end

---@param lead string the word being completed
---@param line string
---@return string[]
function M.complete(lead, line)
  if line:match('^%s*%S+%s+%S*$') then
    return vim.tbl_filter(function(name)
      return vim.startswith(name, lead)
    end, NAMES)
  end
  return vim.tbl_map(function(file)
    return vim.fn.escape(file, ' \\')
  end, vim.fn.getcompletion(lead, 'file'))
end

return M
