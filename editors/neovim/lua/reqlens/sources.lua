-- Attaches the documents that a project names under `Sources`, and no others.
local M = {}

local config = require('reqlens.config')

M.FILETYPES = { 'markdown', 'markdown.mdx', 'mdx', 'text', 'html', 'xhtml' }

--- What a source leaves to its own filetype, and to the servers for that.
local NOT_FOR_SOURCES = {
  'textDocument/completion',
  'textDocument/documentSymbol',
  'textDocument/foldingRange',
  'textDocument/formatting',
  'textDocument/onTypeFormatting',
  'textDocument/prepareRename',
  'textDocument/rename',
}

---@param buffer integer
---@return boolean
local function may_be_source(buffer)
  return vim.api.nvim_buf_is_loaded(buffer)
    and vim.bo[buffer].buftype == ''
    and vim.api.nvim_buf_get_name(buffer) ~= ''
    and vim.list_contains(M.FILETYPES, vim.bo[buffer].filetype)
end

--- Whether a `project.req` lies above a file, or in a folder beside one on the way to its
--- repository's top. A project that lies deeper takes its sources in once it is open.
---@param file string
---@return boolean
local function is_near_project(file)
  if vim.fs.root(file, 'project.req') then
    return true
  end
  local top = vim.fs.root(file, '.git')
  for folder in vim.fs.parents(file) do
    if not (top and vim.fs.relpath(top, folder)) then
      return false
    end
    for name, kind in vim.fs.dir(folder) do
      if kind == 'directory' and vim.uv.fs_stat(vim.fs.joinpath(folder, name, 'project.req')) then
        return true
      end
    end
  end
  return false
end

--- Makes Neovim and other plugins pass this client over when they format or outline a source.
---@param client vim.lsp.Client
function M.limit(client)
  local supports = client.supports_method
  ---@diagnostic disable-next-line: duplicate-set-field (that is the point)
  client.supports_method = function(self, method, buffer)
    local is_source = type(buffer) == 'number' and may_be_source(buffer)
    return not (is_source and vim.list_contains(NOT_FOR_SOURCES, method))
      and supports(self, method, buffer)
  end
end

---@param client vim.lsp.Client
---@param buffer integer
---@param root? string the URI of the folder of the project that names it
local function update(client, buffer, root)
  local attached = vim.lsp.get_clients({ name = client.name, bufnr = buffer })[1]
  if attached and attached.id ~= client.id then
    return
  end
  vim.b[buffer].reqlens_root = root
  if root and not attached then
    local completes = vim.bo[buffer].omnifunc
    vim.lsp.buf_attach_client(buffer, client.id)
    vim.bo[buffer].omnifunc = completes
  elseif attached and not root then
    vim.lsp.buf_detach_client(buffer, client.id)
    vim.cmd.redrawstatus({ bang = true })
  end
end

--- Asks a server which of the open documents are its sources now.
---@param client vim.lsp.Client
function M.refresh(client)
  local buffers = vim.tbl_filter(may_be_source, vim.api.nvim_list_bufs())
  if #buffers == 0 then
    return
  end
  local params = { uris = vim.tbl_map(vim.uri_from_bufnr, buffers) }
  ---@diagnostic disable-next-line: param-type-mismatch (the method is our own)
  client:request('reqlens/projectsOf', params, function(_, roots)
    for index, buffer in ipairs(roots and buffers or {}) do
      if may_be_source(buffer) then
        update(client, buffer, roots[index] ~= vim.NIL and roots[index] or nil)
      end
    end
  end)
end

--- Starts a server for a document only once the program has said that it is a source.
---@param buffer integer
function M.consider(buffer)
  if not may_be_source(buffer) then
    return
  end
  vim.iter(vim.lsp.get_clients({ name = 'reqlens' })):each(M.refresh)
  local file = vim.api.nvim_buf_get_name(buffer)
  local is_enabled = not vim.lsp.is_enabled or vim.lsp.is_enabled('reqlens')
  local program = is_enabled and is_near_project(file) and config.program()
  if not program then
    return
  end
  local function start(result)
    local folder = result.stdout:match('^[^\r\n]+')
    if folder and may_be_source(buffer) and not vim.b[buffer].reqlens_root then
      local lsp =
        vim.tbl_extend('force', vim.deepcopy(vim.lsp.config.reqlens), { root_dir = folder })
      vim.lsp.start(lsp, { bufnr = buffer, attach = false })
    end
  end
  vim.system({ program, 'lsp', '--project-of', file }, {}, vim.schedule_wrap(start))
end

return M
