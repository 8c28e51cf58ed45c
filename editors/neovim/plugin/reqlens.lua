if vim.g.loaded_reqlens then
  return
end
vim.g.loaded_reqlens = true

if vim.fn.has('nvim-0.11') == 0 then
  vim.notify_once('reqlens needs Neovim 0.11 or later.', vim.log.levels.WARN)
  return
end

vim.filetype.add({ extension = { req = 'req' } })
require('reqlens.server').enable()

vim.api.nvim_create_user_command('Reqlens', function(command)
  require('reqlens.commands').run(command.fargs)
end, {
  desc = 'Estimate, compare, import or report',
  nargs = '+',
  complete = function(lead, line)
    return require('reqlens.commands').complete(lead, line)
  end,
})

-- A plugin manager may load this after a file is open.
for _, buffer in ipairs(vim.api.nvim_list_bufs()) do
  if vim.api.nvim_buf_is_loaded(buffer) and vim.api.nvim_buf_get_name(buffer):match('%.req$') then
    vim.bo[buffer].filetype = 'req'
  end
end
