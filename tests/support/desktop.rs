//! A private X server, with a real mouse and keyboard.

use std::{
    fs,
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

use bevy::math::Vec2;
use image::{Rgb, RgbImage};
use serde_json::Value;
use tempfile::TempDir;

use super::picture::{Team, pixels_of};

pub const SIZE: (u32, u32) = (960, 540);
/// Generous, because software rendering shares the cores with the other tests.
const PATIENCE: Duration = Duration::from_secs(240);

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
    display: String,
    folder: TempDir,
}

impl Desktop {
    /// Starts `play` in a window that fills the screen.
    pub fn start(play: Command) -> Self {
        Self::with_layout(play, "us")
    }

    /// `layout` is the keyboard's, as `setxkbmap` takes it.
    pub fn with_layout(mut play: Command, layout: &str) -> Self {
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
        play.args(["--json", "--size", &format!("{width}x{height}")])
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
    pub fn focus(&self) {
        self.xdotool("search --name Flagfall windowfocus --sync");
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

    pub fn screenshot(&self) -> RgbImage {
        // The server keeps its screen in this file: a header, then four bytes for each pixel.
        let dump = fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let pixels = &dump[dump.len() - (SIZE.0 * SIZE.1 * 4) as usize..];
        RgbImage::from_fn(SIZE.0, SIZE.1, |x, y| {
            Rgb([2, 1, 0].map(|channel| pixels[((y * SIZE.0 + x) * 4 + channel) as usize]))
        })
    }

    #[track_caller]
    pub fn wait_for(&mut self, what: &str, seen: impl Fn(&RgbImage) -> bool) -> RgbImage {
        let start = Instant::now();
        loop {
            let picture = self.screenshot();
            if seen(&picture) {
                return picture;
            }
            assert!(self.game.0.try_wait().unwrap().is_none(), "the game left before {what} appeared");
            assert!(start.elapsed() < PATIENCE, "{what} never appeared");
            sleep(Duration::from_millis(200));
        }
    }

    /// egui knows where its widgets were a frame ago, so it can miss a click on one that has only just appeared.
    #[track_caller]
    pub fn press_until(&mut self, what: &str, press: impl Fn(&Self), seen: impl Fn(&RgbImage) -> bool) {
        const BETWEEN_TRIES: Duration = Duration::from_secs(20);
        let start = Instant::now();
        while start.elapsed() < PATIENCE {
            press(self);
            let pressed = Instant::now();
            if seen(&self.wait_for(what, |picture| seen(picture) || pressed.elapsed() > BETWEEN_TRIES)) {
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

/// Where a point of the interface is, given where it would be in a window of 1280 × 720.
pub fn spot(x: u32, y: u32) -> Vec2 {
    Vec2::new(x as f32, y as f32) * SIZE.0 as f32 / 1280.0
}

/// On the field, clear of the panels round it, which are in the teams' colours too.
pub fn troops(picture: &RgbImage, team: Team) -> Vec<Vec2> {
    let field = bevy::math::Rect::from_corners(spot(335, 130), spot(1055, 540));
    pixels_of(picture, team).into_iter().filter(|pixel| field.contains(*pixel)).collect()
}

/// The dark ground of a panel.
pub fn is_paper(picture: &RgbImage, at: Vec2) -> bool {
    picture.get_pixel(at.x as u32, at.y as u32).0.iter().all(|channel| (15..35).contains(channel))
}

/// No other sheet is so wide.
pub fn shows_result(picture: &RgbImage) -> bool {
    [140, 1140].into_iter().all(|x| is_paper(picture, spot(x, 360)))
}
