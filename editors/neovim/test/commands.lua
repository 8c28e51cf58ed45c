local Editor = require('editor')
local tests = {}

tests[':Reqlens estimate prints the project, from any folder'] = function()
  local editor = Editor.ready()
  editor:type(':cd /<CR>:Reqlens estimate --format csv<CR>')
  editor:holds('UC-3,Borrow a book')
  editor:type(':Reqlens explain UC-3<CR>')
  editor:holds('main scenario  ')
  editor:type('q')
  editor:eventually('one window', function()
    return editor:lua("return vim.fn.winnr('$') == 1")
  end)
end

tests[':Reqlens diff saves first and gives the reason'] = function()
  local editor = Editor.ready({ settings = 'vim.o.autowrite = true' })
  editor:type(':edit project.req<CR>/security<CR>$r3:Reqlens diff main<CR>')
  editor:holds('security 5 -> 3')
end

tests[':Reqlens import takes patterns and odd names'] = function()
  local editor = Editor.ready()
  editor:type(':Reqlens import *.md --out first<CR>')
  editor:type(':Reqlens import old\\ $(notes).md --out second<CR>')
  for _, folder in ipairs({ 'first', 'second' }) do
    editor:eventually('the use case in ' .. folder, function()
      local estimate = vim.system({ Editor.program, 'estimate', folder }, { cwd = editor.folder })
      return estimate:wait().stdout:find('Return a book')
    end)
  end
end

tests[':Reqlens import adds to the current project unless a folder is named'] = function()
  local editor = Editor.ready()
  editor:type(':Reqlens import *.md<CR>')
  editor:eventually('the use case in the project', function()
    return vim.fn.glob(vim.fn.fnameescape(editor.folder) .. '/old*.req') ~= ''
  end)
end

tests[':Reqlens report writes the page, also with another project inside'] = function()
  local editor = Editor.ready({
    prepare = function(new)
      vim.fn.mkdir(new.folder .. '/inner')
      vim.fn.writefile({ 'Use case: Pay', '  Size: simple' }, new.folder .. '/inner/project.req')
    end,
  })
  editor:type(':Reqlens report --out page.html<CR>')
  editor:sees('reqlens://')
  assert(editor:read('page.html'):find('Borrow a book'))
end

tests[':checkhealth finds the program, the server and a misspelt setting'] = function()
  local editor = Editor.ready({ settings = 'vim.g.reqlens = { snice = "dev" }' })
  editor:type(':checkhealth reqlens<CR>')
  editor:holds(Editor.program)
  editor:holds('The server is running')
  editor:holds('no setting `snice`')
end

tests['a missing program is named, with what to do'] = function()
  local editor = Editor.start({ settings = "vim.g.reqlens = { program = '/no/reqlens' }" })
  editor:eventually('the message', function()
    local messages = editor:lua("return vim.fn.execute('messages')")
    return messages:find('reqlens cannot start. There is no program at /no/reqlens. Correct')
  end)
end

return tests
