-- Plugin managers look only at a repository's root. The Neovim plugin is in editors/neovim.
local root = vim.fn.fnamemodify(debug.getinfo(1, 'S').source:sub(2), ':p:h:h')
local plugin = root .. '/editors/neovim'

-- Ahead of Neovim's own runtime files, and behind the user's.
local paths = vim.opt.runtimepath:get()
table.insert(paths, math.min(2, #paths + 1), plugin)
vim.opt.runtimepath = paths
dofile(plugin .. '/plugin/reqlens.lua')
