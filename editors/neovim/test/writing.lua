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

--- Types keys into the worked example, and waits for each text.
local function typing(keys, ...)
  local texts = { ... }
  return function()
    local editor = Editor.ready()
    editor:type(keys)
    for _, text in ipairs(texts) do
      editor:holds(text)
    end
  end
end

tests['a marker of your own replaces the one from Enter'] = typing(
  '/records the loan<CR>o6. The Member leaves.<Esc>Go- It is sent.<Esc>/Resume at<CR>o2c. No card.<CR>2c1. Go on.',
  'loan.\n    6. The Member leaves.\n',
  'lent.\n    - It is sent.',
  '\n    2c. No card.\n      2c1. Go on.\n'
)

tests['a label or a header after a list loses the marker and moves out'] = typing(
  'GoPriority: high<CR><CR>Use case UC-4: Renew<CR>Preconditions:<CR>It is lent.<CR>Main scenario:<CR>Go on.<CR>Use case UC-5: Pay',
  'lent.\n  Priority: high\n\nUse case UC-4: Renew\n  Preconditions:\n    - It is lent.\n  Main scenario:\n    1. Go on.\nUse case UC-5: Pay'
)

tests['Enter after the label numbers a first step'] = typing(
  '/Main scenario<CR>A<CR>The Member comes.',
  'scenario:\n    1. The Member comes.\n    2. The Member scans',
  '3a4. Resume at step 4.'
)

tests['Enter after a number pushes the step down'] = typing(
  '/The system checks<CR>i<CR>Then ',
  '    2. \n    3. Then The system checks',
  '3a4. Resume at step 4.'
)

tests['Enter between two sentences makes two steps'] =
  typing('/scans a book<CR>A It beeps.<Esc>FIi<CR>', '\n    2. It beeps.\n    3. The system checks')

tests['a sentence typed in front of a step leaves the references with that step'] = typing(
  '/The system checks<CR>iThe system beeps. <CR><Esc>0iThe Member waits.<CR>The Member signs.<CR>',
  '    2. The system beeps.\n    3. The Member waits.\n    4. The Member signs.\n    5. The system checks',
  '5a4. Resume at step 6.'
)

tests['lines from a count and from a repeat are numbered'] = typing(
  '/scans a book<CR>2oIt beeps.<Esc>oIt blinks.<Esc>.',
  '    2. It beeps.\n    3. It beeps.\n    4. It blinks.\n    5. It blinks.\n    6. The system checks',
  '6a4. Resume at step 7.'
)

tests['a step that is left empty goes again'] = typing(
  '/scans a book<CR>o<Esc>jA Twice.<Esc>',
  '\n    2. The system checks',
  ' Twice.\n    3. The system shows',
  '2a4. Resume at step 3.'
)

tests['a bullet that is left empty goes again'] =
  typing('Go<Esc>iPriority: high<Esc>', 'lent.\n  Priority: high')

tests['a detail and a note take no number'] = typing(
  '/scans a book<CR>o1.1 It beeps.<CR>Note: twice.<Esc>',
  '\n    1.1 It beeps.\n    Note: twice.\n    2. The system checks'
)

tests['O opens a numbered step'] = typing(
  '/The system shows the due<CR>OThe Member waits.',
  '    3. The Member waits.\n    4. The system shows',
  '2a4. Resume at step 4.'
)

tests['a branch whose step is emptied is reported'] = function()
  local editor = Editor.ready()
  editor:type('/The system checks<CR>C<CR><Esc>')
  editor:holds('    3. The system shows')
  editor:eventually('the error', function()
    return editor
      :lua('return vim.inspect(vim.diagnostic.get(0))')
      :find('no step `2` for this branch')
  end)
end

tests['Renumber asks which of two steps is meant'] = function()
  local editor = Editor.ready({
    settings = 'vim.ui.select = function(items, _, choose) vim.g.asked = #items choose(items[2]) end',
  })
  editor:type(
    ":call append(search('scans a book'), '    2. The Member waits.')<CR>/The system checks<CR>"
  )
  editor:eventually('a diagnostic', function()
    return editor:lua("return #vim.diagnostic.get(0, { lnum = vim.fn.line('.') - 1 }) > 0")
  end)
  editor:type('gra')
  editor:holds('    3. The system checks')
  editor:holds('3a. The Member has an unpaid fine.')
end

tests['references in another file follow, and are undone, discarded and saved with the step'] = function()
  local other = 'Use case UC-4: Renew\n  Main scenario:\n    1. The Member does steps %s of UC-3.'
  local editor = Editor.ready({
    prepare = function(new)
      vim.fn.writefile(vim.split(other:format('1, 2 and 4'), '\n'), new.folder .. '/more.req')
    end,
  })
  editor:type('/scans a book<CR>oIt beeps.<CR>It blinks.<Esc>:write<CR>')
  editor:eventually('the new numbers', function()
    return editor:read('more.req') == other:format('1, 4 and 6')
  end)
  editor:type('u:write<CR>')
  editor:eventually('the old numbers', function()
    return editor:read('more.req') == other:format('1, 2 and 4')
  end)
  editor:type('/scans a book<CR>oIt beeps.<Esc>:edit!<CR>:write<CR>:edit more.req<CR>')
  editor:holds(other:format('1, 2 and 4'))
  assert(editor:read('more.req') == other:format('1, 2 and 4'))
end

tests['no number is lost while the server gets no time'] = function()
  local editor = Editor.ready()
  local server = editor:lua('return vim.api.nvim_get_proc_children(vim.fn.getpid())')[1]
  vim.uv.kill(server, 'sigstop')
  editor:type('/records the loan<CR>oThe Member leaves.<CR>The system rests.<CR>Priority: high')
  vim.wait(3000)
  vim.uv.kill(server, 'sigcont')
  editor:holds('    6. The Member leaves.\n    7. The system rests.\n  Priority: high\n')
end

tests['a name enters the glossary in the singular, and the glossary is saved'] = function()
  local editor = Editor.ready({
    settings = 'vim.ui.select = function(items, _, choose) choose(items[1]) end',
  })
  editor:type('/Actors<CR>A, Clerks<Esc>gra')
  editor:eventually('the entry', function()
    return (editor:read('project.req') .. '\n'):find('Actor: Clerk\n')
  end)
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
