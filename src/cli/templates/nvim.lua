-- Neovim reads this file if `exrc` is set, and asks once whether to trust it.
local start = vim.lsp.start or function(config) vim.lsp.buf_attach_client(0, vim.lsp.start_client(config)) end
vim.api.nvim_create_autocmd({ "BufRead", "BufNewFile" }, {
  pattern = "*.ron",
  callback = function() start({ name = "flagfall", cmd = { "flagfall", "lsp" }, root_dir = vim.fn.getcwd() }) end,
})
