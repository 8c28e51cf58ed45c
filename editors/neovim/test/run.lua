-- REQLENS_BIN=path/to/reqlens nvim --clean -l editors/neovim/test/run.lua [WORDS OF A TEST'S NAME]
local folder = vim.fn.fnamemodify(debug.getinfo(1, 'S').source:sub(2), ':p:h')
package.path = folder .. '/?.lua;' .. package.path
local Editor = require('editor')

io.output():setvbuf('line')
local passed, failed = 0, 0
for _, file in ipairs({ 'highlighting', 'lenses', 'writing', 'sources', 'commands', 'installing' }) do
  for name, test in vim.spairs(require(file)) do
    if name:find(arg[1] or '', 1, true) then
      local ok, problem = pcall(function()
        test()
        for _, editor in ipairs(Editor.running) do
          editor:has_no_lua_error()
        end
      end)
      io.write(ok and 'ok    ' or 'FAIL  ', name, '\n', ok and '' or tostring(problem) .. '\n')
      passed, failed = passed + (ok and 1 or 0), failed + (ok and 0 or 1)
      while #Editor.running > 0 do
        table.remove(Editor.running):stop()
      end
    end
  end
end
io.write(('Neovim %s: %d passed, %d failed\n'):format(vim.version(), passed, failed))
vim.cmd.cquit({ count = (failed == 0 and passed > 0) and 0 or 1 })
