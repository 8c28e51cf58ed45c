-- A real Neovim in a child process, driven by keys and read from its screen.
local Editor = {}
Editor.__index = Editor

local PATIENCE_MS = tonumber(vim.env.PATIENCE_MS) or 30000

Editor.repository = vim.fn.fnamemodify(debug.getinfo(1, 'S').source:sub(2), ':p:h:h:h:h')
Editor.program = assert(vim.env.REQLENS_BIN, 'Set REQLENS_BIN to a built reqlens.')
Editor.running = {}

function Editor.run(command, cwd)
  local result = vim.system(command, { cwd = cwd }):wait()
  assert(result.code == 0, result.stderr)
  return result.stdout
end

--- `file` is opened. `init` is the user's init.lua. `prepare` gets the editor before it starts.
function Editor.start(options)
  options = options or {}
  local home = vim.fn.tempname()
  local self = setmetatable({ home = home, folder = home .. '/my project #1' }, Editor)
  Editor.run({ Editor.repository .. '/editors/test-project', self.folder })
  if options.prepare then
    options.prepare(self)
  end
  local init = options.init or ('vim.opt.runtimepath:prepend(%q)'):format(Editor.repository)
  vim.fn.writefile(
    { 'vim.o.lines, vim.o.columns = 50, 150', options.settings or '', init },
    home .. '/init.lua'
  )
  local env = { PATH = vim.fs.dirname(Editor.program) .. ':' .. vim.env.PATH }
  for _, kind in ipairs({ 'CONFIG', 'DATA', 'STATE', 'CACHE' }) do
    env['XDG_' .. kind .. '_HOME'] = home .. '/' .. kind:lower()
  end
  local command = {
    vim.v.progpath,
    '--embed',
    '--headless',
    '-n',
    '-u',
    home .. '/init.lua',
    options.file or 'loans.req',
  }
  self.channel = vim.fn.jobstart(command, { rpc = true, cwd = self.folder, env = env })
  table.insert(Editor.running, self)
  return self
end

--- Starts, and waits for the worked example's estimate.
function Editor.ready(options)
  local self = Editor.start(options)
  self:sees('93 h (')
  return self
end

function Editor:stop()
  vim.fn.jobstop(self.channel)
  vim.fn.jobwait({ self.channel }, PATIENCE_MS)
end

---@return any
function Editor:call(...)
  return vim.rpcrequest(self.channel, ...)
end

function Editor:type(keys)
  self:call('nvim_input', keys)
end

function Editor:click(row, column)
  for _, action in ipairs({ 'press', 'release' }) do
    self:call('nvim_input_mouse', 'left', action, '', 0, row - 1, column - 1)
  end
end

function Editor:lua(code, ...)
  -- A request would wait for ever behind "Press ENTER".
  if self:call('nvim_get_mode').mode == 'r' then
    self:type('<CR>')
  end
  return self:call('nvim_exec_lua', code, { ... })
end

function Editor:screen()
  return self:lua([[
    vim.cmd.redraw()
    local rows = {}
    for row = 1, vim.o.lines do
      local cells = {}
      for column = 1, vim.o.columns do
        cells[column] = vim.fn.screenstring(row, column)
      end
      rows[row] = table.concat(cells):gsub('%s+$', '')
    end
    return table.concat(rows, '\n')
  ]])
end

function Editor:text()
  return self:lua([[return table.concat(vim.fn.getline(1, '$'), '\n')]])
end

function Editor:read(file)
  return table.concat(vim.fn.readfile(self.folder .. '/' .. file), '\n')
end

--- Polls until `holds` gives a value, and returns it.
function Editor:eventually(what, holds)
  local deadline = vim.uv.hrtime() + PATIENCE_MS * 1e6
  while vim.uv.hrtime() < deadline do
    local value = holds()
    if value then
      return value
    end
    vim.wait(30)
  end
  local messages = self:lua([[return vim.fn.execute('messages')]])
  error(('never saw %s\n%s\n%s'):format(what, self:screen():gsub('\n~', ''), messages), 0)
end

function Editor:has_no_lua_error()
  local messages = self:lua([[return vim.fn.execute('messages')]])
  assert(not messages:find('stack traceback'), messages)
end

function Editor:sees(text)
  self:eventually(text, function()
    return self:screen():find(text, 1, true)
  end)
end

function Editor:holds(text)
  self:eventually(text .. ' in the buffer', function()
    return self:text():find(text, 1, true)
  end)
end

--- The hours on the screen row above UC-3.
function Editor:hours()
  return tonumber(self:screen():match('(%d+) h %([^\n]*USP[^\n]*\n[^\n]*Use case UC%-3'))
end

function Editor:hours_leave(old)
  return self:eventually('other hours than ' .. old, function()
    local hours = self:hours()
    return hours ~= old and hours
  end)
end

--- Waits until the lens says what the command line says of the saved files.
function Editor:agrees_with_command_line()
  self:eventually("the command line's hours", function()
    local json = Editor.run({ Editor.program, 'estimate', '--format', 'json' }, self.folder)
    local hours = vim.json.decode(json).projects[1].use_cases[1].hours.estimate
    return self:hours() == math.floor(hours + 0.5)
  end)
end

return Editor
