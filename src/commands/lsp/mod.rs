//! `lsp`: a language server for a game's or a mod's RON.

mod answers;
mod positions;
mod workspace;

use std::sync::Arc;
use std::sync::mpsc::channel;

use lsp_server::{Connection, ErrorCode, Message, Notification, Response};
use lsp_types::{DidChangeTextDocumentParams, DidOpenTextDocumentParams, TextDocumentPositionParams};
use serde_json::{Value, json};
use trellis_core::Project;

use self::positions::path_of;
use self::workspace::Workspace;
use super::Outcome;

fn answer(workspace: &Workspace, method: &str, params: Value) -> Result<Value, (ErrorCode, String)> {
    let (new_name, wants_declaration) = (params["newName"].clone(), params["context"]["includeDeclaration"] == true);
    let unknown = || (ErrorCode::MethodNotFound, format!("{method} is not offered"));
    let at: TextDocumentPositionParams = serde_json::from_value(params).map_err(|_| unknown())?;
    let Some(asked) = workspace.ask(&path_of(&at.text_document.uri), at.position) else { return Ok(Value::Null) };
    match method {
        "textDocument/completion" => Ok(asked.completions()),
        "textDocument/hover" => Ok(asked.hover()),
        "textDocument/definition" => Ok(asked.definitions()),
        "textDocument/references" => Ok(asked.references(wants_declaration)),
        "textDocument/prepareRename" => Ok(asked.renamed()),
        "textDocument/rename" => {
            asked.rename(new_name.as_str().unwrap_or_default()).map_err(|why| (ErrorCode::RequestFailed, why))
        }
        _ => Err(unknown()),
    }
}

/// Takes note of a document's text, and returns its path.
fn hear(workspace: &Workspace, Notification { method, params }: Notification) -> Option<std::path::PathBuf> {
    let path = path_of(&params["textDocument"]["uri"].as_str()?.parse().ok()?);
    match &*method {
        "textDocument/didOpen" => workspace.set_text(
            &path,
            Some(serde_json::from_value::<DidOpenTextDocumentParams>(params).ok()?.text_document.text),
        ),
        "textDocument/didChange" => {
            workspace.set_text(
                &path,
                Some(serde_json::from_value::<DidChangeTextDocumentParams>(params).ok()?.content_changes.pop()?.text),
            );
        }
        "textDocument/didClose" => workspace.set_text(&path, None),
        _ => {}
    }
    Some(path)
}

pub fn serve(project: Project) -> Outcome {
    let (connection, threads) = Connection::stdio();
    let offers = json!({
        "textDocumentSync": { "openClose": true, "change": 1, "save": true },
        "completionProvider": { "triggerCharacters": ["\"", "(", "["] },
        "hoverProvider": true, "definitionProvider": true, "referencesProvider": true, "renameProvider": { "prepareProvider": true },
    });
    connection.initialize(offers).map_err(|error| format!("the editor did not start the session: {error}"))?;
    let (workspace, (changed, changes)) = (Arc::new(Workspace::new(project)), channel());
    let (shared, sender) = (workspace.clone(), connection.sender.clone());
    // A whole check runs the game's scripts, which takes too long to keep an answer waiting for.
    let check = move || {
        while let Ok(path) = changes.recv() {
            for params in shared.check([path].into_iter().chain(changes.try_iter())) {
                sender.send(Notification::new("textDocument/publishDiagnostics".into(), params).into()).ok();
            }
        }
    };
    let checker = std::thread::Builder::new().stack_size(8 << 20).spawn(check).map_err(|error| error.to_string())?;
    for message in &connection.receiver {
        match message {
            Message::Request(request) if connection.handle_shutdown(&request).unwrap_or(true) => break,
            Message::Request(request) => {
                let response = match answer(&workspace, &request.method, request.params) {
                    Ok(result) => Response::new_ok(request.id, result),
                    Err((code, why)) => Response::new_err(request.id, code as i32, why),
                };
                connection.sender.send(response.into()).ok();
            }
            Message::Notification(notification) => drop(hear(&workspace, notification).map(|path| changed.send(path))),
            Message::Response(_) => {}
        }
    }
    drop((changed, connection));
    checker.join().ok();
    Ok(threads.join().map_err(|error| format!("the editor has gone: {error}"))?)
}
