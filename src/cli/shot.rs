//! `flagfall shot`.

use std::{
    io,
    path::{Path, PathBuf},
};

use bevy::math::{UVec2, Vec2};
use clap::Args;
use indicatif::ProgressBar;

use super::{
    DataArgs, Failure,
    destinations::{self, Destination, OutputFormat},
    inputs::BattleArgs,
    output::{progress_bar, warn},
    replay::open_to_play,
    values::{number_in, picture_size, position},
};
use crate::client::{
    ArmyOverlay, ClientError, ClipLength, Framing, Quality, ShotPicture, ShotRequest, ShotSubject, take_shot,
};

#[derive(Args)]
pub(super) struct ShotArgs {
    #[command(flatten)]
    battle: BattleArgs,
    /// The moment to show, with the AI commanding the player's army until then
    #[arg(long, value_name = "SECONDS", default_value = "0", value_parser = number_in(0.0, 86_400.0))]
    at: f64,
    /// The file to write: a picture, or with `.gif` a clip
    #[arg(long, value_name = "FILE.png", value_parser = path_ending(&["png", "gif"]))]
    out: PathBuf,
    /// The length of a clip [default: 5]
    #[arg(long, value_name = "N", value_parser = number_in(0.1, 60.0))]
    seconds: Option<f64>,
    /// The frames in each second of a clip [default: 20]
    #[arg(long, value_name = "N", value_parser = number_in(5.0, 50.0))]
    fps: Option<f64>,
    /// The picture's size
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = picture_size)]
    size: UVec2,
    /// How finely to draw
    #[arg(long, default_value = "high")]
    quality: Quality,
    /// The place to look at [default: the middle of the living Flags, or where a recording left the camera]
    #[arg(long, value_name = "X,Z", value_parser = position, allow_hyphen_values = true)]
    look_at: Option<Vec2>,
    /// Metres from there to the camera [default: enough to see every living Flag]
    #[arg(long, value_name = "METRES", value_parser = number_in(2.0, 10_000.0))]
    distance: Option<f64>,
    /// The way the camera faces: 0 is along +x, 90 along +z
    #[arg(long, value_name = "DEGREES", value_parser = number_in(-360.0, 360.0), allow_hyphen_values = true)]
    facing: Option<f64>,
    /// How steeply it looks down: 0 is level [default: more steeply from farther off]
    #[arg(long, value_name = "DEGREES", value_parser = number_in(0.0, 85.0))]
    pitch: Option<f64>,
    /// Let the director's camera find what is most worth seeing
    #[arg(long, conflicts_with_all = ["look_at", "distance", "facing", "pitch"])]
    director: bool,
    /// Colour the ground to show this
    #[arg(long)]
    overlay: Option<ArmyOverlay>,
    /// Leave out the labels and the bar of strengths
    #[arg(long)]
    no_hud: bool,
    /// Also write what the camera heard in the ten seconds before
    #[arg(long, value_name = "FILE.wav", value_parser = path_ending(&["wav"]))]
    sound: Option<PathBuf>,
}

fn ends_in(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

fn path_ending(wanted: &'static [&str]) -> impl Fn(&str) -> Result<PathBuf, String> + Clone {
    move |text| {
        let is_right = |path: &PathBuf| wanted.iter().any(|wanted| ends_in(path, wanted));
        Some(PathBuf::from(text))
            .filter(is_right)
            .ok_or(format!("the file's name must end in .{}", wanted.join(" or .")))
    }
}

impl ShotArgs {
    pub fn run(self, data: &DataArgs) -> Result<(), Failure> {
        let is_clip = ends_in(&self.out, "gif");
        if let (Some(option), false) = (self.seconds.and(Some("--seconds")).or(self.fps.and(Some("--fps"))), is_clip) {
            return Err(format!("`{option}` makes a clip, so `--out` must end in .gif").into());
        }
        let picture = Destination { option: "--out", path: Some(&self.out), format: OutputFormat::Plain };
        destinations::check(
            &[picture, Destination::plain("--sound", &self.sound)],
            &self.battle.folders(data),
            self.battle.recording()?,
        )?;
        let framing = Framing {
            look_at: self.look_at,
            distance: self.distance.map(|metres| metres as f32),
            facing: self.facing.map(|degrees| degrees as f32),
            pitch: self.pitch.map(|degrees| degrees as f32),
        };
        let request = ShotRequest {
            seconds: self.at,
            size: self.size,
            quality: self.quality,
            framing,
            is_directed: self.director,
            overlay: self.overlay,
            hud: !self.no_hud,
            sound: self.sound.is_some(),
            clip: is_clip.then(|| ClipLength {
                seconds: self.seconds.unwrap_or(5.0),
                frames_a_second: self.fps.unwrap_or(20.0),
            }),
        };
        let subject = match self.battle.recording()? {
            Some(path) => ShotSubject::Recording(Box::new(open_to_play(path, data)?)),
            None => ShotSubject::Battle(self.battle.load(data)?),
        };
        let progress = if is_clip { progress_bar("frames", 0) } else { ProgressBar::hidden() };
        let shot = take_shot(subject, &request, &progress)?;
        shot.complaint.iter().for_each(|complaint| warn(complaint));
        if let Some((path, sound)) = self.sound.zip(shot.sound) {
            std::fs::write(&path, sound).map_err(|error| Failure::Write(path, error))?;
        }
        let written = match shot.picture {
            ShotPicture::Clip(bytes) => std::fs::write(&self.out, bytes),
            ShotPicture::Still(picture) => picture
                .try_into_dynamic()
                .map_err(|_| ClientError::Drawing)?
                .to_rgb8()
                .save(&self.out)
                .map_err(io::Error::other),
        };
        written.map_err(|error| Failure::Write(self.out, error))
    }
}
