-- Starts the language server and connects the plugin's parts to it.
local M = {}

local config = require('reqlens.config')
local sources = require('reqlens.sources')

--- The folder with the `project.req` that names a file or lies above it, or else the file's own.
---@param buffer integer
---@return string
function M.root(buffer)
  if vim.b[buffer].reqlens_root then
    return vim.uri_to_fname(vim.b[buffer].reqlens_root)
  end
  local file = vim.api.nvim_buf_get_name(buffer)
  local folder = vim.bo[buffer].buftype == '' and file ~= '' and vim.fs.dirname(file)
  folder = folder and vim.fn.isdirectory(folder) == 1 and folder or vim.fn.getcwd()
  return vim.fs.root(folder, 'project.req') or folder
end

---@return {display: string, since: string}
local function settings()
  return { display = config.get().display, since = config.get().since }
end

---@param act fun(client: vim.lsp.Client)
---@return lsp.Handler
local function handler(act)
  return function(_, _, context)
    local client = vim.lsp.get_client_by_id(context.client_id)
    if client then
      act(client)
    end
    return vim.NIL
  end
end

---@type vim.lsp.Config
local lsp = {
  filetypes = { 'req' },
  -- The help after a key must see what the key before it changed in other buffers.
  flags = { debounce_text_changes = 0 },
  capabilities = {
    workspace = { codeLens = { refreshSupport = true } },
    -- Neovim shows a Markdown table as its source, with no columns.
    textDocument = { hover = { contentFormat = { 'plaintext' } } },
  },
  cmd = function(dispatchers)
    return vim.lsp.rpc.start({ assert(config.program()), 'lsp', '--stdio' }, dispatchers)
  end,
  root_dir = function(buffer, start)
    local program, problem = config.program()
    if not program then
      -- Inside an autocommand, an error message would abort opening the file.
      vim.schedule(function()
        vim.notify_once('reqlens cannot start. ' .. problem, vim.log.levels.ERROR)
      end)
      return
    end
    -- With no folder the server looks only at the projects of the files that are open.
    start(vim.fs.root(buffer, 'project.req'))
  end,
  before_init = function(params)
    params.initializationOptions = vim.tbl_extend('error', settings(), { clientCommands = true })
  end,
  on_init = sources.limit,
  commands = {
    ['reqlens.showBreakdown'] = function(command)
      local _, row, of = unpack(command.arguments --[[@as any[] ]])
      require('reqlens.lenses').show_breakdown(row, of)
    end,
    ['reqlens.save'] = function(command)
      for _, uri in ipairs(command.arguments) do
        require('reqlens.others').save(vim.uri_to_bufnr(uri --[[@as string]]))
      end
    end,
  },
  handlers = {
    ['workspace/codeLens/refresh'] = handler(function(client)
      require('reqlens.lenses').refresh_all(client)
    end),
    ['reqlens/changed'] = handler(function(client)
      require('reqlens.totals').refresh(client)
      sources.refresh(client)
    end),
  },
}

---@param client vim.lsp.Client
---@param buffer integer
local function attach(client, buffer)
  local group = vim.api.nvim_create_augroup('reqlens.buffer.' .. buffer, {})
  require('reqlens.lenses').attach(client, buffer, group)
  require('reqlens.totals').refresh(client)
  if not vim.b[buffer].reqlens_root then
    require('reqlens.typing').attach(client, buffer, group)
    vim.lsp.completion.enable(true, client.id, buffer)
  end
  vim.lsp.inlay_hint.enable(config.get().inlay_hints, { bufnr = buffer })
end

function M.enable()
  vim.api.nvim_create_autocmd('LspAttach', {
    group = vim.api.nvim_create_augroup('reqlens', {}),
    callback = function(event)
      local client = vim.lsp.get_client_by_id(event.data.client_id)
      if client and client.name == 'reqlens' then
        attach(client, event.buf)
      end
    end,
  })
  -- What the user has set through vim.lsp.config() wins.
  vim.lsp.config('reqlens', vim.tbl_deep_extend('force', lsp, vim.lsp.config.reqlens or {}))
  vim.lsp.enable('reqlens')
  vim.api.nvim_create_autocmd('FileType', {
    group = 'reqlens',
    pattern = sources.FILETYPES,
    callback = function(event)
      sources.consider(event.buf)
    end,
  })
  -- A plugin manager may load this after a file is open.
  vim.iter(vim.api.nvim_list_bufs()):each(sources.consider)
end

return M
