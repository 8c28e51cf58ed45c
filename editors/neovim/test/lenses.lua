local Editor = require('editor')
local tests = {}

local ADD_BRANCH = '/Postconditions<CR>O<C-u>    4a. The card is invalid: the system keeps it.'

tests['the lens and the status line follow an edited step'] = function()
  local editor = Editor.ready({
    settings = [[vim.o.statusline = "total=%{v:lua.require'reqlens'.status()}"]],
  })
  editor:sees('19.1 USP · 6.4 UCP')
  editor:sees('total=119 h (')
  editor:type('/Member confirms<CR>$i the reservation, the fine and the loan of the book')
  editor:type('<Esc>' .. ADD_BRANCH)
  assert(editor:hours_leave(93) > 93)
  editor:eventually('a higher total', function()
    return tonumber(editor:screen():match('total=(%d+)')) > 119
  end)
  editor:type('<Esc>:write<CR>')
  editor:agrees_with_command_line()
end

tests['a click on a lens shows the breakdown'] = function()
  local editor = Editor.ready()
  editor:type('G')
  editor:click(1, 5)
  editor:sees('main scenario  ')
end

tests["a click on the total shows the project's figures"] = function()
  local editor = Editor.ready()
  editor:type('G')
  editor:click(1, 60)
  editor:sees('Duration  ')
  assert(not editor:screen():find('main scenario  '))
end

tests['the total shows what a deleted use case took with it'] = function()
  local editor = Editor.ready()
  editor:type('ggdG:hide edit project.req<CR>')
  editor:sees('-119 h since main')
end

tests['grx shows the breakdown from inside a use case'] = function()
  local editor = Editor.ready()
  editor:type('Ggrx')
  editor:sees('main scenario  ')
end

tests['an edit in another window moves the lens'] = function()
  local editor = Editor.ready()
  editor:type('A <Esc>:split project.req<CR>/security<CR>$r0')
  assert(editor:hours_leave(93) < 93)
end

tests['typing an Actual moves the lens'] = function()
  local editor = Editor.ready()
  editor:type('Go<CR>Use case UC-4: Renew<CR>Size: average<CR>')
  local before = editor:eventually('both lenses', function()
    return select(2, editor:screen():gsub(' UCP', '')) == 2 and editor:hours()
  end)
  editor:type('Actual: 400 h')
  assert(editor:hours_leave(before) > before)
  editor:type('<Esc>:write<CR>')
  editor:agrees_with_command_line()
end

tests['saving the history moves the lens'] = function()
  local editor = Editor.start({
    prepare = function(new)
      local project = new:read('project.req'):gsub('\n', '\n  History: past.csv\n', 1)
      vim.fn.writefile(vim.split(project, '\n'), new.folder .. '/project.req')
      vim.fn.writefile({ 'name,ucp,hours', 'Shop,100,1000' }, new.folder .. '/past.csv')
    end,
  })
  editor:agrees_with_command_line()
  local before = editor:hours()
  editor:type(':split past.csv<CR>oDesk,100,4000<CR>Till,50,2100<Esc>:write<CR>')
  assert(editor:hours_leave(before) > before)
  editor:agrees_with_command_line()
end

tests['the change since main follows typing, commits and merges'] = function()
  local editor = Editor.ready()
  editor:type(ADD_BRANCH)
  editor:sees(' h since main')
  editor:type('<Esc>:write<CR>')
  editor:agrees_with_command_line()
  Editor.run({ 'git', 'commit', '--all', '--message', 'Keep invalid cards' }, editor.folder)
  editor:eventually('the difference', function()
    local added = tonumber(editor:screen():match('UCP · %+([%d.]+) h since main'))
    return added and math.abs(editor:hours() - added - 92.74) <= 1
  end)
  Editor.run({ 'git', 'branch', '--force', 'main' }, editor.folder)
  editor:eventually('no difference', function()
    return not editor:screen():find('since main')
  end)
end

tests['estimates can be diagnostics instead'] = function()
  local editor = Editor.start({ settings = "vim.g.reqlens = { display = 'diagnostic' }" })
  editor:eventually('a hint', function()
    return editor:lua('return vim.inspect(vim.diagnostic.get(0))'):find('93 h (', 1, true)
  end)
  assert(editor:hours() == nil)
end

return tests
