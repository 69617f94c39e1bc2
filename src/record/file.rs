//! A recording's file: one line of JSON that says what it is, and then the rest as gzipped JSON.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read, Write},
    path::Path,
};

use flate2::{Compression, bufread::GzDecoder, write::GzEncoder};
use serde::{Deserialize, Serialize};

use super::{Recording, packing::Packed};
use crate::{
    battle::{Battle, Outcome},
    data::read_at_most,
};

pub(super) const EXTENSION: &str = "flagfall";
const FORMAT: &str = "flagfall recording";
const VERSION: u32 = 1;
const MOST_BYTES: u64 = 32 << 20;
const MOST_UNPACKED: u64 = 128 << 20;
const LONGEST_HEADER: u64 = 4096;

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u32,
    #[serde(default)]
    summary: serde_json::Value,
}

/// What a list of recordings shows.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Summary {
    pub title: String,
    pub seconds: f64,
    /// Absent while the battle is unfinished.
    pub result: Option<String>,
}

impl Summary {
    pub fn of(battle: &Battle, recording: &Recording) -> Self {
        let short = |text: &str| text.chars().take(60).collect::<String>();
        let result = recording.end.outcome.map(|outcome| match outcome {
            Outcome::Victory(army) => format!("{} won", short(&battle.army(army).name)),
            Outcome::Mutual | Outcome::TimeLimit => "A draw".into(),
        });
        Self { title: short(&battle.scenario().name), seconds: battle.seconds_at(recording.last_tick()), result }
    }

    pub fn read(path: &Path) -> Result<Self, String> {
        read_header(&mut open(path).map_err(|error| error.to_string())?)
    }
}

fn open(path: &Path) -> io::Result<impl BufRead> {
    // Opening a pipe would wait for ever.
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    File::open(path).map(BufReader::new)
}

fn read_header(file: &mut impl BufRead) -> Result<Summary, String> {
    let mut line = Vec::new();
    file.take(LONGEST_HEADER).read_until(b'\n', &mut line).map_err(|error| error.to_string())?;
    match serde_json::from_slice::<Header>(&line).ok().filter(|header| header.format == FORMAT) {
        Some(Header { version: VERSION, summary, .. }) => Ok(Summary::deserialize(summary).unwrap_or_default()),
        Some(Header { version, .. }) if version > VERSION => Err(format!(
            "it is from a later Flagfall: its format is version {version}, and this one reads up to {VERSION}"
        )),
        _ if starts_as_one(&line) => Err("it is damaged: its first line is cut short or corrupt".into()),
        _ if line.is_empty() => Err("it is empty".into()),
        _ => Err("it is not a Flagfall recording".into()),
    }
}

fn starts_as_one(bytes: &[u8]) -> bool {
    bytes.starts_with(format!("{{\"format\":\"{FORMAT}\"").as_bytes())
}

/// By its name, or else by how it starts.
pub(crate) fn is_recording(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(EXTENSION))
        || open(path).and_then(|mut file| file.fill_buf().map(starts_as_one)).unwrap_or(false)
}

impl Recording {
    pub fn encode(self, summary: &Summary) -> io::Result<Vec<u8>> {
        let header = Header { format: FORMAT.into(), version: VERSION, summary: serde_json::to_value(summary)? };
        let (mut bytes, body) = (serde_json::to_vec(&header)?, serde_json::to_vec(&self.pack())?);
        bytes.push(b'\n');
        let mut packer = GzEncoder::new(bytes, Compression::default());
        packer.write_all(&body)?;
        // Better the last good file than one that would be refused.
        let bytes = Some(packer.finish()?)
            .filter(|bytes| bytes.len() as u64 <= MOST_BYTES && body.len() as u64 <= MOST_UNPACKED);
        bytes.ok_or(io::Error::other("the battle has grown too large to record"))
    }

    /// The error is a cause, to follow the file's name.
    pub fn read(path: &Path) -> Result<Self, String> {
        Self::decode(&read_at_most(path, MOST_BYTES).map_err(|error| error.to_string())?)
    }

    pub fn decode(mut bytes: &[u8]) -> Result<Self, String> {
        read_header(&mut bytes)?;
        let mut body = Vec::new();
        match GzDecoder::new(bytes).take(MOST_UNPACKED + 1).read_to_end(&mut body) {
            Ok(size) if size as u64 > MOST_UNPACKED => {
                Err(format!("it unpacks to more than the limit of {} MiB", MOST_UNPACKED >> 20))
            }
            Ok(_) => {
                let packed = serde_json::from_slice::<Packed>(&body)
                    .map_err(|error| error.to_string().chars().take(200).collect());
                packed.and_then(Packed::unpack).map_err(|cause| format!("it is damaged: {cause}"))
            }
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
                Err("it is damaged: it has been cut short".into())
            }
            Err(_) => Err("it is damaged: its contents are corrupt".into()),
        }
    }
}
