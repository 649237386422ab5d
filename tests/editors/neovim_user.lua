-- Does what a user does in the open file: waits for a diagnostic, then asks for completion after `!Spe`.
local seen = {}

local function finish()
  vim.fn.writefile({ vim.fn.json_encode(seen) }, "seen.json")
  vim.cmd("qall!")
end

local function when(condition, action)
  if condition() then
    action()
  else
    vim.defer_fn(function() when(condition, action) end, 20)
  end
end

vim.defer_fn(finish, 120000)
vim.o.completeopt = "menuone,noselect"
when(function() return #vim.diagnostic.get(0) > 0 end, function()
  local first = vim.diagnostic.get(0)[1]
  seen.code = first.code
  seen.marked = vim.fn.getline(first.lnum + 1):sub(first.col + 1, first.end_col)
  vim.fn.cursor(first.lnum + 1, 1)
  vim.api.nvim_input("o!Spe<C-x><C-o>")
  when(function() return vim.fn.pumvisible() == 1 end, function()
    seen.offered = vim.tbl_map(function(item) return item.word end, vim.fn.complete_info().items)
    finish()
  end)
end)
