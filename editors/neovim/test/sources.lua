local Editor = require('editor')
local tests = {}

local RETURN = {
  '# Returns',
  '',
  '## Use case UC-8: Return a book',
  '**Actors:** Member',
  '',
  '**Main flow**',
  '1. The *Member* hands in a book.',
  '2. The system closes the loan.',
  '',
  '**Extensions**',
  '- 9a. The book is damaged.',
}

--- The project lies in `spec`, and its source beside it in `docs`.
local function start(file)
  return Editor.start({
    file = file,
    settings = [[vim.o.statusline = "total=%{v:lua.require'reqlens'.status()};"]],
    prepare = function(editor)
      Editor.run({ 'mkdir', 'spec', 'docs' }, editor.folder)
      Editor.run({ 'rm', 'project.req', 'loans.req' }, editor.folder)
      vim.fn.writefile(
        { 'Project: Desk', '  Sources: ../docs' },
        editor.folder .. '/spec/project.req'
      )
      vim.fn.writefile(RETURN, editor.folder .. '/docs/returns.md')
      vim.fn.writefile(RETURN, editor.folder .. '/README.md')
    end,
  })
end

local function hours(editor)
  return tonumber(editor:screen():match('(%d+) h %([^\n]*USP'))
end

local function clients(editor, filter)
  return editor:lua('return #vim.lsp.get_clients(...)', filter)
end

tests['a Markdown source has lenses, hints and findings, and stays Markdown'] = function()
  local editor = start('docs/returns.md')
  local completes = editor:lua('return vim.bo.omnifunc')
  editor:sees('transaction 1')
  local before = editor:eventually('the lens and the total', function()
    return editor:screen():find('total=%d') and hours(editor)
  end)
  local found = editor:eventually('the finding', function()
    return editor:lua('return vim.diagnostic.get(0, { lnum = 10, severity = 1 })')[1]
  end)
  assert(found.code == 'missing-step' and found.col == 2, vim.inspect(found))
  assert(editor:lua('return vim.bo.omnifunc') == completes)
  assert(clients(editor, { bufnr = 0, method = 'textDocument/formatting' }) == 0)

  editor:type('8Go3.  The Member pays a fine:<Esc>:write<CR>')
  editor:eventually('more hours', function()
    return hours(editor) > before
  end)
  local typed = table.concat(RETURN, '\n'):gsub('loan%.\n', '%03.  The Member pays a fine:\n')
  assert(editor:read('docs/returns.md') == typed)
  editor:type('grx')
  editor:sees('main scenario  ')
  editor:type('j:Reqlens estimate<CR>')
  editor:sees('UC-8 Return a book')

  editor:type('q:edit<CR>')
  editor:sees('transaction 1')
end

tests['an action on a source writes a plan and goes to it'] = function()
  local editor = start('docs/returns.md')
  editor:sees('transaction 1')
  editor:lua([[vim.ui.select = function(items, _, choose) choose(items[1]) end]])
  editor:type('3Ggra')
  editor:holds('Plan for UC-8:')
  editor:type('A2.0<Esc>')
  editor:holds('Plan for UC-8: Return a book\n  Release: 2.0')
  editor:type('k$h<C-]>')
  editor:holds('# Returns')
  assert(editor:lua([[return vim.fn.line('.')]]) == 3)
  assert(clients(editor, { name = 'reqlens' }) == 1)
end

tests['other Markdown starts no server, and is attached only while Sources names it'] = function()
  local editor = start('README.md')
  editor:eventually('the look-up to end', function()
    return #editor:lua('return vim.api.nvim_get_proc_children(vim.fn.getpid())') == 0
  end)
  assert(clients(editor, { _uninitialized = true }) == 0)

  editor:type(':split spec/project.req<CR>GA, ../README.md<Esc>')
  editor:sees('transaction 1')
  editor:type('u')
  editor:eventually('no figures in the README', function()
    local screen = editor:screen()
    return not hours(editor) and not screen:find('transaction 1') and screen:find('total=;')
  end)
end

return tests
