//! Times the server's answers against a full check, in a mod of many units.

use std::{fs, io, time::Instant};

use lsp_server::{Notification, Request};
use serde::Serialize;
use serde_json::json;

use super::{Checker, Matchups, ModelCheck, OpenFiles, Server, positions::uri_of};
use crate::{
    defs::{Catalog, DataFiles, Folders, Kind},
    files::{FileKind, Source},
};

const UNITS: usize = 200;
const REPEATS: u32 = 20;
const TYPED: &str = "Unit(\n    extends: \"unit_7\",\n    keywords: [\"Own\"],\n    modifiers: [Modifier(against: \"";

#[derive(Serialize)]
pub(crate) struct AnswerTimes {
    pub units: usize,
    pub check_ms: f64,
    /// Each request's mean, with the file changed before each.
    pub answers_ms: Vec<(&'static str, f64)>,
}

pub(crate) fn time_answers(check_models: ModelCheck) -> io::Result<AnswerTimes> {
    let folder = tempfile::tempdir()?;
    let units = folder.path().join(Kind::Unit.folder());
    fs::create_dir(&units)?;
    let shipped = DataFiles::shipped();
    let originals: Vec<_> = shipped
        .layers
        .stacks(Kind::Unit)
        .filter_map(|(_, stack)| Source::decode(String::new(), &stack[0].bytes).ok())
        .collect();
    for (number, original) in originals.iter().cycle().take(UNITS).enumerate() {
        fs::write(units.join(format!("unit_{number}.ron")), &original.text)?;
    }
    let milliseconds = |start: Instant| start.elapsed().as_secs_f64() * 1000.0;
    let start = Instant::now();
    check_models(
        &Catalog::examine(&Folders { named: vec![folder.path().into()], ..Folders::default() }.read(), None).0,
    );
    let check_ms = milliseconds(start);

    let checker = Checker::start(check_models, Matchups::default(), |_| {});
    let mut server =
        Server { workspace: OpenFiles::new(Vec::new()), checker, matchups: Matchups::default(), takes_snippets: true };
    let uri = uri_of(&units.join("typed.ron"));
    let mut time = |(method, line, character): (&'static str, u32, u32)| {
        let start = Instant::now();
        for repeat in 0..REPEATS {
            let text = format!("{TYPED}{repeat}");
            server.take_note(Notification::new(
                "textDocument/didOpen".into(),
                json!({"textDocument": {"uri": uri, "text": text}}),
            ));
            let params = json!({"textDocument": {"uri": uri}, "position": {"line": line, "character": character}, "newName": "renamed", "context": {"includeDeclaration": true}});
            server.answer(Request::new(0.into(), format!("textDocument/{method}"), params));
        }
        (method, milliseconds(start) / f64::from(REPEATS))
    };
    let answers_ms =
        [("completion", 3, 35), ("hover", 2, 6), ("definition", 1, 16), ("references", 2, 17), ("rename", 1, 16)]
            .map(&mut time)
            .into();
    Ok(AnswerTimes { units: UNITS, check_ms, answers_ms })
}
