--# selene: allow(undefined_variable, unscoped_variables)
-- Drives `trellis lsp` through Neovim, with the settings that `trellis new` writes. `./dev test-editors` runs it in a new
-- mod of Tower Merge, inside a copy of that game.

local function ask(method, extra)
	local params = vim.tbl_extend("force", vim.lsp.util.make_position_params(), extra or {})
	local started = vim.loop.hrtime()
	local _, answer = next(vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, 60000))
	io.write(string.format("%s took %.0f ms\n", method, (vim.loop.hrtime() - started) / 1e6))
	return answer.result, answer.error
end

--- Replaces the buffer's text, and puts the cursor at the "|" in it.
local function type_in(text)
	vim.api.nvim_buf_set_lines(0, 0, -1, false, { (string.gsub(text, "|", "")) })
	vim.api.nvim_win_set_cursor(0, { 1, string.find(text, "|", 1, true) - 1 })
end

local function holds(value, words)
	local shown = vim.inspect(value)
	assert(string.find(shown, words, 1, true), "expected " .. words .. " in " .. string.sub(shown, 1, 2000))
end

local function wait_for_faults(words)
	local function have_come()
		local faults = vim.diagnostic.get(0)
		if words then
			return string.find(vim.inspect(faults), words, 1, true) ~= nil
		end
		return #faults == 0
	end
	assert(vim.wait(120000, have_come), "the faults stayed " .. vim.inspect(vim.diagnostic.get(0)))
end

local function run()
	dofile(".nvim.lua")
	vim.o.virtualedit, vim.o.hidden = "onemore", true
	vim.cmd("edit content/species.ron")

	type_in('{ "agumon": Patch(name: "Agumön", pahts|: []) }')
	wait_for_faults("did you mean `paths`")
	assert(vim.diagnostic.get(0)[1].col == #'{ "agumon": Patch(name: "Agumön", ', "the column counts bytes")

	type_in('{ "agumon": Patch(pa|')
	holds(ask("completion"), 'newText = "paths: "')
	type_in('{ "agumon": Patch(paths: Append([(to: "grey|')
	holds(ask("completion"), 'label = "greymon"')

	type_in('{ "agumon": Patch(na|me: "Tiny") }')
	wait_for_faults(nil)
	local about = ask("hover").contents.value
	holds(about, "set by `tinkering`")
	holds(about, "in `tower-merge`")

	type_in('{ "agu|mon": Patch(name: "Tiny") }')
	holds(ask("definition"), "species/1_rookie.ron")
	holds(ask("references", { context = { includeDeclaration = false } }), "species/0_in_training.ron")
	holds(select(2, ask("rename", { newName = "gabumon" })), "taken")

	vim.lsp.util.apply_workspace_edit(ask("rename", { newName = "embermon" }), "utf-16")
	holds(vim.api.nvim_buf_get_lines(0, 0, -1, false), '"embermon": Patch')
	vim.cmd("silent wall")
	holds(vim.fn.readfile("../content/tower-merge/species/0_in_training.ron"), '"embermon"')
	holds(vim.fn.readfile("../content/tower-merge/renames.ron"), 'from: "agumon", to: "embermon"')
end

local passed, problem = xpcall(run, debug.traceback)
io.write(passed and "passed\n" or problem .. "\n")
vim.cmd(passed and "qall!" or "cquit!")
