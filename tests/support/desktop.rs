//! A private X server, with a real mouse and keyboard.

use std::{
    fs,
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

use bevy::math::{Rect, Vec2};
use image::{Rgb, RgbImage};
use serde::Deserialize;
use serde_json::Value;
use tempfile::TempDir;

use super::picture::{Team, pixels_of};

pub const SIZE: (u32, u32) = (960, 540);
/// Generous, because software rendering shares the cores with the other tests.
const PATIENCE: Duration = Duration::from_secs(240);
/// One frame is on the render thread, three can be in the swap chain, and one is on its way to the server.
const FRAMES_IN_FLIGHT: u32 = 5;

/// Words that only one screen has.
pub const BATTLE: &str = "Status bar";
pub const RESULTS: &str = "Look back";

/// Something on the screen that has a name or words, as `--controls-file` lists it.
#[derive(Clone, Debug, Deserialize)]
pub struct Control {
    pub name: String,
    pub value: Option<String>,
    pub bounds: Rect,
    pub has_focus: bool,
}

/// Stops the process when a test fails.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Desktop {
    game: Running,
    _server: Running,
    pub(super) display: String,
    folder: TempDir,
}

impl Desktop {
    /// Starts `play` in a window that fills the screen.
    pub fn start(play: Command) -> Self {
        Self::with_layout(play, "us")
    }

    /// `layout` is the keyboard's, as `setxkbmap` takes it.
    pub fn with_layout(mut play: Command, layout: &str) -> Self {
        play.args(["--size", &format!("{}x{}", SIZE.0, SIZE.1)]);
        Self::open(play, layout)
    }

    /// The game chooses its window's size.
    pub fn with_no_size(play: Command) -> Self {
        Self::open(play, "us")
    }

    fn open(mut play: Command, layout: &str) -> Self {
        let (folder, (width, height)) = (TempDir::new().unwrap(), SIZE);
        let mut xvfb = Command::new("Xvfb");
        xvfb.args([
            "-displayfd",
            "1",
            "-nolisten",
            "tcp",
            "-noreset",
            "-nocursor",
            "-screen",
            "0",
            &format!("{width}x{height}x24"),
            "-fbdir",
        ])
        .arg(folder.path());
        let mut server = Running(
            xvfb.stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
                .expect("Xvfb is missing: scripts/test installs it"),
        );
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        let display = format!(":{}", number.trim());
        let status = Command::new("setxkbmap").args(layout.split_whitespace()).env("DISPLAY", &display).status();
        assert!(status.expect("setxkbmap is missing: scripts/test installs it").success());
        play.arg("--json")
            .arg("--controls-file")
            .arg(folder.path().join("controls"))
            .env("DISPLAY", &display)
            .env_remove("WAYLAND_DISPLAY");
        let game = Running(play.stdout(fs::File::create(folder.path().join("result")).unwrap()).spawn().unwrap());
        Self { game, _server: server, display, folder }
    }

    pub fn xdotool(&self, arguments: &str) {
        let status = Command::new("xdotool").args(arguments.split_whitespace()).env("DISPLAY", &self.display).status();
        assert!(status.expect("xdotool is missing: scripts/test installs it").success(), "xdotool {arguments}");
    }

    /// Keys arrive only once the window has the focus, and there is no window manager to give it. One
    /// pressed as the focus comes may be lost, so see the game answer the mouse before sending any.
    pub fn focus(&mut self) {
        self.wait_for("the window", |picture| picture.pixels().any(|pixel| pixel.0 != [0; 3]));
        self.xdotool("search --name Flagfall windowfocus --sync");
    }

    pub fn window_size(&self) -> Vec2 {
        let mut query = Command::new("xdotool");
        query.args(["search", "--name", "Flagfall", "getwindowgeometry", "--shell"]).env("DISPLAY", &self.display);
        let answer = String::from_utf8(query.output().unwrap().stdout).unwrap();
        ["WIDTH=", "HEIGHT="]
            .map(|key| answer.lines().find_map(|line| line.strip_prefix(key)?.parse().ok()).unwrap())
            .into()
    }

    pub fn keys(&self, keys: &str) {
        self.xdotool(&format!("key {keys}"));
    }

    pub fn click(&self, button: u8, at: Vec2) {
        self.xdotool(&format!("mousemove {} {} click {button}", at.x as u32, at.y as u32));
    }

    pub fn drag(&self, button: u8, from: Vec2, to: Vec2) {
        let [from, to] = [from, to].map(|at| format!("mousemove {} {}", at.x as u32, at.y as u32));
        self.xdotool(&format!("{from} mousedown {button} {to} mouseup {button}"));
    }

    /// It is no older than anything that `controls` has listed so far.
    #[track_caller]
    pub fn screenshot(&mut self) -> RgbImage {
        self.wait_for("a picture", |_| true)
    }

    #[track_caller]
    fn let_the_picture_catch_up(&mut self) {
        let frames = |desktop: &Self| -> Option<u32> {
            fs::read_to_string(desktop.folder.path().join("controls.frames")).ok()?.parse().ok()
        };
        // The list is written first, and so can be of the next frame.
        let listed = self.until("a frame", frames) + 1;
        self.until("a later frame", |desktop| frames(desktop).filter(|frame| *frame >= listed + FRAMES_IN_FLIGHT));
    }

