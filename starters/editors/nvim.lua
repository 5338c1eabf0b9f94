--# selene: allow(undefined_variable)
-- Neovim reads this if its `exrc` option is set, and otherwise with `:luafile .nvim.lua`.
local root = vim.fn.getcwd()

local function serve(pattern, name, command)
	local client
	vim.api.nvim_create_autocmd({ "BufReadPost", "BufNewFile" }, {
		pattern = pattern,
		callback = function(opened)
			if not client and vim.fn.executable(command[1]) == 1 then
				client = vim.lsp.start_client({ name = name, cmd = command, root_dir = root })
			end
			if client then
				vim.lsp.buf_attach_client(opened.buf, client)
			end
		end,
	})
end

serve("*.ron", "trellis", { "trellis", "lsp" })
serve("*.luau", "luau", { "luau-lsp", "lsp" })

-- nvim-dap takes its configurations from .vscode/launch.json.
local has_dap, dap = pcall(require, "dap")
if has_dap then
	dap.adapters.trellis = { type = "executable", command = "trellis", args = { "dap" } }
end
