-- Uses the open role as a person would, and prints what Neovim showed as JSON.
local seen = {}

local function await(what, condition)
  assert(vim.wait(120000, condition, 10), "timed out waiting for " .. what)
end

local function codes()
  return vim.tbl_map(function(each) return each.code end, vim.diagnostic.get(0))
end

-- Typing needs Neovim's own loop, so each step yields to it.
local function when(condition)
  local steps = coroutine.running()
  local function poll()
    if condition() then assert(coroutine.resume(steps)) else vim.defer_fn(poll, 10) end
  end
  vim.defer_fn(poll, 10)
  coroutine.yield()
end

local function use()
  await("a diagnostic", function() return #codes() > 0 end)
  local first = vim.diagnostic.get(0)[1]
  seen.diagnostic = {
    code = first.code,
    text = vim.api.nvim_buf_get_text(0, first.lnum, first.col, first.end_lnum, first.end_col, {})[1],
  }

  vim.api.nvim_win_set_cursor(0, { first.lnum + 1, first.col })
  vim.lsp.buf.code_action({ apply = true, context = { only = { "quickfix" } } })
  await("the fix", function() return not vim.list_contains(codes(), first.code) end)

  vim.o.completeopt = "menuone"
  vim.api.nvim_input("othi<C-x><C-o>")
  when(function() return vim.fn.pumvisible() == 1 end)
  seen.offered = vim.tbl_map(function(item) return item.abbr end, vim.fn.complete_info().items)
  vim.api.nvim_input("<C-y>low<Esc>")
  when(function() return vim.api.nvim_get_mode().mode == "n" end)
  vim.cmd("silent write")
end

coroutine.wrap(function()
  local ok, problem = pcall(use)
  io.stdout:write(vim.json.encode(ok and seen or { problem = problem }))
  vim.cmd("qall!")
end)()
