//! Ground whose height comes from a picture.

use std::sync::Arc;

use bevy::{math::Vec2, reflect::Reflect};
use serde::{Deserialize, Serialize};

use super::HeightPicture;
use crate::{
    defs::{DataFiles, Kind, checks},
    files::{File, by_default, finish, metres, normalise, suggest},
};

/// A grey PNG of 8 or 16 bits, stretched over the field: its left is −x and its top is −z.
#[derive(Reflect, Clone, Debug, Default, Serialize, Deserialize)]
#[reflect(@finish(checks::heightmap))]
pub(crate) struct Heightmap {
    /// The picture's name, under `assets/battlefields/`.
    pub file: String,
    /// The height of black.
    #[reflect(@by_default(0), @metres(-2000.0..=9000.0))]
    pub low: f32,
    /// The height of white.
    #[reflect(@metres(-2000.0..=9000.0))]
    pub high: f32,
    #[reflect(ignore)]
    #[serde(skip)]
    pub picture: Arc<HeightPicture>,
}

// A picture that is only renamed is the same ground.
impl PartialEq for Heightmap {
    fn eq(&self, other: &Self) -> bool {
        (self.low, self.high, &self.picture) == (other.low, other.high, &other.picture)
    }
}

impl Heightmap {
    /// `place` goes from 0 to 1 across the field.
    pub fn height_at(&self, place: Vec2) -> f32 {
        self.low + (self.high - self.low) * self.picture.share_at(place)
    }
}

impl DataFiles {
    /// By its path from `assets/battlefields/`, or by as much of the end of that as tells it from the others. Returns
    /// its id too. The error is a cause and a suggestion.
    pub(crate) fn find_heightmap(&self, written: &str) -> Result<(&str, &File), (String, String)> {
        let path = normalise(written).replace('\\', "/");
        let path = path.trim_start_matches("./").trim_start_matches("assets/battlefields/");
        let all = || self.layers.stacks(Kind::Heightmap).filter_map(|(id, stack)| Some((id, stack.last()?)));
        let ending = format!("/{path}");
        let alike: Vec<_> = all().filter(|(id, _)| id.ends_with(&ending)).collect();
        match (all().find(|(id, _)| *id == path), &alike[..]) {
            (Some(found), _) | (None, &[found]) => Ok(found),
            (None, []) => {
                let help = match path.ends_with(".png") || !path.contains('.') {
                    true => suggest(path, all().map(|(id, _)| id)),
                    false => "a heightmap is a PNG, so export it as one".into(),
                };
                Err((format!("there is no heightmap `{written}` under `assets/battlefields/`"), help))
            }
            (None, _) => {
                let paths: Vec<_> = alike.iter().map(|(id, _)| *id).collect();
                Err((
                    format!("several heightmaps are called `{written}`"),
                    format!("write one of `{}`", paths.join("`, `")),
                ))
            }
        }
    }
}
