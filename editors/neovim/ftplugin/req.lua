local options = {
  comments = '://',
  commentstring = '// %s',
  expandtab = true,
  shiftwidth = 2,
  softtabstop = 2,
  autoindent = true,
  indentexpr = "v:lua.require'reqlens.typing'.indent()",
  indentkeys = 'o,O',
  linebreak = true,
  breakindent = true,
  foldexpr = 'v:lua.vim.lsp.foldexpr()',
}
for name, value in pairs(options) do
  vim.opt_local[name] = value
end
vim.b.undo_ftplugin = 'setlocal ' .. table.concat(vim.tbl_keys(options), '< ') .. '<'
