const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

exports.activate = (context) => {
  const program = vscode.workspace.getConfiguration("trellis").get("program");
  const options = { cwd: vscode.workspace.workspaceFolders?.[0].uri.fsPath };
  const client = new LanguageClient("Trellis", { command: program, args: ["lsp"], options }, { documentSelector: [{ pattern: "**/*.ron" }] });
  const who = ({ container, variable }) =>
    vscode.debug.activeDebugSession
      .customRequest("evaluate", { expression: `who #${container.variablesReference}.${variable.name}` })
      .then(undefined, () => vscode.window.showErrorMessage(`${variable.name} is not a field of the world, so it has no history.`));
  context.subscriptions.push(
    client,
    vscode.commands.registerCommand("trellis.who", who),
    vscode.debug.registerDebugAdapterDescriptorFactory("trellis", {
      createDebugAdapterDescriptor: () => new vscode.DebugAdapterExecutable(program, ["dap"], options),
    }),
  );
  client.start().catch(() => vscode.window.showErrorMessage(`Could not run "${program}". Put it on the path or set trellis.program, then reload the window.`));
};
