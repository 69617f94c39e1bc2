//! A data folder made for one test, and what the binary says about it.

#[cfg(all(feature = "client", target_os = "linux"))]
pub mod desktop;
#[cfg(all(feature = "client", target_os = "linux"))]
mod drag_and_drop;
mod fought;
mod live;
#[cfg(feature = "client")]
pub mod picture;

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::{Command, Output},
};

pub use fought::{Fought, number, point};
pub use live::{Live, Soldier};
use serde_json::Value;
use tempfile::TempDir;

/// A path in the repository.
pub fn checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Every file under a folder, in order.
pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> =
        entries.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect();
    files.sort();
    files
}

/// It starts with `plain`, a flat grass field, and three units that are all but immortal: `post`
/// neither moves nor strikes, while `foot` and `gun` deal 20 a second, hand to hand and at 100 m.
pub struct Folder(TempDir);

impl Folder {
    pub fn empty() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn new() -> Self {
        let folder = Self::empty();
        folder.field("").unit("post", "soldiers: 20, health: 1000000, speed: 0");
        folder.unit("foot", r#"soldiers: 20, width: 10, spacing: 1, health: 1000000, speed: 2, attacks: [(name: "Club", damage: 1, cooldown: 1)]"#);
        folder.unit("gun", r#"extends: "foot", attacks: [(name: "Gun", damage: 1, cooldown: 1, range: 100)]"#);
        folder
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn file(&self, file: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), contents).unwrap();
        self
    }

    /// Writes a file of the struct's `fields`, named after its id.
    pub fn data(&self, folder: &str, id: &str, fields: &str) -> &Self {
        self.file(&format!("{folder}/{id}.ron"), format!("(name: \"{id}\", {fields})"))
    }

    pub fn unit(&self, id: &str, fields: &str) -> &Self {
        self.data("units", id, fields)
    }

    pub fn terrain(&self, id: &str, fields: &str) -> &Self {
        self.data("assets/terrain", id, fields)
    }

    /// Replaces `plain`, which is 400 by 200 metres of grass.
    pub fn field(&self, fields: &str) -> &Self {
        self.data("assets/battlefields", "plain", &format!("size: (400, 200), ground: \"grass\", {fields}"))
    }

    /// Replaces the bare rules that [`Folder::scenario`] names.
    pub fn rules(&self, fields: &str) -> &Self {
        self.data("assets/rules", "bare", fields)
    }

    /// The same fight with a section of the rules and without it. The other fields stay.
    pub fn on_and_off(&self, section: &str, others: &str, fight: impl Fn(&Self) -> Fought) -> (Fought, Fought) {
        (fight(self.rules(&format!("{section}, {others}"))), fight(self.rules(others)))
    }

    /// Adds fields to the scenario that [`Folder::scenario`] wrote.
    pub fn with(&self, fields: &str) -> &Self {
        let scenario = fs::read_to_string(self.path("assets/scenarios/test.ron")).unwrap();
        self.file("assets/scenarios/test.ron", format!("({fields}, {}", &scenario[1..]))
    }

    /// Writes `test` on `plain`, under the standard rules. Each army is its fields and its Flags.
    pub fn war(&self, seconds: f64, red: (&str, &[String]), blue: (&str, &[String])) -> &Self {
        let armies = [("Red", red), ("Blue", blue)]
            .map(|(name, (fields, flags))| format!(r#"(name: "{name}", flags: [{}], {fields})"#, flags.join(",")));
        self.data(
            "assets/scenarios",
            "test",
            &format!(r#"battlefield: "plain", time_limit: {seconds}, armies: [{}]"#, armies.join(",")),
        )
    }

    /// Writes `test`: two scripted armies on `plain`, under the bare rules.
    pub fn scenario(&self, seconds: f64, red: &[String], blue: &[String]) -> &Self {
        let (red, blue) = (red.join(","), blue.join(","));
        let armies = format!(
            r#"[(name: "Red", commander: Scripted, flags: [{red}]), (name: "Blue", commander: Scripted, flags: [{blue}])]"#
        );
        self.data(
            "assets/scenarios",
            "test",
            &format!(r#"battlefield: "plain", rules: "bare", time_limit: {seconds}, armies: {armies}"#),
        )
    }

    /// The binary, started in this folder, which it lays over the shipped data if it has `units/`.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env::var_os("FLAGFALL").unwrap_or(env!("CARGO_BIN_EXE_flagfall").into()));
        command.current_dir(self.root()).args(arguments.split_whitespace()).env("NO_COLOR", "1");
        command
            .env("XDG_CONFIG_HOME", self.path("config"))
            .env("XDG_DATA_HOME", self.path("share"))
            .env("XDG_CACHE_HOME", self.path("cache"));
        command
    }

    pub fn run(&self, arguments: &str) -> Output {
        self.command(arguments).output().unwrap()
    }

    /// The standard output of a command that must succeed.
    pub fn stdout(&self, arguments: &str) -> String {
        let output = self.run(arguments);
        assert!(output.status.success(), "`{arguments}` failed: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// What a command prints with `--json`, whether it succeeds or not.
    pub fn json(&self, arguments: &str) -> Value {
        let output = self.run(&format!("{arguments} --json"));
        serde_json::from_slice(&output.stdout)
            .unwrap_or_else(|_| panic!("`{arguments}` said: {}", String::from_utf8_lossy(&output.stderr)))
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }

    pub fn json_lines(&self, file: &str) -> Vec<Value> {
        self.read(file).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// The shipped files, with this folder over them.
    pub fn files(&self) -> flagfall::DataFiles {
        let mut files = flagfall::DataFiles::shipped();
        files.lay_over(self.root());
        files
    }

    /// The standard error of a command that must fail with status 1 and no result.
    pub fn failure(&self, arguments: &str) -> String {
        let output = self.run(arguments);
        let error = String::from_utf8_lossy(&output.stderr).into_owned();
        assert_eq!(output.status.code(), Some(1), "`{arguments}` said: {error}");
        assert!(output.stdout.is_empty());
        error
    }

    pub fn fight(&self, seconds: f64, red: &[String], blue: &[String]) -> Fought {
        self.scenario(seconds, red, blue).simulate("test")
    }

    pub fn simulate(&self, arguments: &str) -> Fought {
        let result = self.stdout(&format!("simulate {arguments} --json --events events.jsonl --trace trace.jsonl"));
        Fought {
            result: serde_json::from_str(&result).unwrap(),
            events: self.json_lines("events.jsonl"),
            trace: self.json_lines("trace.jsonl"),
        }
    }
}

/// A Flag that faces the middle of the field along x, unless `fields` gives a facing.
pub fn flag(id: &str, unit: &str, (x, z): (f64, f64), fields: &str) -> String {
    let facing = if x > 0.0 && !fields.starts_with("facing") { "facing: 180," } else { "" };
    format!(r#"(id: "{id}", unit: "{unit}", at: ({x}, {z}), {facing} {fields})"#)
}

pub fn attack(target: &str) -> String {
    format!(r#"orders: [Attack(target: "{target}")]"#)
}

/// Keeps a battle going from a far corner.
pub fn bystander() -> String {
    flag("bystander", "post", (190.0, -90.0), "")
}

#[track_caller]
pub fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not {expected} ± {tolerance}");
}
