local Editor = require('editor')
local tests = {}

--- A repository with the plugin's files as they are now, committed or not.
local function publish()
  local folder = vim.fn.tempname() .. '/reqlens'
  vim.fn.mkdir(folder .. '/editors', 'p')
  Editor.run({ 'cp', '-R', Editor.repository .. '/plugin', folder })
  Editor.run({ 'cp', '-R', Editor.repository .. '/editors/neovim', folder .. '/editors' })
  Editor.run({ 'git', 'init' }, folder)
  Editor.run({ 'git', 'add', '.' }, folder)
  local identity = { 'git', '-c', 'user.name=test', '-c', 'user.email=test@example.invalid' }
  Editor.run(vim.list_extend(identity, { 'commit', '--no-gpg-sign', '-m', 'Publish' }), folder)
  return 'file://' .. folder
end

local function clone_into(kind)
  return function(editor)
    local folder = ('%s/data/nvim/site/pack/plugins/%s/reqlens'):format(editor.home, kind)
    Editor.run({ 'git', 'clone', publish(), folder })
  end
end

local function has_help(editor)
  editor:type(':help reqlens-settings<CR>')
  editor:sees('format_on_save')
end

tests['it installs as a package, from a git URL'] = function()
  has_help(Editor.ready({ init = '', prepare = clone_into('start') }))
end

tests['it attaches to open files when it is loaded late'] = function()
  local editor = Editor.start({ init = '', prepare = clone_into('opt') })
  editor:sees('Borrow a book')
  editor:type(':packadd reqlens<CR>')
  editor:sees('93 h (')
  assert(editor:lua('return vim.b.current_syntax') == 'req')
end

if vim.fn.has('nvim-0.12') == 1 then
  tests['it installs with vim.pack, from a git URL'] = function()
    has_help(
      Editor.ready({ init = ('vim.pack.add({ %q }, { confirm = false })'):format(publish()) })
    )
  end

  tests['lenses are not doubled when Neovim draws them for other servers'] = function()
    local editor = Editor.ready({ settings = 'vim.lsp.codelens.enable()' })
    editor:type('ggO// A note<Esc>Ggrx')
    editor:sees('main scenario  ')
    assert(editor:lua('return #vim.lsp.codelens.get()') == 0)
  end
end

tests['the committed help tags are current'] = function()
  local doc, copy = Editor.repository .. '/editors/neovim/doc', vim.fn.tempname()
  Editor.run({ 'cp', '-R', doc, copy })
  vim.cmd.helptags(copy)
  assert(vim.deep_equal(vim.fn.readfile(copy .. '/tags'), vim.fn.readfile(doc .. '/tags')))
end

return tests
