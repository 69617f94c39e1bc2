//! Data files as people write them, and the files that commands write.

mod comments;
mod mods;
mod outputs;
mod repeats;
mod scenario_warnings;
mod spellings;
mod syntax_errors;
mod warnings;
mod zips;

use serde_json::Value;

use crate::support::Folder;

/// What `check` finds, in its order, each as `severity file:line:column message help`.
pub fn findings(folder: &Folder, options: &str) -> Vec<String> {
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let line = |fault: &Value| {
        let [severity, file, message, help] = ["severity", "file", "message", "help"].map(|key| text(&fault[key]));
        format!("{severity} {file}:{}:{} {message} {help}", fault["line"], fault["column"])
    };
    folder.json(&format!("check {options}"))["faults"].as_array().unwrap().iter().map(line).collect()
}

/// Writes each case as a file of its own in `kind`, with its text in place of the `@` in `template`. One with a `¦` must
/// give a single finding of that `severity`, which is there and has the case's words. One with none must give none.
#[track_caller]
fn assert_cases(folder: &Folder, severity: &str, kind: &str, template: &str, cases: &[(&str, &str)]) {
    let texts: Vec<_> = cases.iter().map(|(case, _)| template.replace('@', case)).collect();
    for (index, text) in texts.iter().enumerate() {
        folder.file(&format!("{kind}/case_{index}.ron"), text.replace('¦', ""));
    }
    let found = findings(folder, "");
    let mut wrong = Vec::new();
    for (index, (text, (case, words))) in texts.iter().zip(cases).enumerate() {
        let file = format!(" {kind}/case_{index}.ron:");
        let own: Vec<_> = found.iter().filter(|line| line.contains(&file)).collect();
        let is_right = match (text.split_once('¦'), &own[..]) {
            (Some((before, _)), [only]) => {
                let line = before.split('\n').count();
                let column = before.rsplit('\n').next().unwrap().chars().count() + 1;
                only.starts_with(&format!("{severity}{file}{line}:{column} ")) && only.contains(words)
            }
            (marked, own) => marked.is_none() && own.is_empty(),
        };
        if !is_right {
            wrong.push(format!("{case}\n  wanted: {words}\n  found: {own:#?}"));
        }
    }
    wrong.extend(found.into_iter().filter(|line| !line.contains("/case_")));
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