    fn read_screen(&self) -> RgbImage {
        // The server keeps its screen in this file: a header, then four bytes for each pixel.
        let dump = fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let pixels = &dump[dump.len() - (SIZE.0 * SIZE.1 * 4) as usize..];
        RgbImage::from_fn(SIZE.0, SIZE.1, |x, y| {
            Rgb([2, 1, 0].map(|channel| pixels[((y * SIZE.0 + x) * 4 + channel) as usize]))
        })
    }

    pub fn controls(&self) -> Vec<Control> {
        fs::read(self.folder.path().join("controls")).map_or(Vec::new(), |list| serde_json::from_slice(&list).unwrap())
    }

    /// Whether anything on the screen has these words in it.
    pub fn shows(&self, words: &str) -> bool {
        self.controls().iter().any(|control| control.name.contains(words))
    }

    #[track_caller]
    pub fn until<T>(&mut self, what: &str, found: impl Fn(&Self) -> Option<T>) -> T {
        let start = Instant::now();
        loop {
            if let Some(found) = found(self) {
                return found;
            }
            assert!(self.game.0.try_wait().unwrap().is_none(), "the game left before {what} appeared");
            let names = || self.controls().into_iter().map(|control| control.name).collect::<Vec<_>>();
            assert!(start.elapsed() < PATIENCE, "{what} never appeared among {:?}", names());
            sleep(Duration::from_millis(100));
        }
    }

    #[track_caller]
    pub fn wait_for(&mut self, what: &str, seen: impl Fn(&RgbImage) -> bool) -> RgbImage {
        self.let_the_picture_catch_up();
        self.until(what, |desktop| Some(desktop.read_screen()).filter(&seen))
    }

    /// For what is not on the screen, such as a file.
    #[track_caller]
    pub fn wait_until(&mut self, what: &str, is_so: impl Fn() -> bool) {
        self.until(what, |_| is_so().then_some(()));
    }

    #[track_caller]
    pub fn see(&mut self, words: &str) {
        self.until(words, |desktop| desktop.shows(words).then_some(()));
    }

    #[track_caller]
    pub fn see_no(&mut self, words: &str) {
        self.until(&format!("a screen without {words}"), |desktop| (!desktop.shows(words)).then_some(()));
    }

    /// The first that has this name.
    #[track_caller]
    pub fn find(&mut self, name: &str) -> Control {
        self.until(name, |desktop| desktop.controls().into_iter().find(|control| control.name == name))
    }

    /// The inspector's box for a number, which has no name but that of the label at its left.
    pub fn number_beside(&self, label: &str) -> Option<Control> {
        let controls = self.controls();
        let label = controls.iter().find(|control| control.name == label)?.bounds;
        let is_level = |bounds: Rect| (bounds.min.y..bounds.max.y).contains(&label.center().y);
        // While it is typed in, its text is listed too, with no value and sometimes farther left.
        let numbers = controls.into_iter().filter(|control| control.value.is_some());
        let beside = numbers.filter(|control| is_level(control.bounds) && control.bounds.min.x > label.max.x);
        beside.min_by(|a, b| a.bounds.min.x.total_cmp(&b.bounds.min.x))
    }

    #[track_caller]
    pub fn press(&mut self, name: &str) {
        self.click_in(1, name, Vec2::splat(0.5));
    }

    /// `share` goes from 0 to 1 across the control, and down it.
    #[track_caller]
    pub fn click_in(&mut self, button: u8, name: &str, share: Vec2) {
        let bounds = self.find(name).bounds;
        self.click(button, bounds.min + bounds.size() * share);
    }

    /// A key can be lost as the window gets the focus, and egui can miss a click on what has only just appeared.
    #[track_caller]
    pub fn repeat_until(&mut self, what: &str, act: impl Fn(&mut Self), is_done: impl Fn(&Self) -> bool) {
        const BETWEEN_TRIES: Duration = Duration::from_secs(20);
        let start = Instant::now();
        while start.elapsed() < PATIENCE {
            act(self);
            let acted = Instant::now();
            self.until(what, |desktop| (is_done(desktop) || acted.elapsed() > BETWEEN_TRIES).then_some(()));
            if is_done(self) {
                return;
            }
        }
        panic!("{what} never appeared");
    }

    /// What the game prints as it closes.
    pub fn result(mut self) -> Value {
        let start = Instant::now();
        while self.game.0.try_wait().unwrap().is_none() {
            assert!(start.elapsed() < PATIENCE, "the game never closed");
            sleep(Duration::from_millis(100));
        }
        assert!(self.game.0.wait().unwrap().success());
        serde_json::from_slice(&fs::read(self.folder.path().join("result")).unwrap()).unwrap()
    }
}

/// A place on the field, as a share of the window's width and height.
pub fn on_screen(across: f32, down: f32) -> Vec2 {
    Vec2::new(across * SIZE.0 as f32, down * SIZE.1 as f32)
}

/// On the field, clear of the panels round it, which are in the teams' colours too.
pub fn troops(picture: &RgbImage, team: Team) -> Vec<Vec2> {
    let field = Rect::from_corners(on_screen(0.262, 0.18), on_screen(0.824, 0.75));
    pixels_of(picture, team).into_iter().filter(|pixel| field.contains(*pixel)).collect()
}
