//! Data files on their way to another machine, with their models and without their paths.

use serde::{Deserialize, Serialize};

use crate::{
    defs::{DataFiles, Kind},
    files::{File, FileKind, Layers, limit_of, normalise},
};

/// The ids whose layers differ from those of files that both machines have. One with no layers is gone.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct DataDelta(Vec<(Kind, String, Vec<SentLayer>)>);

#[derive(Clone, PartialEq, Serialize, Deserialize)]
enum SentLayer {
    /// That id's layer at this place, in the files that both have. A checkout lays every shipped file a second time.
    Known(usize),
    Bytes(Vec<u8>),
}

/// Of one id.
const MOST_LAYERS: usize = 256;

impl DataDelta {
    pub fn between(base: &DataFiles, files: &DataFiles) -> Self {
        let (old, new) = (&base.layers.stacks, &files.layers.stacks);
        let mut delta: Vec<_> = old
            .keys()
            .filter(|key| !new.contains_key(*key))
            .map(|(kind, id)| (*kind, id.clone(), Vec::new()))
            .collect();
        for (key, stack) in new {
            let known = old.get(key).map_or(&[][..], Vec::as_slice);
            let layer = |file: &File| {
                let same = known.iter().position(|other| other.bytes == file.bytes);
                same.map_or_else(|| SentLayer::Bytes(file.bytes.to_vec()), SentLayer::Known)
            };
            if !stack.iter().map(|file| &file.bytes).eq(known.iter().map(|file| &file.bytes)) {
                let layers = stack.iter().map(layer).collect();
                delta.push((key.0, key.1.clone(), layers));
            }
        }
        Self(delta)
    }

    pub fn removes_any(&self) -> bool {
        self.0.iter().any(|(.., layers)| layers.is_empty())
    }

    /// The files are only in memory, and no name in them is ever opened. The error is a cause.
    pub fn laid_over(&self, base: &DataFiles) -> Result<DataFiles, String> {
        let mut stacks = base.layers.stacks.clone();
        for (kind, id, layers) in &self.0 {
            let key = (*kind, normalise(id));
            let name = format!("<host>/{}/{id:.200}{}", kind.folder(), if kind.is_text() { ".ron" } else { "" });
            let file = |(index, layer): (usize, &SentLayer)| match layer {
                _ if index >= MOST_LAYERS => None,
                SentLayer::Known(place) => base.layers.stacks.get(&key)?.get(*place).cloned(),
                SentLayer::Bytes(bytes) if bytes.len() as u64 > limit_of(*kind) => None,
                SentLayer::Bytes(bytes) => {
                    Some(File { name: name.clone(), bytes: bytes[..].into(), path: None, root: None })
                }
            };
            let stack = layers.iter().enumerate().map(file).collect::<Option<_>>();
            stacks.insert(key, stack.ok_or_else(|| format!("{name} is too large, or has a layer missing"))?);
        }
        stacks.retain(|_, stack| !stack.is_empty());
        Ok(DataFiles { layers: Layers { stacks, ..Layers::empty() }, mods: Vec::new() })
    }
}
