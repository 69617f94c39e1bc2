-- Run in a folder that `flagfall new mod` has made. It uses the lines that were written there for Neovim.
local function wait_for(what, is_so) assert(vim.wait(120000, is_so, 50), "never saw " .. what) end
local function ask(method, more)
  local params = vim.tbl_extend("force", vim.lsp.util.make_position_params(0, "utf-16"), more or {})
  local _, answer = next(vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, 120000))
  return assert(answer.result, method .. ": " .. vim.inspect(answer))
end
local function go_to(text) assert(vim.fn.search(text, "w") > 0, text) end

local function run()
  dofile(".nvim.lua")
  vim.o.hidden = true
  vim.cmd("edit units/chief.ron")
  vim.api.nvim_buf_set_lines(0, 0, -1, true, { "Unit(", '    name: "Chéf 🐉", helth: 5,', '    extends: "ogres",', ")" })
  wait_for("the fault", function() return #vim.diagnostic.get(0) == 1 end)
  local fault = vim.diagnostic.get(0)[1]
  assert(vim.fn.getline(2):sub(fault.col + 1, fault.end_col) == "helth", vim.inspect(fault))

  go_to("helth")
  local range = vim.lsp.util.make_range_params(0, "utf-16").range
  vim.lsp.util.apply_workspace_edit(ask("codeAction", { range = range, context = { diagnostics = {} } })[1].edit, "utf-16")
  wait_for("the fault go", function() return #vim.diagnostic.get(0) == 0 end)
  go_to("health")
  assert(ask("hover").contents.value:find("777"))

  go_to("ogres")
  assert(#vim.tbl_filter(function(item) return item.label == "trolls" end, ask("completion")) == 1)
  assert(ask("definition")[1].uri:find("units/ogres.ron$"))
  vim.lsp.util.apply_workspace_edit(ask("rename", { newName = "ettins" }), "utf-16")
  vim.cmd("silent! wall")
end

local is_ok, cause = pcall(run)
io.stderr:write(is_ok and "" or tostring(cause))
vim.cmd(is_ok and "qall!" or "cquit!")
