-- Each project's latest total, kept so that a status line never waits for the server.
local M = {}

---@class reqlens.Project
---@field root string a URI
---@field summary string

---@type table<integer, reqlens.Project[]> by client id
local projects = {}

---@param client vim.lsp.Client
function M.refresh(client)
  ---@diagnostic disable-next-line: param-type-mismatch (the method is our own)
  client:request('reqlens/overview', { totalsOnly = true }, function(_, overview)
    projects[client.id] = overview and overview.projects
    vim.cmd.redrawstatus({ bang = true })
  end)
end

--- The project that names a buffer's file as a source, or else the innermost around it.
---@param buffer integer
---@return reqlens.Project?
function M.project(buffer)
  local client = vim.lsp.get_clients({ name = 'reqlens', bufnr = buffer })[1]
  local file = vim.api.nvim_buf_get_name(buffer)
  local found ---@type reqlens.Project?
  for _, project in ipairs(client and projects[client.id] or {}) do
    if project.root == vim.b[buffer].reqlens_root then
      return project
    end
    local is_inside = vim.fs.relpath(vim.uri_to_fname(project.root), file) ~= nil
    if is_inside and #project.root > #(found and found.root or '') then
      found = project
    end
  end
  return found
end

return M
