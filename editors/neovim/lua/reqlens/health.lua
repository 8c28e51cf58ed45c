local M = {}

local config = require('reqlens.config')

local function check_program()
  local program, problem = config.program()
  if not program then
    return vim.health.error(problem --[[@as string]])
  end
  local ran, result = pcall(function()
    return vim.system({ program, '--version' }):wait(10000)
  end)
  if ran and vim.startswith(result.stdout or '', 'reqlens ') then
    vim.health.ok(('%s at %s'):format(vim.trim(result.stdout), program))
  else
    vim.health.error(program .. ' does not run, or is some other program.')
  end
end

local function check_settings()
  local settings = config.get()
  for name, value in vim.spairs(settings) do
    local expected = name == 'program' and 'string' or type(config.defaults[name])
    if expected == 'nil' then
      vim.health.warn(('vim.g.reqlens has no setting `%s`.'):format(name), ':help reqlens-settings')
    elseif type(value) ~= expected then
      vim.health.error(('`%s` in vim.g.reqlens must be a %s.'):format(name, expected))
    end
  end
  if not vim.list_contains({ 'lens', 'diagnostic', 'both' }, settings.display) then
    vim.health.error('`display` in vim.g.reqlens must be "lens", "diagnostic" or "both".')
  end
end

function M.check()
  vim.health.start('reqlens')
  if vim.fn.has('nvim-0.11') == 0 then
    return vim.health.error('reqlens needs Neovim 0.11 or later.')
  end
  check_program()
  check_settings()
  if vim.fn.executable('git') == 0 then
    vim.health.warn('git is not on the PATH, so estimates are not compared with a branch.')
  end
  local clients = vim.lsp.get_clients({ name = 'reqlens' })
  for _, client in ipairs(clients) do
    vim.health.ok('The server is running for ' .. (client.root_dir or 'files with no project.req'))
  end
  if #clients == 0 then
    vim.health.info('No server is running. One starts when you open a .req file.')
  end
end

return M
