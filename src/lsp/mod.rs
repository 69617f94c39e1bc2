//! A language server for the data files.
//!
//! Answers come from each file's `Outline`, which needs no parse and is kept until the file changes. Faults need the whole
//! catalog, and duels take seconds, so each is found on a thread of its own.

mod bench;
mod completion;
mod diagnostics;
mod hover;
mod matchups;
mod navigation;
mod positions;
mod symbols;
mod workspace;

use std::path::PathBuf;

use gen_lsp_types as lsp;
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use serde_json::{Value, json};

pub(crate) use bench::time_answers;
use {diagnostics::Checker, matchups::Matchups, workspace::OpenFiles};

use crate::{defs::Catalog, files::Diagnostics};

/// Finds the faults in a catalog's models, which takes the renderer's importer.
pub(crate) type ModelCheck = fn(&Catalog) -> Diagnostics;

struct Server {
    workspace: OpenFiles,
    checker: Checker,
    matchups: Matchups,
    takes_snippets: bool,
}

/// Until the editor says to stop. `base` are the mods that lie beneath whichever is being edited.
pub(crate) fn serve(base: Vec<PathBuf>, check_models: ModelCheck) -> Result<(), String> {
    let (connection, threads) = Connection::stdio();
    run(connection, base, check_models)?;
    threads.join().map_err(|error| error.to_string())
}

fn run(connection: Connection, base: Vec<PathBuf>, check_models: ModelCheck) -> Result<(), String> {
    let capabilities = json!({
        "textDocumentSync": {"openClose": true, "change": lsp::TextDocumentSyncKind::Full, "save": true},
        "completionProvider": {"triggerCharacters": ["\"", "(", "[", ":", " "]},
        "hoverProvider": true,
        "definitionProvider": true,
        "referencesProvider": true,
        "renameProvider": {"prepareProvider": true},
        "codeActionProvider": true,
    });
    let client = connection.initialize(capabilities).map_err(|error| error.to_string())?;
    let matchups = Matchups::default();
    let sender = connection.sender.clone();
    let mut server = Server {
        workspace: OpenFiles::new(base),
        checker: Checker::start(check_models, matchups.clone(), move |notice| _ = sender.send(notice.into())),
        matchups,
        takes_snippets: client.pointer("/capabilities/textDocument/completion/completionItem/snippetSupport")
            == Some(&Value::Bool(true)),
    };
    for message in &connection.receiver {
        match message {
            Message::Request(request) if connection.handle_shutdown(&request).map_err(|error| error.to_string())? => {
                break;
            }
            Message::Request(request) => {
                connection.sender.send(server.answer(request).into()).map_err(|error| error.to_string())?
            }
            Message::Notification(notice) => _ = server.take_note(notice),
            Message::Response(_) => {}
        }
    }
    Ok(())
}

impl Server {
    fn answer(&mut self, Request { id, method, params }: Request) -> Response {
        fn with<P: serde::de::DeserializeOwned, R: serde::Serialize>(
            params: Value,
            answer: impl FnOnce(P) -> Result<R, String>,
        ) -> Result<Value, (ErrorCode, String)> {
            let params =
                serde_json::from_value(params).map_err(|error| (ErrorCode::InvalidParams, error.to_string()))?;
            answer(params).map(|result| json!(result)).map_err(|cause| (ErrorCode::RequestFailed, cause))
        }
        let Self { workspace, matchups, takes_snippets, .. } = self;
        let answer = match &*method {
            "textDocument/completion" => with(params, |at| {
                Ok(workspace.point(&at).and_then(|point| completion::complete(&point, *takes_snippets)))
            }),
            "textDocument/hover" => {
                with(params, |at| Ok(workspace.point(&at).and_then(|point| hover::hover(&point, matchups))))
            }
            "textDocument/definition" => {
                with(params, |at| Ok(workspace.point(&at).and_then(|point| navigation::definition(&point))))
            }
            "textDocument/references" => with(params, |asked: lsp::ReferenceParams| {
                let point = workspace.point(&asked.text_document_position_params);
                Ok(point.and_then(|point| navigation::references(&point, asked.context.include_declaration)))
            }),
            "textDocument/prepareRename" => {
                with(params, |at| workspace.point(&at).map(|point| navigation::prepare_rename(&point)).transpose())
            }
            "textDocument/rename" => with(params, |asked: lsp::RenameParams| {
                workspace
                    .point(&asked.text_document_position_params)
                    .map(|point| navigation::rename(&point, &asked.new_name))
                    .transpose()
            }),
            "textDocument/codeAction" => with(params, |asked| Ok(self.checker.quick_fixes(&self.workspace, &asked))),
            _ => Err((ErrorCode::MethodNotFound, format!("`{method}` is not offered"))),
        };
        match answer {
            Ok(result) => Response::new_ok(id, result),
            Err((code, cause)) => Response::new_err(id, code as i32, cause),
        }
    }

    /// `None` if it is of no concern, or cannot be understood.
    fn take_note(&mut self, Notification { method, params }: Notification) -> Option<()> {
        let uri: lsp::Uri = serde_json::from_value(params.pointer("/textDocument/uri")?.clone()).ok()?;
        let version = params.pointer("/textDocument/version").and_then(Value::as_i64).map(|version| version as i32);
        match &*method {
            "textDocument/didOpen" => {
                self.workspace.put(&uri, params.pointer("/textDocument/text")?.as_str()?, version)
            }
            "textDocument/didChange" => {
                self.workspace.put(&uri, params["contentChanges"].as_array()?.last()?["text"].as_str()?, version)
            }
            "textDocument/didClose" => self.workspace.close(&uri),
            "textDocument/didSave" => {}
            _ => return None,
        }
        self.checker.check(self.workspace.draft_of(&uri)?);
        Some(())
    }
}
