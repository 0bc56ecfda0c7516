-- Drives the server through Neovim's own client, with the commands that a user would give.
local function await(what, condition)
  assert(vim.wait(20000, condition, 5), "gave up waiting for " .. what)
end

local function equal(actual, expected)
  assert(vim.deep_equal(actual, expected), vim.inspect(actual) .. " is not " .. vim.inspect(expected))
end

local function go_to(pattern)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search(pattern, "c") > 0, pattern)
end

local function set_last_line(text)
  vim.api.nvim_buf_set_lines(0, -2, -1, true, { text })
end

local function await_errors(count)
  await(count .. " errors", function() return #vim.diagnostic.get(0) == count end)
end

local function diagnostics_and_quick_fix()
  set_last_line("/* é😀 */ def Third : Shap<3>;")
  await_errors(1)
  local found = vim.diagnostic.get(0)[1]
  equal(vim.fn.getline("$"):sub(found.col + 1, found.end_col), "Shap")
  go_to("Shap<3>")
  vim.ui.select = function(items, _, choose) choose(items[1], 1) end
  vim.lsp.buf.code_action()
  await_errors(0)
  equal(vim.fn.getline("$"), "/* é😀 */ def Third : Shape<3>;")
end

local function hover()
  go_to("Square")
  vim.lsp.buf.hover()
  await("a floating window", function() return #vim.api.nvim_list_wins() == 2 end)
  local window = vim.api.nvim_list_wins()[2]
  local text = table.concat(vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, true))
  assert(text:find("Degrees = 360"), text)
  vim.api.nvim_win_close(window, true)
end

local function definition()
  local start = vim.api.nvim_get_current_buf()
  go_to("Shape<4>")
  vim.lsp.buf.definition()
  await("a jump", function() return vim.fn.expand("%:t") == "Root.td" end)
  equal({ vim.fn.line("."), vim.fn.expand("<cword>") }, { 2, "Shape" })
  vim.api.nvim_set_current_buf(start)
end

local function completion()
  local whole = vim.fn.getline("$")
  set_last_line("def Third : Sh")
  await_errors(1)
  local parameters = {
    textDocument = vim.lsp.util.make_text_document_params(0),
    position = { line = vim.fn.line("$") - 1, character = #"def Third : Sh" },
  }
  local _, answer = next(vim.lsp.buf_request_sync(0, "textDocument/completion", parameters, 20000))
  local labels = vim.tbl_map(function(item) return item.label end, answer.result.items)
  assert(vim.tbl_contains(labels, "Shape"), vim.inspect(labels))
  set_last_line(whole)
  await_errors(0)
end

local function rename()
  go_to("Shape<4>")
  vim.lsp.buf.rename("Polygon")
  await("the new name", function() return vim.fn.getline(1):find("Polygon") ~= nil end)
  vim.cmd("silent wall")
end

local function main()
  vim.o.hidden = true
  local settings = { name = "dagfold", cmd = { os.getenv("DAGFOLD_LSP") }, root_dir = vim.fn.getcwd() }
  local client = (vim.lsp.start or vim.lsp.start_client)(settings)
  vim.lsp.buf_attach_client(0, client)
  await("the server", function() return (vim.lsp.get_client_by_id(client) or {}).initialized end)
  diagnostics_and_quick_fix()
  hover()
  definition()
  completion()
  rename()
end

local succeeded, problem = xpcall(main, debug.traceback)
if not succeeded then
  io.stderr:write(problem .. "\n")
end
vim.cmd(succeeded and "qall!" or "cquit!")
