//! Talks to `flagfall lsp` as an editor does.

use std::{
    io::BufReader,
    path::Path,
    process::{Child, ChildStdout, Stdio},
};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

use crate::support::Folder;

/// Marks the cursor in a text.
pub const CURSOR: char = '‸';

pub struct Editor<'a> {
    pub folder: &'a Folder,
    server: Child,
    answers: BufReader<ChildStdout>,
    /// The last `didOpen`'s.
    place: Value,
    pub text: String,
    version: i32,
    published: Vec<Value>,
}

impl<'a> Editor<'a> {
    pub fn start(folder: &'a Folder) -> Self {
        let mut server = folder.command("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let answers = BufReader::new(server.stdout.take().unwrap());
        let mut editor = Self {
            folder,
            server,
            answers,
            place: Value::Null,
            text: String::new(),
            version: 0,
            published: Vec::new(),
        };
        editor.request("initialize", json!({"capabilities": {}})).unwrap();
        editor.send(Notification::new("initialized".into(), json!({})).into());
        editor
    }

    fn send(&mut self, message: Message) {
        message.write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    /// An answer, or `None` for a notification.
    fn receive(&mut self) -> Option<Value> {
        match Message::read(&mut self.answers).unwrap().expect("the server has stopped") {
            Message::Notification(notice) => self.published.push(notice.params),
            answer => return Some(json!(answer)),
        }
        None
    }

    pub fn request(&mut self, method: &str, params: Value) -> Result<Value, String> {
        self.send(Request::new(1.into(), method.into(), params).into());
        let answer = std::iter::repeat_with(|| self.receive()).flatten().next().unwrap();
        answer["error"]["message"].as_str().map_or(Ok(answer["result"].clone()), |cause| Err(cause.into()))
    }

    pub fn uri(&self, file: &str) -> String {
        format!("file://{}", self.folder.path(file).display()).replace(' ', "%20").replace('é', "%C3%A9")
    }

    /// The file is not saved.
    pub fn open(&mut self, file: &str, marked: &str) -> &mut Self {
        let before = marked.split(CURSOR).next().unwrap();
        let position = json!({"line": before.matches('\n').count(), "character": before.rsplit('\n').next().unwrap().encode_utf16().count()});
        self.text = marked.replace(CURSOR, "");
        self.version += 1;
        let document = json!({"uri": self.uri(file), "text": self.text, "version": self.version});
        self.place = json!({"textDocument": {"uri": document["uri"]}, "position": position});
        self.send(Notification::new("textDocument/didOpen".into(), json!({"textDocument": document})).into());
        self
    }

    /// About the cursor's place.
    pub fn ask(&mut self, method: &str, more: Value) -> Result<Value, String> {
        let mut params = self.place.clone();
        params.as_object_mut().unwrap().extend(more.as_object().cloned().unwrap_or_default());
        self.request(&format!("textDocument/{method}"), params)
    }

    pub fn completions(&mut self) -> Vec<String> {
        let items = self.ask("completion", Value::Null).unwrap();
        items.as_array().into_iter().flatten().map(|item| item["label"].as_str().unwrap().into()).collect()
    }

    pub fn hover(&mut self) -> String {
        self.ask("hover", Value::Null).unwrap()["contents"]["value"].as_str().unwrap_or_default().into()
    }

    /// Those of the text that was last opened.
    pub fn faults(&mut self) -> Vec<Value> {
        loop {
            let is_it =
                |told: &&Value| told["uri"] == self.place["textDocument"]["uri"] && told["version"] == self.version;
            match self.published.iter().find(is_it) {
                Some(told) => return told["diagnostics"].as_array().unwrap().clone(),
                None => drop(self.receive()),
            }
        }
    }
}

impl Drop for Editor<'_> {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}

pub fn path_of(uri: &Value) -> std::path::PathBuf {
    Path::new(&uri.as_str().unwrap()["file://".len()..].replace("%20", " ").replace("%C3%A9", "é")).into()
}

/// The bytes of a text that a range of the protocol's stands for.
pub fn bytes_of(text: &str, range: &Value) -> std::ops::Range<usize> {
    let offset = |position: &Value| {
        let [line, column] = ["line", "character"].map(|key| position[key].as_u64().unwrap() as usize);
        let start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
        start + String::from_utf16(&text[start..].encode_utf16().take(column).collect::<Vec<_>>()).unwrap().len()
    };
    offset(&range["start"])..offset(&range["end"])
}

pub fn edited(text: &str, edits: &[Value]) -> String {
    let mut text = text.to_owned();
    for edit in edits.iter().rev() {
        text.replace_range(bytes_of(&text, &edit["range"]), edit["newText"].as_str().unwrap());
    }
    text
}
