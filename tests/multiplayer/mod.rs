//! Hosts and guests as real programs, on loopback.

mod battles;
mod campaigns;
mod coming_back;
#[cfg(all(feature = "client", target_os = "linux"))]
mod in_game;
mod line;

use std::{
    fs::File,
    process::{Child, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

use serde_json::Value;

use crate::support::{Folder, flag};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(300);

/// A headless host or guest, with what it prints kept in its folder. It is killed when it is dropped.
struct Peer<'a> {
    child: Child,
    folder: &'a Folder,
}

impl<'a> Peer<'a> {
    fn start(folder: &'a Folder, arguments: &str) -> Self {
        let mut command = folder.command(&format!("{arguments} --headless --json"));
        let [out, errors] = ["out", "errors"].map(|name| File::create(folder.path(name)).unwrap());
        Self { child: command.stdin(Stdio::piped()).stdout(out).stderr(errors).spawn().unwrap(), folder }
    }

    /// With its invite.
    fn host(folder: &'a Folder, arguments: &str) -> (Self, String) {
        let host = Self::start(folder, &format!("host {arguments} --listen 127.0.0.1:0"));
        host.until("the invite", || !host.lines().is_empty());
        let invite = host.lines()[0]["invite"].as_str().unwrap().to_owned();
        (host, invite)
    }

    fn lines(&self) -> Vec<Value> {
        let out = self.folder.read("out");
        out.split_inclusive('\n')
            .filter(|line| line.ends_with('\n'))
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    #[track_caller]
    fn until(&self, what: &str, mut is_done: impl FnMut() -> bool) {
        let began = Instant::now();
        while !is_done() {
            assert!(began.elapsed() < PATIENCE, "{what} never came: {}", self.folder.read("errors"));
            sleep(Duration::from_millis(20));
        }
    }

    #[track_caller]
    fn hear(&self, words: &str) {
        self.until(words, || self.folder.read("errors").contains(words));
    }

    /// Its last line, once it has ended well and never been out of step.
    #[track_caller]
    fn result(mut self) -> Value {
        let began = Instant::now();
        while self.child.try_wait().unwrap().is_none() {
            assert!(began.elapsed() < PATIENCE, "it never ended: {}", self.folder.read("errors"));
            sleep(Duration::from_millis(20));
        }
        let errors = self.folder.read("errors");
        assert!(
            self.child.wait().unwrap().success() && !errors.contains("step") && !errors.contains("warning"),
            "{errors}"
        );
        self.lines().pop().unwrap()
    }
}

impl Drop for Peer<'_> {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Writes `test`, in which two armies of a unit that only this folder has fight for so long, with no winner.
fn endless_war(seconds: f64) -> Folder {
    let folder = Folder::new();
    let army = |x: f64| [0.0, 30.0].map(|z| flag(&format!("foot{x}_{z}"), "foot", (x, z), ""));
    folder.war(seconds, ("commander: Player", &army(-40.0)), ("", &army(40.0)));
    folder
}

#[track_caller]
fn assert_verifies(folder: &Folder, file: &str, result: &Value) {
    let verdict = folder.json(&format!("replay {file} --verify"));
    assert_eq!((&verdict["same"], &verdict["ticks"]), (&Value::Bool(true), &result["ticks"]));
    assert_eq!(&folder.json(&format!("simulate {file}")), result);
}
