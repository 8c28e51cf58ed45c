local M = {}

--- The total of a buffer's project, such as `1240 h (610-2300)`, or an empty string.
---@param buffer? integer the current buffer by default
---@return string
function M.status(buffer)
  local project = require('reqlens.totals').project(buffer or 0)
  return project and project.summary or ''
end

return M
