local Editor = require('editor')
local tests = {}

tests['Enter and o number the next step, however fast one types'] = function()
  local editor = Editor.ready()
  editor:type('/records the loan<CR>oThe Member leaves.<CR>The system rests.<Esc>')
  editor:holds('loan.\n    6. The Member leaves.\n    7. The system rests.\n  Alternatives:')
end

tests['a step put in the middle moves the later numbers, and Enter on it takes it back'] = function()
  local editor = Editor.ready()
  local before = editor:text()
  editor:type('/scans a book<CR>o')
  editor:holds('    2. \n    3. The system checks')
  editor:holds('3a4. Resume at step 4.')
  editor:type('<CR><Esc>dd')
  editor:holds(before)
end

tests['a use case typed with no indentation or numbers comes out laid out'] = function()
  local editor = Editor.ready()
  editor:type('Go<CR><CR>Use case UC-4: Renew<CR>Main scenario:<CR>The Member asks.<CR><CR>')
  editor:type('Exceptions:<CR>1a. No loan.<CR>Use case ends.<CR>Release: 2<Esc>')
  editor:holds([[
lent.

Use case UC-4: Renew
  Main scenario:
    1. The Member asks.
  Exceptions:
    1a. No loan.
      1a1. Use case ends.
  Release: 2]])
end

tests['numbering and formatting can be turned off'] = function()
  local editor = Editor.ready({
    settings = 'vim.g.reqlens = { format_on_type = false, format_on_save = false }',
  })
  editor:type('/Release<CR>0d^/records the loan<CR>A<CR>Wrapped.<Esc>:write<CR>')
  editor:eventually('the text as typed', function()
    return editor:read('loans.req'):find('\nRelease.*loan.\n    Wrapped.\n')
  end)
end

tests['saving formats the file'] = function()
  local editor = Editor.ready()
  local formatted = editor:read('loans.req'):gsub('1%.0', '2.0')
  editor:type(':%left<CR>:%s/1\\.0/2.0/<CR>:write<CR>')
  editor:eventually('the formatted file', function()
    return editor:read('loans.req') == formatted
  end)
end

tests['rename reaches the glossary and the prose'] = function()
  local editor = Editor.ready()
  editor:type('/Member scans<CR>grn')
  editor:eventually('the prompt', function()
    return editor:call('nvim_get_mode').mode == 'c'
      and editor:lua('return vim.fn.getcmdline()') == 'Member'
  end)
  editor:type('<C-u>Patron<CR>')
  editor:holds("the Patron's fines")
  editor:type(':wall<CR>')
  editor:eventually('the glossary', function()
    return editor:read('project.req'):find('Actor: Patron')
  end)
end

tests['a quick fix corrects a label'] = function()
  local editor = Editor.ready({
    settings = 'vim.ui.select = function(items, _, choose) choose(items[1]) end',
  })
  editor:type(':%s/Preconditions/Precondtions/<CR>')
  editor:eventually('a diagnostic', function()
    return editor:lua("return #vim.diagnostic.get(0, { lnum = vim.fn.line('.') - 1 }) > 0")
  end)
  editor:type('gra')
  editor:holds('  Preconditions:')
end

return tests
