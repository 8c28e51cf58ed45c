local Editor = require('editor')
local tests = {}

local PARTS = {
  reqComment = 'comment',
  reqBlock = 'keyword',
  reqId = 'id',
  reqTitle = 'title',
  reqLabel = 'label',
  reqAmount = 'amount',
  reqStep = 'step',
  reqBullet = 'bullet',
  reqControl = 'control',
  reqUnfinished = 'unfinished',
}

-- For each byte of a new last line, the last of our groups that its colour is linked through.
local GROUPS = [[
  local line, groups = ..., {}
  vim.fn.append('$', line)
  for column = 1, #line do
    local group = vim.fn.synIDattr(vim.fn.synID(vim.fn.line('$'), column, 1), 'name')
    local link = group ~= '' and vim.api.nvim_get_hl(0, { name = group }).link
    groups[column] = not link and '' or vim.startswith(link, 'req') and link or group
  end
  return groups
]]

local function with_marks(line, groups)
  local marked, start = '', 1
  for column, group in ipairs(groups) do
    if group ~= groups[column + 1] then
      local text = line:sub(start, column)
      marked = marked .. (group == '' and text or ('{%s %s}'):format(PARTS[group], text))
      start = column + 1
    end
  end
  return marked
end

tests['the parts marked in grammar/highlighting.txt are coloured, and no others'] = function()
  local editor = Editor.start()
  local wrong = {}
  for _, marked in ipairs(vim.fn.readfile(Editor.repository .. '/grammar/highlighting.txt')) do
    local line = marked:gsub('{%a+ (.-)}', '%1')
    local coloured = with_marks(line, editor:lua(GROUPS, line))
    if coloured ~= marked then
      table.insert(wrong, ('marked:   %s\ncoloured: %s'):format(marked, coloured))
    end
  end
  assert(#wrong == 0, table.concat(wrong, '\n'))
end

return tests
